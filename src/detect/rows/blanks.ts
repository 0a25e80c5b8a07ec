// Blanks and placeholders. Many are meant, so one is flagged only where something says that a value belongs there.
import { conditionsOf } from '../conditions';
import { count } from '../../counting';
import { isBlank } from '../../table/meaning/missing';
import { addClaim, FAINT, logit, type Claims } from '../claim';
import type { Subject } from '../subject';
import { describeConditions, quote } from '../wording';
import { groupRows, rowsWhere, type Witnesses } from './groups';
import type { Key } from './keys';
import { type Votes } from './votes';

export function checkBlanks(
  subject: Subject,
  witnesses: Witnesses,
  column: number,
  keys: Key[],
  votes: Votes,
  dirt: number,
): Claims {
  const claims: Claims = new Map();
  const { codes, values, missing, counts, filled, trusted, role } = subject.columns[column];
  if (filled === 0 || filled === subject.rowCount) return claims;
  const gaps = rowsWhere(subject.firstRows, (row) => row >= subject.trustedRows && missing[codes[row]]);
  if (gaps.length === 0) return claims;
  const company = gapsInCompany(subject, column, gaps);
  const bunching = keys.length > 0 ? gapsInGroups(subject, witnesses, column, keys[0]) : 0;
  const fullness = `${count(filled)} of ${count(subject.rowCount)} rows have a value here.`;
  const blankIsUsual = counts[values.indexOf('')] ?? 0;
  for (const row of gaps) {
    const text = values[codes[row]];
    const kind = isBlank(text) ? 'missing' : 'placeholder';
    const suggestion = kind === 'placeholder' ? '' : undefined;
    // A word such as "None" or "NA" may be one of a category's real values.
    const mayBeMeant =
      kind === 'placeholder' && role !== 'number' && role !== 'date' && /^\p{L}+$/u.test(text);
    // Blanks are taken for slips where they are about as common as the table's other slips.
    let odds =
      Math.min(1, Math.log((2 * dirt) / Math.max(0.003, counts[codes[row]] / subject.rowCount))) -
      4 * company -
      4 * bunching -
      (mayBeMeant ? 1 : 0);
    if (kind === 'placeholder' && !mayBeMeant && counts[codes[row]] < blankIsUsual)
      odds = Math.max(odds + 1, -0.5);
    if (trusted)
      odds =
        trusted[codes[row]] === 0
          ? Math.log(
              1 + (counts[codes[row]] * subject.trustedRows) / (subject.rowCount - subject.trustedRows),
            )
          : odds - 3;
    if (odds > FAINT || filled > 0.9 * subject.rowCount)
      claims.set(row, { odds: Math.max(odds, FAINT), kind, reason: fullness, suggestion });
    if (votes.expected[row] >= 0 && keys.length > 0) {
      const conditions = conditionsOf(subject, keys[votes.expectedBy[row]].columns, row);
      const reason = `Other rows with ${describeConditions(subject, conditions)} say ${quote(values[votes.expected[row]])}.`;
      const sure =
        Math.min(4, logit(0.99 * votes.confidence[row])) -
        4 * bunching -
        Math.max(0, 12 * (0.55 - filled / subject.rowCount)) -
        (trusted?.[codes[row]] ? 2 : 0);
      addClaim(votes.claims, row, { odds: sure, kind, reason, conditions });
    }
  }
  return claims;
}

/** How far, from 0 to 1, this column's gaps come with those of another: a record that was never taken, not a slip. */
function gapsInCompany(subject: Subject, column: number, gaps: Uint32Array): number {
  const glance = gaps.subarray(0, 2000);
  const excesses = subject.columns.map(({ codes, missing, filled }, other) => {
    const rate = 1 - filled / subject.rowCount;
    if (other === column || rate === 0 || rate > 0.5) return 0;
    const together = glance.reduce((sum, row) => sum + missing[codes[row]], 0);
    return ((together - 1) / glance.length - rate) / (1 - rate);
  });
  return Math.max(0, ...excesses);
}

/** How far, from 0 to 1, the gaps fill whole groups of a key: the thing itself has no such value. */
function gapsInGroups(subject: Subject, witnesses: Witnesses, column: number, key: Key): number {
  const { codes, missing } = subject.columns[column];
  const { rows, starts } = groupRows(witnesses.codes, key.columns, subject.firstRows);
  let gaps = 1;
  let inEmptyGroups = 0;
  for (let group = 0; group + 1 < starts.length; group++) {
    let here = 0;
    for (let at = starts[group]; at < starts[group + 1]; at++) here += missing[codes[rows[at]]];
    gaps += here;
    if (here === starts[group + 1] - starts[group]) inEmptyGroups += here;
  }
  return inEmptyGroups / gaps;
}
