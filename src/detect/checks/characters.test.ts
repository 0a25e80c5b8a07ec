import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { characters } from './characters';

test('a character that the column does without is named, and dropped only to leave a word', () => {
  const job = [
    ...times(40, (row) => `clerk ${'abcdefghij'[row % 10]}${'xyzw'[row % 4]}${'s'.repeat(row)}`),
    'customer ser4vice',
    'café owner',
  ];
  expect(observe(characters, { job })).toMatchObject([
    { fix: 'customer service', reason: 'This value holds a digit, which 41 of 42 values do without.' },
    { text: 'café owner', fix: undefined },
  ]);
});
