import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { sequence } from './sequence';

test('a repeated serial number is given the place that is left', () => {
  const id = times(40, (row) => `ORD-0${780 + row}`).with(5, 'ORD-0784');
  expect(observe(sequence, { id })).toMatchObject([{ row: 5, fix: 'ORD-0785' }]);
});

test('a wrong year is mended where the dates only roughly run in order', () => {
  const day = times(300, (row) =>
    new Date(Date.UTC(2021, 0, row + ((row * 7) % 3))).toISOString().slice(0, 10),
  );
  const seen = observe(sequence, { day: day.with(90, day[90].replace('2021', '2020')) });
  expect(seen.filter(({ measured }) => measured.miss > 50)).toMatchObject([{ row: 90, fix: day[90] }]);
});

test('a running total that dips is observed, and a new group that starts again is not', () => {
  expect(observe(sequence, { total: times(40, (row) => 500 + row ** 2).with(20, 90) })).toMatchObject([
    { row: 20, fix: undefined },
  ]);
  expect(observe(sequence, { year: times(90, (row) => 1990 + (row % 30)) })).toEqual([]);
});
