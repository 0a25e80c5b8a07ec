// A zero that fills whole categories is their real amount, and no stand-in: a state with no income tax has a rate of 0.
import type { Claims } from '../claim';
import type { Subject } from '../subject';
import { rowsWhere } from './groups';

/** Smaller categories can be all zeros by chance, or by being one record's copies. */
const FEWEST_ROWS = 10;
const NEARLY_ALL = 0.9;
/** The share of the zeros that such categories must hold. */
const MOST = 0.8;

/** Withdraws the claim, among those on the column's values, that such a zero stands for "no value". */
export function excuseZeros(subject: Subject, column: number, claims: Claims): void {
  const { codes, numbers, role } = subject.columns[column];
  // Among dates, 0 is 1970-01-01, which is no amount.
  if (role !== 'number') return;
  for (const [code, { kind }] of claims) {
    if (kind !== 'sentinel' || numbers[code] !== 0) continue;
    const rows = rowsWhere(subject.firstRows, (row) => codes[row] === code);
    if (subject.columns.some((_, other) => fillsCategories(subject, other, rows))) claims.delete(code);
  }
}

function fillsCategories({ columns, firstRows }: Subject, column: number, rows: Uint32Array): boolean {
  const { role, codes, values, missing } = columns[column];
  if (role !== 'category' || rows.length < FEWEST_ROWS) return false;
  const tally = (among: Uint32Array): Uint32Array => {
    const counts = new Uint32Array(values.length);
    for (const row of among) counts[codes[row]]++;
    return counts;
  };
  const sizes = tally(firstRows);
  const inFull = tally(rows).filter(
    (zeros, code) => !missing[code] && zeros >= Math.max(FEWEST_ROWS, NEARLY_ALL * sizes[code]),
  );
  return inFull.reduce((sum, zeros) => sum + zeros, 0) >= MOST * rows.length;
}
