// What a column's distinct values mean, worked out once, and the role that follows from it.
import { dayNumber, parseDate, usesDayFirst } from '../table/meaning/date';
import { isMissing } from '../table/meaning/missing';
import { parseNumber, usesDecimalComma } from '../table/meaning/number';
import { shapeOf } from '../table/shape';
import { type Column, columnFromTexts } from '../table/table';
import type { Role, RoleChoice } from './findings';

/** Arrays have one entry for each distinct value. */
export interface Profile extends Column {
  role: RoleChoice;
  missing: Uint8Array;
  /** The codes of the values that are not missing. */
  present: Uint32Array;
  /** How many rows hold such a value. */
  filled: number;
  /** The share of those rows whose value occurs once: the chance that the next row brings a new one. */
  openness: number;
  shapes: string[];
  shapeOfValue: Uint32Array;
  /** The values of a column of numbers, or its days if it holds dates; NaN for a text that is neither. Else empty. */
  numbers: Float64Array;
  decimalComma: boolean;
  dayFirst: boolean;
  /** How many of the rows that hold each value come from the trusted file. */
  trusted?: Uint32Array;
}

/** Distinct texts and how often each occurs. */
export type Tally = Pick<Profile, 'values' | 'counts' | 'present'>;

/** A column is of one type when this share of it is; the rest is for the checks to judge. */
const MOSTLY = 0.7;
/** Roles are guessed from this many distinct values, evenly spread. */
const GLANCE = 3000;

export function profileColumn(column: Column, trustedRows: number, choice?: RoleChoice): Profile {
  const { values, counts } = column;
  const missing = new Uint8Array(values.length).map((_, code) => Number(isMissing(values[code])));
  const present = new Uint32Array(values.length).map((_, code) => code).filter((code) => !missing[code]);
  let filled = 0;
  let singles = 0;
  for (const code of present) {
    filled += counts[code];
    if (counts[code] === 1) singles++;
  }
  const shapes = columnFromTexts(column.name, values.length, (code) => shapeOf(values[code]));
  const profile: Profile = {
    ...column,
    role: 'text',
    missing,
    present,
    filled,
    openness: singles / Math.max(1, filled),
    shapes: shapes.values,
    shapeOfValue: shapes.codes,
    numbers: new Float64Array(0),
    decimalComma: usesDecimalComma(values),
    dayFirst: usesDayFirst(values.slice(0, GLANCE)),
  };
  if (trustedRows > 0) {
    profile.trusted = new Uint32Array(values.length);
    for (let row = 0; row < trustedRows; row++) profile.trusted[column.codes[row]]++;
  }
  profile.role = choice ?? guessRole(standardOf(profile));
  if (profile.role === 'number' || profile.role === 'date') {
    profile.numbers = new Float64Array(values.length).fill(NaN);
    for (const code of present) profile.numbers[code] = quantityOf(profile, values[code]);
  }
  return profile;
}

/** The part of a column that shows how it should be: its trusted rows, where it has any with a value. */
export function standardOf(profile: Profile): Profile {
  const { trusted } = profile;
  const present = trusted && profile.present.filter((code) => trusted[code] > 0);
  if (!present?.length) return profile;
  return {
    ...profile,
    counts: trusted!,
    present,
    filled: present.reduce((sum, code) => sum + trusted![code], 0),
  };
}

function quantityOf({ role, dayFirst, decimalComma }: Profile, text: string): number {
  if (role !== 'date') return parseNumber(text, decimalComma);
  const parts = parseDate(text, dayFirst);
  return parts ? dayNumber(parts) : NaN;
}

/** The share of filled rows whose text passes `test`, from a glance at the column. */
export function shareOf({ present, values, counts }: Profile, test: (text: string) => boolean): number {
  let passed = 0;
  let seen = 0;
  for (let at = 0; at < present.length; at += Math.ceil(present.length / GLANCE)) {
    seen += counts[present[at]];
    if (test(values[present[at]])) passed += counts[present[at]];
  }
  return passed / Math.max(1, seen);
}

function guessRole(profile: Profile): Role {
  const share = (test: (text: string) => boolean): number => shareOf(profile, test);
  if (share((text) => parseDate(text, profile.dayFirst) !== undefined) >= MOSTLY) return 'date';
  if (share((text) => !Number.isNaN(parseNumber(text, profile.decimalComma))) >= MOSTLY) {
    return holdsDigitCodes(profile) ? 'identifier' : 'number';
  }
  if (profile.openness < 0.2) return 'category';
  return share((text) => /^\S*\d\S*$/.test(text)) >= MOSTLY ? 'identifier' : 'text';
}

/** Digits that name and do not measure: they keep leading zeros, or are long, of one width and not round. */
function holdsDigitCodes(profile: Profile): boolean {
  const share = (pattern: RegExp): number => shareOf(profile, (text) => pattern.test(text));
  if (share(/^\d+$/) < MOSTLY) return false;
  if (share(/^0\d+$/) > 0.05) return true;
  const widths = profile.present.subarray(0, 50).map((code) => profile.values[code].length);
  const oneWidth = [...new Set(widths)].some(
    (width) => width >= 5 && share(new RegExp(`^\\d{${width}}$`)) >= 0.8,
  );
  return oneWidth && share(/00$/) < 0.6;
}

/** The commonest value that is not missing, among those that pass `test`. */
export function commonest(
  { present, counts }: Profile,
  test: (code: number) => boolean = () => true,
): number {
  let best = -1;
  for (const code of present) if ((best < 0 || counts[code] > counts[best]) && test(code)) best = code;
  return best;
}
