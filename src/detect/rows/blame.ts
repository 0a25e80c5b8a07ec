// When two cells of a row conflict, decides which of them is at fault.

import { addClaim, type Claims } from '../claim';
import type { Subject } from '../subject';
import { columnName, count } from '../wording';
import { groupRows, type Witnesses } from './groups';
import { strength, type Key } from './keys';
import type { Votes } from './votes';

/**
 * Exceptions that all fall in one part of the table, and take many values there, follow a rule of that part: the
 * key was only half of the story.
 */
export function excuseSubgroups(subject: Subject, column: number, { claims }: Votes): void {
  const accused = [...claims].filter(([, { odds }]) => odds > 0).map(([row]) => row);
  const own = subject.columns[column].codes;
  subject.columns.forEach(({ codes, counts }, other) => {
    if (other === column) return;
    const parts = new Map<number, number[]>();
    for (const row of accused) {
      if (counts[codes[row]] > 2 * accused.length) continue;
      if (!parts.get(codes[row])?.push(row)) parts.set(codes[row], [row]);
    }
    for (const [code, rows] of parts) {
      const taken = new Set(rows.map((row) => own[row])).size;
      const isKey = rows.some((row) => claims.get(row)?.conditions?.some((key) => key.column === other));
      if (taken >= 5 && rows.length >= 0.7 * counts[code] && !isKey)
        for (const row of rows) claims.delete(row);
    }
  });
}

/**
 * A default that was filled in for many rows: where each value of a column goes with one value of another, this one
 * goes with a great many. Returns claims on values, for each column.
 */
export function checkDefaults(subject: Subject, witnesses: Witnesses, keys: Key[][]): Claims[] {
  const claims = subject.columns.map((): Claims => new Map());
  keys.forEach((targetKeys, target) => {
    for (const key of targetKeys) {
      if (key.columns.length > 1 || strength(key) < 0.85) continue;
      const [column] = key.columns;
      const { rows, starts } = groupRows(witnesses.codes, key.columns, subject.firstRows);
      const typical = rows.length / starts.length;
      for (let group = 0; group + 1 < starts.length; group++) {
        const size = starts[group + 1] - starts[group];
        if (size < Math.max(10, 3 * typical)) continue;
        const partners = new Set(
          Array.from(rows.subarray(starts[group], starts[group + 1]), (row) => witnesses.codes[target][row]),
        );
        if (partners.size < 8 + size * Math.min(0.1, 1 - key.purity)) continue;
        const reason = `Other values go with one ${columnName(subject, target)}; this one goes with ${count(partners.size)}, as a default would.`;
        const odds = Math.min(2, Math.log(size / typical) - 2);
        addClaim(claims[column], witnesses.codes[column][rows[starts[group]]], {
          odds,
          kind: 'sentinel',
          reason,
        });
      }
    }
  });
  return claims;
}
