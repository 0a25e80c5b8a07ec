// A default that was filled in for many rows: where each value of a column goes with one value of another, this one
// goes with a great many.
import { count } from '../../counting';
import { addClaim, type Claims } from '../claim';
import type { Subject } from '../subject';
import { columnName } from '../wording';
import { groupRows, type Witnesses } from './groups';
import { strength, type Key } from './keys';

/** Returns claims on values, for each column. */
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
        const partners = new Set<number>();
        for (const row of rows.subarray(starts[group], starts[group + 1]))
          partners.add(witnesses.codes[target][row]);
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
