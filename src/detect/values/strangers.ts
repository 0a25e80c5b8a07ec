// Values that do not belong: rare in a column of few values, or at home in another column.
import type { Table } from '../../table/table';
import { addClaim, clamp, SURE, type Claims } from '../claim';
import type { Profile } from '../profile';
import { columnName, count, quote, rows } from '../wording';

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
    const reason = `${count(covered)} of ${count(filled)} cells hold one of ${count(usual.length)} usual values; this one is in ${rows(seen)}.`;
    for (const code of present)
      if (counts[code] === seen) addClaim(claims, code, { odds, kind: 'unexpected', reason });
  }
  return claims;
}

/** A value must be this common in a column to have its home there. */
const AT_HOME = 8;

/** Values that are rare here and common in a column with which this one otherwise shares little. */
export function checkMisplaced(
  table: Table,
  profiles: Profile[],
  oddsOf: (column: number, code: number) => number,
): Claims[] {
  const homes = new Map<string, { column: number; rows: number }>();
  profiles.forEach(({ present, values, counts, role }, column) => {
    if (role === 'number') return;
    for (const code of present) {
      if (counts[code] < AT_HOME || values[code].length < 2 || oddsOf(column, code) >= SURE) continue;
      if (counts[code] > (homes.get(values[code])?.rows ?? 0))
        homes.set(values[code], { column, rows: counts[code] });
    }
  });
  return profiles.map(({ present, values, counts, filled, role, openness }, column) => {
    const claims: Claims = new Map();
    const guests = Array.from(
      present.filter((code) => (homes.get(values[code])?.column ?? column) !== column),
    );
    const shared = new Float64Array(profiles.length);
    for (const code of guests) shared[homes.get(values[code])!.column] += counts[code] / filled;
    for (const code of guests) {
      const home = homes.get(values[code])!;
      if (role === 'number' && /\d/.test(values[code])) continue;
      const odds =
        Math.min(1.5, Math.log(home.rows / counts[code]) - 2) - 60 * shared[home.column] - 3 * openness;
      const reason = `${quote(values[code])} belongs in ${columnName(table, home.column)}, where it is in ${rows(home.rows)}.`;
      addClaim(claims, code, { odds, kind: 'misplaced', reason });
    }
    return claims;
  });
}
