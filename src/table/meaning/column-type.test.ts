import { expect, test } from 'vitest';
import { columnFromTexts } from '../table';
import { guessColumnType, quantityOf } from './column-type';

const typeOf = (textAt) => guessColumnType(columnFromTexts('', 100, (row) => String(textAt(row))));

test.each([
  ['postcodes', (row) => 10_001 + 791 * row, 'identifier'],
  ['incomes of five figures and more', (row) => 31_007 + 791 * row, 'number'],
  ['dates with no marks', (row) => 20_200_301 + (row % 28), 'date'],
  [
    'codes that only look like dates',
    (row) => `${1 + (row % 14)}-${1 + ((row * 7) % 36)}-${10 + (row % 19)}`,
    'identifier',
  ],
  ['a few words', (row) => ['red', 'green'][row % 2], 'category'],
])('%s', (_, textAt, role) => {
  expect(typeOf(textAt).role).toBe(role);
});

test('the column settles how its numbers and dates read', () => {
  expect(
    quantityOf(
      typeOf((row) => `${row},5`),
      '1,234',
    ),
  ).toBe(1.234);
  expect(
    quantityOf(
      typeOf((row) => `${1 + (row % 28)}/01/1970`),
      '02/01/1970 6:00 pm',
    ),
  ).toBe(1.75);
});
