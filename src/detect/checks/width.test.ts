import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { width } from './width';

test('zeros are put back only where other codes show that they belong', () => {
  expect(observe(width, { zip: [...cycle(30, ['02134', '98027']), '2134'] })).toMatchObject([
    { kind: 'leading-zeros', fix: '02134', measured: { paddedIsKnown: true } },
  ]);
  expect(observe(width, { zip: [...cycle(30, ['60601', '98027']), '2134'] })).toMatchObject([
    { kind: 'format', fix: undefined },
  ]);
});
