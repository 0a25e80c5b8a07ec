import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { twins } from './twins';

test('a rare value is paired with its twin, even where that is a placeholder', () => {
  const family = [...cycle(33, ['Poaceae', 'Unknown', 'Fabaceae']), 'Uknown', 'Uknown', 'Paoceae'];
  expect(observe(twins, { family })).toMatchObject([
    { text: 'Uknown', fix: 'Unknown', measured: { lead: 5.5, added: -1, commonness: 0 } },
    { text: 'Paoceae', fix: 'Poaceae', measured: { transposed: true } },
  ]);
});

test('a start that all values share buys no edits', () => {
  const pages = ['apple', 'brick', 'cloud', 'delta', 'ember', 'frost'];
  const page = [...cycle(30, pages), 'grape'].map((word) => `https://shop.example/catalog/products/${word}`);
  expect(observe(twins, { page })).toEqual([]);
});

test('codes that crowd together are told from words that do not', () => {
  const crowding = (usual, rare) =>
    observe(twins, { code: [...cycle(60, usual), rare] })[0].measured.crowding;
  expect(crowding(['AB-1', 'AB-2', 'AB-3', 'AB-4'], 'AB-5')).toBeGreaterThan(0.5);
  expect(crowding(['north', 'west', 'centre', 'coast'], 'nort')).toBeLessThan(0.1);
});
