import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { style } from './style';

test('a decimal comma is rewritten, and a per cent sign is never dropped', () => {
  const seen = observe(style, { rate: [...times(40, (row) => `${row}.25`), '12,50', '7.25%'] });
  expect(seen.map(({ text, fix }) => [text, fix])).toEqual([
    ['7.25%', undefined],
    ['12,50', '12.50'],
  ]);
});

test('a date is rewritten only where its day is certain', () => {
  const days = times(20, (row) => `2024-03-${10 + row}`);
  expect(observe(style, { day: [...days, '01/02/2024'] })).toMatchObject([{ fix: undefined }]);
  expect(observe(style, { day: [...days, '01/02/2024', '25/02/2024'] })).toMatchObject([
    { fix: '2024-02-01' },
    { fix: '2024-02-25' },
  ]);
});
