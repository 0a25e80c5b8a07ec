import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { dependencies } from './dependencies';

const id = times(120, (row) => row);
const zip = cycle(120, ['98027', '89501', '97701', '85364']);
const state = cycle(120, ['WA', 'NV', 'OR', 'AZ']);

test('the reason, its count and the fix name one value', () => {
  expect(observe(dependencies, { state: state.with(8, 'NV').with(12, ''), zip, id })).toMatchObject([
    { row: 8, fix: 'WA', reason: '28 of 30 rows with zip “98027” say “WA”.' },
  ]);
});

test('a key that breaks every dependency on it takes the blame', () => {
  const town = cycle(120, ['Issaquah', 'Reno', 'Bend', 'Yuma']);
  const [{ measured }] = observe(dependencies, { zip: zip.with(8, '89501'), state, town, id });
  expect(measured).toMatchObject({ brokenByCell: 2, brokenByKey: 0 });
});

test('exceptions that a third column explains are measured as such', () => {
  const isAway = (row) => row % 17 === 0;
  const venue = times(120, (row) => (isAway(row) ? 'neutral' : 'home'));
  const seen = observe(dependencies, {
    state: state.map((own, row) => (isAway(row) ? `X${row}` : own)),
    zip,
    venue,
    id,
  });
  expect(seen).toHaveLength(8);
  expect(seen.every(({ measured }) => measured.explainedHere > 0.5)).toBe(true);
});
