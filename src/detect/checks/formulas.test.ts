import { expect, test } from 'vitest';
import { observe, scattered, times } from '../testing/observe';
import { formulas } from './formulas';

test('a total is checked against the run of columns beside it, with blanks as nothing', () => {
  const parts = times(6, (seed) => scattered(60, 0, 50, seed));
  const total = times(60, (row) => parts.reduce((sum, part) => sum + part[row], 0));
  const columns = Object.fromEntries(parts.map((part, at) => [`p${at}`, part.map((amount) => amount || '')]));
  expect(observe(formulas, { ...columns, total: total.with(9, 1) }, 'total')).toMatchObject([
    { row: 9, fix: `${total[9]}`, reason: expect.stringContaining('the sum of p0 to p5') },
  ]);
});

test('a year is checked against its date', () => {
  const year = scattered(60, 2001, 9);
  expect(
    observe(formulas, {
      year: year.with(4, 1999),
      day: year.map((each, row) => `${each}-05-${10 + (row % 19)}`),
    }),
  ).toMatchObject([{ row: 4, fix: `${year[4]}` }]);
});
