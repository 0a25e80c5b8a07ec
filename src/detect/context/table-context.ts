// What every check may read: the table, with the trusted rows before its own where there are any.
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';
import { storedCodes, withRowsAbove } from '../../table/stored';
import { columnFromCodes, type Column, type Table } from '../../table/table';
import type { RoleChoice } from '../findings';
import type { Lexicon } from '../knowledge/lexicon';
import { profileColumn, type ColumnProfile } from './column-profile';

/** Rows that are equal throughout are one *record*, which the first of them stands for. */
export interface TableContext extends Readonly<Table>, Readonly<DistinctRows> {
  readonly columns: ColumnProfile[];
  /** The rows before this one are known to be right. */
  readonly trustedRows: number;
  /** For each record, how many rows it has. */
  readonly copies: Uint32Array;
  readonly lexicon: Lexicon;
}

export interface ContextOptions {
  lexicon: Lexicon;
  /** Rows known to be right, with the same columns in the same order. */
  trusted?: Table;
  roles?: (RoleChoice | undefined)[];
}

/** Work that pauses between columns, so that its caller can serve others meanwhile. */
export type Steps<Result> = Generator<void, Result>;

/** Does the work without a pause. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* createTableContext(
  table: Table,
  { lexicon, trusted, roles }: ContextOptions,
): Steps<TableContext> {
  const trustedRows = trusted?.rowCount ?? 0;
  const rowCount = trustedRows + table.rowCount;
  const columns: ColumnProfile[] = [];
  for (const [at, column] of table.columns.entries()) {
    columns.push(
      profileColumn(trusted ? stack(trusted.columns[at], column) : column, trustedRows, roles?.[at]),
    );
    yield;
  }
  const records = distinctRows(columns.map(storedCodes), rowCount);
  const copies = new Uint32Array(records.firstRows.length);
  for (const record of records.distinctOfRow) copies[record]++;
  return Object.freeze({ rowCount, columns, trustedRows, ...records, copies, lexicon });
}

/** Like `memoise`, but once for all the stages, whose contexts share their columns. */
export function onceForTable<Result>(
  work: (context: TableContext) => Result,
): (context: TableContext) => Result {
  const results = new WeakMap<ColumnProfile[], Result>();
  return (context) => {
    if (!results.has(context.columns)) results.set(context.columns, work(context));
    return results.get(context.columns)!;
  };
}

/** By column and code: how many records hold the value. */
export const recordsOfValues = onceForTable(({ columns, firstRows, rowCount }) =>
  columns.map(({ codes, counts }) => {
    if (firstRows.length === rowCount) return counts;
    const records = new Uint32Array(counts.length);
    for (let at = 0; at < firstRows.length; at++) records[codes[firstRows[at]]]++;
    return records;
  }),
);

/** The row that stands for `row`'s record. */
export function recordOf({ firstRows, distinctOfRow }: DistinctRows, row: number): number {
  return firstRows[distinctOfRow[row]];
}

/** Of items that stand for the columns, up to `most` around one column's. It keeps a wide table's cost linear. */
export function columnsNear<Item>(items: Item[], column: number, most: number): Item[] {
  const start = Math.max(0, Math.min(Math.ceil(column - most / 2), items.length - most));
  return items.slice(start, start + most);
}

/** The values of `own` keep their codes, so that a code means the same in the user's table. */
function stack(above: Column, own: Column): Column {
  const known = new Map(own.values.map((text, code) => [text, code]));
  const recoded = above.values.map((text) => known.get(text) ?? known.set(text, known.size).size - 1);
  const codes = new Uint32Array(above.codes.length + own.codes.length);
  codes.set(above.codes.map((code) => recoded[code]));
  codes.set(own.codes, above.codes.length);
  const stored = own.stored && withRowsAbove(own.stored, above.codes.length);
  return { ...columnFromCodes(own.name, [...known.keys()], codes), stored };
}
