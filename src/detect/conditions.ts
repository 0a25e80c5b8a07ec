// The conditions that pick out the rows which share a row's key.
import { cellText, type Table } from '../table/table';
import type { Condition } from './findings';

export function conditionsOf(table: Table, key: number[], row: number): Condition[] {
  return key.map((column) => ({ column, value: cellText(table, row, column) }));
}
