import { expect, test } from 'vitest';
import { lexicon } from '../testing/observe';
import { isHarmful } from './harm';

test.each([
  ['3 months', '3', 'inferred'],
  ['50 mcg', '50', 'respelt'],
  ['0.046%', '0.046', 'inferred'],
  ['<0.05', '0.05', 'respelt'],
  ['-42', '42', 'respelt'],
  ['(1,500)', '1500', 'respelt'],
  ['Iron?', 'Iron', 'respelt'],
  ['AB-1234', 'AB-123', 'respelt'],
  ['1 year or less', '1 years or less', 'respelt'],
  ['South Dakota', 'North Dakota', 'respelt'],
  ['United States, Israel', 'United States', 'inferred'],
  ['Canada, remote', 'United States', 'inferred'],
  ['x', '=A1', 'same'],
])('%j is never turned into %j', (text, fix, basis) => {
  expect(isHarmful(text, { text: fix, basis }, lexicon)).toBe(true);
});

test.each([
  ['Uknown', 'Unknown', 'respelt'],
  ['cullmanregional', 'cullman regional', 'respelt'],
  ['5n9', '59', 'respelt'],
  ['NV', 'WA', 'inferred'],
  ['N/A', 'Reno', 'inferred'],
  ['Reno NV', 'Reno', 'moved'],
])('%j may be turned into %j', (text, fix, basis) => {
  expect(isHarmful(text, { text: fix, basis }, lexicon)).toBe(false);
});
