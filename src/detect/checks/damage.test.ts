import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { damage } from './damage';

test('garbled text is repaired where it can be, and right accents are left alone', () => {
  const name = ['cafÃ©', 'HersheyÕs', "O''Neil", 'Bj\uFFFDrn', 'SÃO JOÃO', 'LIÇÕES', 'naïve'];
  expect(observe(damage, { name }).map(({ text, fix }) => [text, fix])).toEqual([
    ['cafÃ©', 'café'],
    ['HersheyÕs', 'Hershey’s'],
    ["O''Neil", "O'Neil"],
    ['Bj\uFFFDrn', undefined],
  ]);
});

test('a failed formula, and an id that a spreadsheet rewrote, are named', () => {
  const id = [...times(20, (row) => 991214063350 + 7919 * row), '9.91E+11', '#REF!'];
  expect(observe(damage, { id }).map(({ kind }) => kind)).toEqual(['mangled-id', 'error-value']);
});
