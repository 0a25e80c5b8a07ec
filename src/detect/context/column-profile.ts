// What a column's distinct values mean, worked out once.
import { bestOf, spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { guessColumnType, quantityOf, type ColumnType } from '../../table/meaning/column-type';
import { isMissing } from '../../table/meaning/missing';
import { shapeOf } from '../../table/shape';
import { sortByCode } from '../../table/sort-by-code';
import { takeStoredDays } from '../../table/stored';
import { type Column, columnFromTexts } from '../../table/table';
import type { RoleChoice } from '../findings';

/** Arrays have one entry for each distinct value. */
export interface ColumnProfile extends Readonly<Column>, Readonly<ColumnType> {
  /** The user wants no findings here. The column still serves as evidence about others. */
  readonly ignored: boolean;
  readonly missing: Uint8Array;
  /** The codes of the values that are not missing. */
  readonly present: Uint32Array;
  /** How many rows hold such a value. */
  readonly filled: number;
  /** The share of those rows whose value occurs once: the chance that the next row brings a new one. */
  readonly openness: number;
  readonly shapes: string[];
  readonly shapeOfValue: Uint32Array;
  /** The values of a column of numbers, or its days if it holds dates; NaN for a text that is neither. Else empty. */
  readonly numbers: Float64Array;
  /** How many of the rows that hold each value come from the trusted file. */
  readonly trusted?: Uint32Array;
}

/** Shares are estimated from this many distinct values, evenly spread. */
const SAMPLE = 3000;

export function profileColumn(column: Column, trustedRows: number, choice?: RoleChoice): ColumnProfile {
  const { values, counts } = column;
  const missing = new Uint8Array(values.length).map((_, code) => Number(isMissing(values[code])));
  const present = new Uint32Array(values.length).map((_, code) => code).filter((code) => !missing[code]);
  const filled = sumOf(present, (code) => counts[code]);
  const shapes = columnFromTexts(column.name, values.length, (code) => shapeOf(values[code]));
  const trusted = trustedRows > 0 ? new Uint32Array(values.length) : undefined;
  for (let row = 0; row < trustedRows; row++) trusted![column.codes[row]]++;
  const hasTrustedValues = trusted && present.some((code) => trusted[code] > 0);
  const type = guessColumnType({ values, counts: hasTrustedValues ? trusted : counts });
  if (choice && choice !== 'ignored') type.role = choice;
  const isQuantity = type.role === 'number' || type.role === 'date';
  const numbers = new Float64Array(isQuantity ? values.length : 0).fill(NaN);
  for (const code of isQuantity ? present : []) numbers[code] = quantityOf(type, values[code]);
  if (type.role === 'date') takeStoredDays(column, numbers);
  return Object.freeze({
    ...column,
    ...type,
    ignored: choice === 'ignored',
    missing,
    present,
    filled,
    openness: sumOf(present, (code) => counts[code] === 1) / Math.max(1, filled),
    shapes: shapes.values,
    shapeOfValue: shapes.codes,
    numbers,
    trusted,
  });
}

export function holdsQuantities({ role }: ColumnProfile): boolean {
  return role === 'number' || role === 'date';
}

/** The part of a column that shows how it should be: its trusted rows, where it has any with a value. */
export const standardOf = memoise((profile: ColumnProfile): ColumnProfile => {
  const { trusted } = profile;
  const present = trusted && profile.present.filter((code) => trusted[code] > 0);
  if (!trusted || !present?.length) return profile;
  return { ...profile, counts: trusted, present, filled: sumOf(present, (code) => trusted[code]) };
});

const sampleOf = memoise(({ present }: ColumnProfile) => spreadSample(present, SAMPLE));

/** The share of filled rows whose text passes `test`, estimated from a sample in a long column. */
export function shareOf(profile: ColumnProfile, test: (text: string) => boolean): number {
  const { values, counts } = profile;
  const sample = sampleOf(profile);
  const passed = sumOf(sample, (code) => (test(values[code]) ? counts[code] : 0));
  return passed / (sumOf(sample, (code) => counts[code]) || 1);
}

/** The commonest value that is not missing, or -1. */
export function commonest({ present, counts }: ColumnProfile): number {
  return bestOf(present, (code) => counts[code]) ?? -1;
}

const rowsByValue = memoise(({ codes, values }: ColumnProfile) =>
  sortByCode(
    codes.map((_, row) => row),
    codes,
    values.length,
  ),
);

/** The rows that hold a value, in order. */
export function rowsOfValue(profile: ColumnProfile, code: number): Uint32Array {
  const { sorted, starts } = rowsByValue(profile);
  return sorted.subarray(starts[code], starts[code + 1]);
}
