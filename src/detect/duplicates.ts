// Rows that repeat an earlier row exactly.
import { distinctRows } from '../table/distinct-rows';
import type { Findings } from './findings';
import type { Subject } from './subject';
import { count } from './wording';

/** Past this share of the rows, or this many, repeats are a trait of the table and get one question. */
const COMMON_SHARE = 0.05;
/** Rows whose values would come together this often by chance are alike, not copied. */
const BY_CHANCE = 0.01;

export function findDuplicates(subject: Subject): Pick<Findings, 'rows' | 'table'> {
  const { trustedRows, columns } = subject;
  const rowCount = subject.rowCount - trustedRows;
  if (subject.firstRows.length === subject.rowCount) return { rows: [] };
  const { firstRows, kindOfRow } = distinctRows([subject.kindOfRow.subarray(trustedRows)], rowCount);
  const isEmpty = (row: number): boolean =>
    columns.every(({ codes, missing }) => missing[codes[trustedRows + row]]);
  const repeats = kindOfRow
    .map((_, row) => row)
    .filter((row) => firstRows[kindOfRow[row]] !== row && !isEmpty(row));
  if (repeats.length === 0) return { rows: [] };
  const expectedCopies = (row: number): number =>
    columns.reduce(
      (copies, { codes, counts }) => (copies * counts[codes[trustedRows + row]]) / subject.rowCount,
      rowCount,
    );
  // Where many rows differ from another in one cell alone, rows that differ in none are to be expected too.
  const nearRepeats = (): number =>
    Math.min(
      ...columns
        .map(
          (_, left) =>
            rowCount -
            distinctRows(
              columns.filter((_, at) => at !== left).map(({ codes }) => codes.subarray(trustedRows)),
              rowCount,
            ).firstRows.length,
        )
        .map((alike) => -alike),
    );
  const copied = repeats.filter((row) => expectedCopies(row) < BY_CHANCE);
  if (
    repeats.length > Math.max(3, COMMON_SHARE * rowCount) ||
    copied.length < repeats.length / 2 ||
    (rowCount * columns.length ** 2 < 1e7 && -nearRepeats() > 3 * repeats.length + 5)
  ) {
    const reason = `${count(repeats.length)} of ${count(rowCount)} rows repeat an earlier row exactly. They may be separate records that look alike.`;
    return { rows: [], table: copied.length > 0 ? { rows: repeats, score: 0.5, reason } : undefined };
  }
  const reason = 'Every cell of this row is the same as in an earlier row.';
  return {
    rows: Array.from(copied, (row) => ({ row, repeats: firstRows[kindOfRow[row]], score: 0.8, reason })),
  };
}
