import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { letterCase } from './letter-case';

test('a code in another case than the column’s is given that case', () => {
  expect(observe(letterCase, { code: [...times(30, (row) => `AB${row}`), 'ab77'] })).toMatchObject([
    { text: 'ab77', fix: 'AB77' },
  ]);
});
