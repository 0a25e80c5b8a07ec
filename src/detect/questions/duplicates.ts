// Rows that repeat an earlier row exactly, in what they store as well as in what they show.
import { count } from '../../format-count';
import { distinctRows } from '../../table/distinct-rows';
import type { Findings } from '../findings';
import { rowsWhere } from '../context/groups';
import type { TableContext } from '../context/table-context';

/** Past this share of the rows, repeats are a trait of the table and get one question. */
const COMMON_SHARE = 0.05;
/** Rows whose values would come together this often by chance are alike, not copied. */
const BY_CHANCE = 0.01;
/** In fewer records, a column can have no two values alike by chance. */
const FEWEST_IDS = 20;
/** Cells read in the search for rows that nearly repeat. */
const NEAR_REPEAT_BUDGET = 2e7;

export function findDuplicates(context: TableContext): Pick<Findings, 'rows' | 'table'> {
  const { trustedRows, columns } = context;
  const rowCount = context.rowCount - trustedRows;
  if (context.firstRows.length === context.rowCount) return { rows: [] };
  const { firstRows, distinctOfRow } = distinctRows([context.distinctOfRow.subarray(trustedRows)], rowCount);
  const isEmpty = (row: number): boolean =>
    columns.every(({ codes, missing }) => missing[codes[trustedRows + row]]);
  const repeats = rowsWhere(
    distinctOfRow.map((_, row) => row),
    (row) => firstRows[distinctOfRow[row]] !== row && !isEmpty(row),
  );
  if (repeats.length === 0) return { rows: [] };
  const expectedCopies = (row: number): number =>
    columns.reduce(
      (copies, { codes, counts }) => (copies * counts[codes[trustedRows + row]]) / context.rowCount,
      rowCount,
    );
  const ids = columns.filter(
    ({ present }) => firstRows.length >= FEWEST_IDS && present.length >= 0.98 * context.firstRows.length,
  );
  const repeatsId = (row: number): boolean =>
    ids.some(({ codes, missing }) => !missing[codes[trustedRows + row]]);
  const copied = repeats.filter((row) => repeatsId(row) || expectedCopies(row) < BY_CHANCE);
  if (copied.length === 0) return { rows: [] };
  const common = repeats.length > Math.max(3, COMMON_SHARE * rowCount);
  if (
    common ||
    copied.length < repeats.length / 2 ||
    (ids.length === 0 && hasManyNearRepeats(context, repeats.length))
  ) {
    const reason = `${count(repeats.length)} of ${count(rowCount)} rows repeat an earlier row exactly. They may be separate records that look alike.`;
    return { rows: [], table: { rows: repeats, score: 0.5, reason } };
  }
  const reason = 'Every cell of this row is the same as in an earlier row.';
  return {
    rows: Array.from(copied, (row) => ({ row, repeats: firstRows[distinctOfRow[row]], score: 0.8, reason })),
  };
}

/** Where many rows differ from another in one cell alone, rows that differ in none are to be expected too. */
function hasManyNearRepeats({ columns, rowCount, firstRows }: TableContext, repeats: number): boolean {
  if (rowCount * columns.length ** 2 > NEAR_REPEAT_BUDGET) return false;
  return columns.some((left) => {
    const rest = columns.filter((column) => column !== left).map(({ codes }) => codes);
    return firstRows.length - distinctRows(rest, rowCount).firstRows.length > 2 * repeats + 5;
  });
}
