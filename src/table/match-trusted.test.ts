import { expect, test } from 'vitest';
import { matchColumns, matchTrusted, readTrustedFor } from './match-trusted';
import { readSheet } from './read-sheet';
import { rowTexts, tableFromRows } from './table';

test('columns match whatever their order, case and spacing, and exact names match first', () => {
  expect(matchColumns(['id', 'ID', 'Zip code', 'n', 'n', 'x'], ['n', 'ID', 'zip_code ', 'Id', 'n'])).toEqual([
    3, 1, 2, 0, 4, -1,
  ]);
});

test('a trusted table takes the order of the table, and loses its other columns', () => {
  const trusted = tableFromRows(['note', 'B', 'a'], [['x', '2', '1']]);
  expect(rowTexts(matchTrusted(tableFromRows(['a', 'b'], []), trusted), 0)).toEqual(['1', '2']);
});

test('a blank column needs no match', () => {
  const table = tableFromRows(['Column A', 'a'], [['', '2']]);
  expect(rowTexts(matchTrusted(table, tableFromRows(['a'], [['1']])), 0)).toEqual(['', '1']);
});

test('a trusted file takes the legacy encoding that was chosen for the table, unless it is Unicode', async () => {
  const legacy = Buffer.from('city,n\n\xce\xec\xf1\xea,1\n', 'latin1');
  const sheet = await readSheet(legacy, { encoding: 'windows-1251' });
  for (const bytes of [legacy, Buffer.from('city,n\nОмск,1\n')]) {
    expect(rowTexts(await readTrustedFor(sheet, bytes), 0)).toEqual(['Омск', '1']);
  }
});

test('a mismatch is named on both sides', () => {
  expect(() =>
    matchTrusted(tableFromRows(['a', 'zip'], [['1', '2']]), tableFromRows(['a', 'postcode'], [['1', '2']])),
  ).toThrow('The trusted file has no column “zip”. It has “postcode”, which the table does not.');
});
