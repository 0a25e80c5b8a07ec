// A blank whose value was typed into the cell before or after it: `Reno NV` beside an empty state.
import { cellText } from '../../table/table';
import { addClaim, logit, type Claims } from '../claim';
import type { Subject } from '../subject';
import { columnName, quote } from '../wording';
import { rowsWhere, type Witnesses } from './groups';

/** Also strikes the overfull cells from `witnesses`. */
export function checkSpills(subject: Subject, witnesses: Witnesses): Claims[] {
  const claims = subject.columns.map((): Claims => new Map());
  subject.columns.forEach(({ codes, values, missing, counts, present, role, filled }, column) => {
    if (role !== 'category' || filled < 0.6 * subject.rowCount || filled === subject.rowCount) return;
    const known = new Set(
      Array.from(
        present.filter((code) => counts[code] > 1 && values[code].length > 1),
        (code) => values[code],
      ),
    );
    for (const host of [column - 1, column + 1]) {
      if (!subject.columns[host]) continue;
      const pattern =
        host < column ? /^(?<rest>.*?\S)[,\s]+(?<spilt>\S+)$/ : /^(?<spilt>[^,\s]+)[,\s]+(?<rest>.+)$/;
      const parts = subject.columns[host].values.map((text) =>
        text.length < 200 ? pattern.exec(text)?.groups : undefined,
      );
      const hosts = rowsWhere(subject.firstRows, (row) =>
        known.has(parts[subject.columns[host].codes[row]]?.spilt ?? ''),
      );
      const spills = hosts.filter((row) => missing[codes[row]]);
      const odds = Math.min(4, logit(spills.length / (hosts.length + 1)));
      for (const row of odds > 0 ? spills : []) {
        witnesses.codes[host][row] = -1;
        const { rest, spilt } = parts[subject.columns[host].codes[row]]!;
        const value = cellText(subject, row, host);
        const reason = `${quote(spilt)} was typed into ${columnName(subject, host)}, and ${columnName(subject, column)} was left empty.`;
        addClaim(claims[column], row, {
          odds,
          kind: 'missing',
          reason,
          suggestion: spilt,
          conditions: [{ column: host, value }],
        });
        addClaim(claims[host], row, { odds, kind: 'misplaced', reason, suggestion: rest });
      }
    }
  });
  return claims;
}
