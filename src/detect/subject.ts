// What the checks work on: the table, with the trusted rows before its own where there are any.
import { distinctRows, type DistinctRows } from '../table/distinct-rows';
import { columnFromCodes, type Column, type Table } from '../table/table';
import type { RoleChoice } from './findings';
import { profileColumn, type Profile } from './profile';

export interface Subject extends Table, DistinctRows {
  columns: Profile[];
  /** The rows before this one are known to be right. */
  trustedRows: number;
}

/** Work that pauses between columns, so that its caller can serve others meanwhile. */
export type Steps<Result> = Generator<void, Result>;

export function* createSubject(
  table: Table,
  trusted?: Table,
  roles?: (RoleChoice | undefined)[],
): Steps<Subject> {
  const trustedRows = trusted?.rowCount ?? 0;
  const rowCount = trustedRows + table.rowCount;
  const columns: Profile[] = [];
  for (const [at, column] of table.columns.entries()) {
    columns.push(
      profileColumn(trusted ? stack(trusted.columns[at], column) : column, trustedRows, roles?.[at]),
    );
    yield;
  }
  const codes = columns.map((column) => column.codes);
  return { rowCount, columns, trustedRows, ...distinctRows(codes, rowCount) };
}

/** The values of `own` keep their codes, so that a code means the same in the user's table. */
function stack(above: Column, own: Column): Column {
  const known = new Map(own.values.map((text, code) => [text, code]));
  const recoded = above.values.map((text) => known.get(text) ?? known.set(text, known.size).size - 1);
  const codes = new Uint32Array(above.codes.length + own.codes.length);
  codes.set(above.codes.map((code) => recoded[code]));
  codes.set(own.codes, above.codes.length);
  return columnFromCodes(own.name, [...known.keys()], codes);
}
