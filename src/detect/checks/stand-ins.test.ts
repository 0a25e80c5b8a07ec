import { expect, test } from 'vitest';
import { observe, scattered, times } from '../testing/observe';
import { standIns } from './stand-ins';

test('a zero far below the rest is a candidate, and one that values crowd down to is not', () => {
  expect(observe(standIns, { pulse: [...scattered(60, 60, 40), 0] })).toMatchObject([{ row: 60, fix: '' }]);
  expect(observe(standIns, { rain: [...scattered(60, 1, 20), 0] })).toEqual([]);
});

test('each zero is measured by how well its own row explains it', () => {
  const phase = times(100, (row) => (row % 10 === 0 ? 'parked' : 'flying'));
  const speed = scattered(100, 120, 80).map((knots, row) =>
    phase[row] === 'parked' || row === 5 ? 0 : knots,
  );
  const explained = observe(standIns, { speed, phase, row: times(100, String) }).map(
    ({ measured }) => measured.explainedHere,
  );
  expect(explained[0]).toBeGreaterThan(0.5);
  expect(explained[1]).toBe(0);
});

test('0% is a real share, where others come near it', () => {
  const id = times(100, (row) => row);
  const turnover = scattered(100, 25, 400).map((tenths, row) => (row % 5 === 0 ? '0%' : `${tenths / 10}%`));
  expect(observe(standIns, { turnover, id })).toEqual([]);
  expect(observe(standIns, { turnover: turnover.map((text) => text.replace('%', '')), id })).toHaveLength(20);
});
