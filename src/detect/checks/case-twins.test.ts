import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { caseTwins } from './case-twins';

test('a rare slip of case takes the preferred case, and a common one is left to a question', () => {
  const town = [...cycle(60, ['Reno', 'Reno', 'Bend', 'Bend', 'bend']), 'RENO'];
  expect(observe(caseTwins, { town })).toMatchObject([
    { text: 'RENO', fix: 'Reno', reason: '“Reno” is in 24 rows, and this spelling in 1 row.' },
  ]);
});

test('case may tell single letters and units apart', () => {
  expect(observe(caseTwins, { unit: [...cycle(20, ['MB', 'A']), 'Mb', 'a'] })).toEqual([]);
});
