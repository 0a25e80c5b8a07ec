import { expect, test } from 'vitest';
import { contextOf, observeIn, times } from '../testing/observe';
import { novelty } from './novelty';

test('a form that the trusted rows lack is measured against what they lead one to expect', () => {
  const context = contextOf(
    { code: ['AB-901', 'AB 902', 'AB 903'] },
    { code: times(60, (row) => `AB-${100 + row}`) },
  );
  const seen = observeIn(novelty, context, 'code');
  expect(seen.map(({ text }) => text)).toEqual(['AB 902', 'AB 903']);
  expect(seen[0].measured.excess).toBeGreaterThan(50);
});
