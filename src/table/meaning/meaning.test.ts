import { expect, test } from 'vitest';
import { shapeOf } from '../shape';
import { dayNumber, formatDateLike, parseDate, usesDayFirst } from './date';
import { isMissing } from './missing';
import { parseNumber, usesDecimalComma } from './number';

test.each([
  ['-42', -42],
  ['1,234.50', 1234.5],
  ['$ 1,234', 1234],
  ['(12.5)', -12.5],
  ['7%', 7],
  ['1 234,5', 1234.5],
  ['12,5 €', 12.5],
  ['1e3', 1000],
  ['', NaN],
  ['12 oz', NaN],
  ['1.2.3', NaN],
  ['555-0100', NaN],
  ['(12', NaN],
])('%j reads as %d', (text, number) => {
  expect(parseNumber(text)).toBe(number);
});

test('the column settles whether a comma is the decimal mark', () => {
  expect(parseNumber('1,234', usesDecimalComma(['1,234', '0,5']))).toBe(1.234);
  expect(parseNumber('1,234', usesDecimalComma(['1,234', '0.5']))).toBe(1234);
});

test('dates read in any common style, and impossible days are told apart', () => {
  const parts = { year: 2024, month: 3, day: 9 };
  for (const text of ['2024-03-09', '3/9/24', '9 March 2024', 'Mar 9, 2024', '2024/03/09 10:15:00+00']) {
    expect(parseDate(text, false)).toMatchObject(parts);
  }
  expect(parseDate('09.03.2024', usesDayFirst(['25.12.2023']))).toEqual(parts);
  expect(dayNumber(parseDate('2023-02-29', false))).toBeNaN();
  expect(formatDateLike(parts, '01-Feb-2020', true)).toBe('09-Mar-2024');
});

test('blanks, placeholders and error values are missing, and zero is not', () => {
  expect([' ', 'N/A', '--', '#REF!', '0', 'Nancy'].map(isMissing)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('a shape keeps case and punctuation, and collapses runs', () => {
  expect(['Reno 12', '7:10 a.m.', 'Zoë--X'].map(shapeOf)).toEqual(['Aa 9', '9:9 a.a.', 'Aa--A']);
});
