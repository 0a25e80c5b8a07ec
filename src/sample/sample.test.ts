import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { MISTAKES } from './mistakes';
import { generateSample, sampleCsv } from './sample';

test('the same seed gives the same table, and another seed a different one', () => {
  expect(generateSample({ seed: 3, rowCount: 200 })).toEqual(generateSample({ seed: 3, rowCount: 200 }));
  expect(generateSample({ seed: 4, rowCount: 200 })).not.toEqual(generateSample({ seed: 3, rowCount: 200 }));
});

test('the listed errors are exactly the cells that differ, and cover every kind', () => {
  const { dirty, clean, errors } = generateSample();
  const differing = dirty.flatMap((texts, row) =>
    texts.flatMap((text, column) => (text === clean[row][column] ? [] : [{ row, column }])),
  );
  expect(errors).toMatchObject(differing);
  expect(new Set(errors.map(({ kind }) => kind))).toEqual(new Set(MISTAKES.map(({ kind }) => kind)));
});

test('in the clean rows a shop has one address, and a product one category and price', () => {
  const { clean } = generateSample({ rowCount: 20_000 });
  const distinct = (from, to) => new Set(clean.map((row) => row.slice(from, to).join())).size;
  expect(distinct(2, 6)).toBe(distinct(2, 3));
  expect(distinct(6, 9)).toBe(distinct(6, 7));
});

test('a duplicate repeats the row above it', () => {
  const { dirty, duplicates } = generateSample();
  expect(duplicates).toHaveLength(3);
  for (const row of duplicates) expect(dirty[row]).toEqual(dirty[row - 1]);
});

test('the CSV reads back as the same rows', () => {
  const { header, dirty } = generateSample();
  expect(parse(sampleCsv(header, dirty))).toEqual([header, ...dirty]);
});
