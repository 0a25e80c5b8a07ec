import { expect, test } from 'vitest';
import { observe, scattered, times } from '../testing/observe';
import { relations } from './relations';

test('a product that is off is given its value', () => {
  const [price, units] = [scattered(200, 10, 80), scattered(200, 2, 30, 2)];
  const cost = price.map((each, row) => each * units[row]);
  expect(observe(relations, { price, units, cost: cost.with(50, 7) }, 'cost')).toMatchObject([
    { row: 50, fix: `${cost[50]}`, measured: { isExact: true } },
  ]);
});

test('a row number is no measurement', () => {
  const weight = times(200, (row) => 3 * row).with(50, 400);
  expect(observe(relations, { weight, id: times(200, (row) => row + 1) })).toEqual([]);
});
