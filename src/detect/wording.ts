// The pieces that reasons are written from.
import { counted } from '../format-count';
import type { Table } from '../table/table';
import type { Condition } from './findings';

const LONGEST_QUOTE = 48;

export function quote(text: string): string {
  if (text === '') return 'a blank';
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text}”`;
}

export function columnName(table: Table, column: number): string {
  return table.columns[column].name || `column ${column + 1}`;
}

/** `zip “98027” and state “WA”` */
export function describeConditions(table: Table, conditions: Condition[]): string {
  return conditions.map(({ column, value }) => `${columnName(table, column)} ${quote(value)}`).join(' and ');
}

/** Says that another spelling is the commoner one. */
export function compareCounts(other: string, otherRows: number, ownRows: number): string {
  return `${quote(other)} is in ${counted(otherRows, 'row')}, and this spelling in ${counted(ownRows, 'row')}.`;
}
