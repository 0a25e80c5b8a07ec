// Records that are in the table twice and disagree in one cell, where most repeated records agree throughout.
import { distinctRows } from '../../table/distinct-rows';
import { addClaim, clamp, type Claims } from '../claim';
import type { Subject } from '../subject';
import { quote } from '../wording';
import { propose, type Votes } from './votes';

/** How far, in typical misses, a number lies from what the rest of its row predicts. NaN where nothing does. */
export type Misfit = (row: number) => number;

const FEWEST_COLUMNS = 5;
/** The search reads every cell once for each column. */
const BUDGET = 3e7;

export function checkConflicts(subject: Subject, column: number, votes: Votes, misfit?: Misfit): Claims {
  const claims: Claims = new Map();
  const { firstRows, kindOfRow, columns, rowCount } = subject;
  const affordable = firstRows.length * columns.length ** 2 <= BUDGET;
  if (columns.length < FEWEST_COLUMNS || !affordable || firstRows.length > 0.9 * rowCount) return claims;
  const copies = new Uint32Array(firstRows.length);
  for (const kind of kindOfRow) copies[kind]++;
  const rest = columns
    .filter((_, at) => at !== column)
    .map(({ codes }) => firstRows.map((row) => codes[row]));
  const records = distinctRows(rest, firstRows.length);
  const conflicts = [...firstRows.keys()].filter(
    (kind) => records.firstRows[records.kindOfRow[kind]] !== kind,
  );
  const agreements = copies.filter((count) => count > 1).length;
  if (conflicts.length > 0.15 * agreements) return claims;

  const { codes, counts, values, missing } = columns[column];
  // Misses have heavy tails, as in Student's t with four degrees of freedom.
  const oddness = (kind: number): number => {
    const miss = misfit?.(firstRows[kind]) ?? NaN;
    const rarity = -Math.log(counts[codes[firstRows[kind]]]);
    return Number.isNaN(miss) ? rarity : rarity / 2 + 2.5 * Math.log(1 + miss ** 2 / 4);
  };
  for (const later of conflicts) {
    const earlier = records.firstRows[records.kindOfRow[later]];
    const lead = oddness(later) - oddness(earlier) + 2 * Math.log(copies[earlier] / copies[later]);
    const [wrong, right] = lead > 0 ? [later, earlier] : [earlier, later];
    const [row, rival] = [firstRows[wrong], codes[firstRows[right]]];
    // Two versions that both recur are two records.
    if (copies[wrong] > 1 || missing[rival]) continue;
    const reason = `Another row is the same in every other column, and says ${quote(values[rival])}.`;
    addClaim(claims, row, { odds: clamp(Math.abs(lead) - 1, -1, 2), kind: 'dependency', reason });
    if (votes.expected[row] < 0) propose(votes, row, rival, 0.75, 0);
  }
  return claims;
}
