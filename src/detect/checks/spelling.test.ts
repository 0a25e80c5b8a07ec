import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { spelling } from './spelling';

const PLACES = [
  'Harbour Office',
  'Public Library',
  'Railway Station',
  'Market Square',
  'Forest Path',
  'Town Hall',
];

test('a misspelling in a value seen once is found from the dictionary, and keeps its case', () => {
  expect(observe(spelling, { place: [...PLACES, 'Ligthouse Basement', 'PUBLIC RELATOINS'] })).toMatchObject([
    { fix: 'Lighthouse Basement', measured: { added: -1, knownNeighbours: 1 } },
    { fix: 'PUBLIC RELATIONS', reason: '“RELATOINS” looks like a misspelling of “RELATIONS”.' },
  ]);
});

test('the column’s own words serve where the dictionary has none', () => {
  const product = [...times(9, (row) => `Zorvatex ${row}`), 'Zorvatx 9'];
  expect(observe(spelling, { product }).find(({ fix }) => fix)).toMatchObject({
    fix: 'Zorvatex 9',
    measured: { meantRows: 9 },
  });
});

test('British spellings and names are words too', () => {
  expect(observe(spelling, { place: [...PLACES, 'Colour Centre', 'Issaquah'] })).toEqual([]);
});
