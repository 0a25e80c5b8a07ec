import { expect, test } from 'vitest';
import { observe, scattered, times } from '../testing/observe';
import { wrongType } from './wrong-type';

test('a stray key is dropped from a number, and a unit or a qualifier is not', () => {
  expect(observe(wrongType, { age: [...scattered(40, 20, 50), '5n9', '18 months', '<1'] })).toMatchObject([
    { fix: '59' },
    { fix: undefined, measured: { words: 1 } },
    { fix: undefined, measured: { isQualified: true } },
  ]);
});

test('an impossible day is told, and gets no guess', () => {
  const day = [...times(20, (row) => `01/${10 + row}/2023`), '02/30/2023'];
  expect(observe(wrongType, { day })).toMatchObject([{ fix: undefined, measured: { isImpossible: true } }]);
});
