// Values that do not belong: rare in a column of few values, or at home in another column.

import { count, counted } from '../../counting';
import { addClaim, clamp, SURE, type Claims } from '../claim';
import type { Profile } from '../profile';
import type { Subject } from '../subject';
import { columnName, quote } from '../wording';

/**
 * A natural tail has values at every low count. Values seen once, with few seen a handful of times to lead up to
 * them, are not part of one. `explained` values have a fault of their own, and so are no part of the tail either.
 */
export function checkRarity(profile: Profile, explained: (code: number) => boolean): Claims {
  const claims: Claims = new Map();
  const { present, counts, filled, role } = profile;
  if (role !== 'category') return claims;
  const open = present.filter((code) => !explained(code));
  const within = (low: number, high: number): number =>
    open.reduce((sum, code) => sum + Number(counts[code] >= low && counts[code] <= high), 0);
  for (const seen of [1, 2, 3]) {
    const natural =
      3 * within(seen + 1, 4 * seen) +
      1.5 * within(4 * seen + 1, 10 * seen) +
      0.3 * within(10 * seen + 1, 40 * seen) +
      1;
    const found = present.reduce((sum, code) => sum + Number(counts[code] === seen), 0);
    const usual = open.filter((code) => counts[code] > 10 * seen);
    const covered = usual.reduce((sum, code) => sum + counts[code], 0);
    if (covered < 0.7 * filled) continue;
    const odds = clamp(Math.log(Math.max(found - natural, 0.3) / natural), -4, 3) - 0.5 * (seen - 1);
    const reason = `${count(covered)} of ${count(filled)} cells hold one of ${count(usual.length)} usual values; this one is in ${counted(seen, 'row')}.`;
    for (const code of present)
      if (counts[code] === seen) addClaim(claims, code, { odds, kind: 'unexpected', reason });
  }
  return claims;
}

interface Place {
  column: number;
  code: number;
  rows: number;
}

/** A value must be this common in a column to have its home there. */
const AT_HOME = 8;

/** Case and separators do not hide where a value belongs. */
function looseKey(text: string): string {
  return text.toLowerCase().replace(/[-_]/g, ' ');
}

/** Values that are rare here, and common in a column with which this one otherwise shares little, or strewn over many. */
export function checkMisplaced(subject: Subject, oddsOf: (column: number, code: number) => number): Claims[] {
  const firstPlaces = new Map<string, Place>();
  const places = new Map<string, Place[]>();
  // Only a value that recurs somewhere can have a home, which spares a look at every value of open columns.
  for (const recurring of [true, false]) {
    subject.columns.forEach(({ present, values, counts, numbers, role, openness }, column) => {
      if (role === 'ignored' || (!recurring && openness > 0.9)) return;
      for (const code of present) {
        if (
          counts[code] >= 3 !== recurring ||
          !Number.isNaN(numbers[code] ?? NaN) ||
          values[code].length > 80
        )
          continue;
        const key = looseKey(values[code]);
        const place = { column, code, rows: counts[code] };
        const first = firstPlaces.get(key);
        if (!first && recurring) firstPlaces.set(key, place);
        if (first && !places.get(key)?.push(place)) places.set(key, [first, place]);
      }
    });
  }
  const shared = subject.columns.map(() => new Float64Array(subject.columns.length));
  const spread = [...places.values()].filter((found) => found.length <= 50);
  for (const found of spread) {
    for (const { column, rows } of found)
      for (const other of found) shared[column][other.column] += rows / subject.columns[column].filled;
  }
  const claims = subject.columns.map((): Claims => new Map());
  for (const found of spread) {
    for (const { column, code, rows: here } of found) {
      const { values, filled, openness } = subject.columns[column];
      const overlap = (other: number): number => shared[column][other] - here / filled;
      const home = found.reduce((a, b) => (b.rows > a.rows ? b : a));
      if (
        home.column !== column &&
        home.rows >= AT_HOME &&
        values[code].length > 1 &&
        oddsOf(home.column, home.code) < SURE
      ) {
        const odds =
          Math.min(1.5, Math.log(home.rows / here) - 2) -
          Math.max(0, 1.5 * Math.log(here / 10)) -
          60 * overlap(home.column) -
          3 * openness;
        const reason = `${quote(values[code])} belongs in ${columnName(subject, home.column)}, where it is in ${counted(home.rows, 'row')}.`;
        addClaim(claims[column], code, { odds, kind: 'misplaced', reason });
      }
      const unrelated = found.filter((other) => other.column !== column && overlap(other.column) < 0.05);
      const condemned = unrelated.filter((other) => oddsOf(other.column, other.code) > 0).length;
      const elsewhere = unrelated.reduce((sum, other) => sum + other.rows, 0);
      if (condemned > 0 && here < Math.min(0.05 * filled, 2 * elsewhere)) {
        const reason = `${quote(values[code])} turns up in ${count(unrelated.length + 1)} unrelated columns, as a filler would.`;
        addClaim(claims[column], code, {
          odds: Math.min(2.5, condemned + 0.5 * unrelated.length - 2.5),
          kind: 'placeholder',
          reason,
        });
      }
    }
  }
  return claims;
}
