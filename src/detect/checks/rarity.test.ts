import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { rarity } from './rarity';

test('a rare value is measured by whether others lead up to it', () => {
  const between = (more) =>
    observe(rarity, { pet: [...cycle(200, ['cat', 'dog']), 'mwnv', ...more] })[0].measured.between;
  expect(between([])).toBe(0);
  expect(between(['rat', 'rat', 'hen', 'hen', 'hen'])).toBe(2);
});
