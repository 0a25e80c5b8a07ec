import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { presence } from './presence';

test('a row with an amount lacks what every other such row has', () => {
  const allowance = times(400, (row) => (row % 3 === 0 ? 100 * (1 + (row % 7)) : 0));
  const children = times(400, (row) => (allowance[row] > 0 || row % 10 === 1 ? 'Y' : 'N')).with(30, 'N');
  expect(observe(presence, { children, allowance, id: times(400, String) })).toMatchObject([
    { row: 30, fix: 'Y', reason: '133 of 134 rows with an amount in allowance say “Y”.' },
  ]);
});
