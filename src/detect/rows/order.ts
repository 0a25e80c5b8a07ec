// Dates that come in the wrong order: one column is before another in nearly every row, but not in this one.
import { count } from '../../counting';
import { addClaim, type Claims } from '../claim';
import type { Subject } from '../subject';
import { columnName } from '../wording';
import { countWhere, rowsWhere, type Witnesses } from './groups';

const MOST_COLUMNS = 12;
const FEWEST_ROWS = 30;

export function checkDateOrder(subject: Subject, witnesses: Witnesses, claims: Claims[]): void {
  const dated = [...subject.columns.keys()]
    .filter((column) => subject.columns[column].role === 'date')
    .slice(0, MOST_COLUMNS);
  const dayOf = (column: number, row: number): number =>
    subject.columns[column].numbers[witnesses.codes[column][row]] ?? NaN;
  for (const start of dated) {
    for (const end of dated.filter((column) => column !== start)) {
      const inOrder = countWhere(subject.firstRows, (row) => dayOf(start, row) < dayOf(end, row));
      const reversed = rowsWhere(subject.firstRows, (row) => dayOf(start, row) > dayOf(end, row));
      const odds = Math.min(2.5, 2 * Math.log(inOrder / (40 * reversed.length)));
      if (inOrder < FEWEST_ROWS || odds < -1) continue;
      for (const row of reversed.filter((at) => at >= subject.trustedRows)) {
        // Tables tend to run in time order, so the date that stands further from its neighbours is the wrong one.
        const jump = (column: number): number =>
          Math.min(
            ...[row - 1, row + 1]
              .map((near) => Math.abs(dayOf(column, row) - dayOf(column, near)))
              .filter(Number.isFinite),
          );
        const [wrong, other] = jump(start) > jump(end) ? [start, end] : [end, start];
        const reason = `In ${count(inOrder)} rows ${columnName(subject, start)} is before ${columnName(subject, end)}; here it is after.`;
        const { values, codes } = subject.columns[other];
        addClaim(claims[wrong], row, {
          odds,
          kind: 'outlier',
          reason,
          conditions: [{ column: other, value: values[codes[row]] }],
        });
      }
    }
  }
}
