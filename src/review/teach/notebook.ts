// What the teacher works out about a column once, and keeps from one lesson to the next.
import { createRandom, sampleIndices } from '../../random';
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';
import type { Table } from '../../table/table';
import type { Log } from '../log';
import { valueMask, type Detected } from '../suspects';

const SAMPLED_ROWS = 1000;
/** Results that cost a byte or more for each value are dropped beyond this many, oldest first. */
const MOST_LARGE_NOTES = 64;
const MOST_SMALL_NOTES = 20_000;

export interface Teacher {
  table: Table;
  detected: Detected[];
  log: Log;
  /** Rows that stand for the table where an estimate will do. */
  sample: Uint32Array;
  small: Map<string, unknown>;
  large: Map<string, unknown>;
}

export function createTeacher(table: Table, detected: Detected[], log: Log): Teacher {
  const sample = sampleIndices(createRandom(1), table.rowCount, SAMPLED_ROWS);
  return { table, detected, log, sample, small: new Map(), large: new Map() };
}

/** `key` must name everything that `work` depends on, apart from the table and the detector's findings. */
export function noted<Value>(
  teacher: Teacher,
  size: 'small' | 'large',
  key: string,
  work: () => Value,
): Value {
  const notes = teacher[size];
  const value = notes.has(key) ? (notes.get(key) as Value) : work();
  notes.delete(key);
  notes.set(key, value);
  const most = size === 'large' ? MOST_LARGE_NOTES + 2 * teacher.detected.length : MOST_SMALL_NOTES;
  if (notes.size > most) notes.delete(notes.keys().next().value!);
  return value;
}

/** By code: 1 for the values of `column` that pass the test named `id`. */
export function maskOf(
  teacher: Teacher,
  column: number,
  id: string,
  test: (text: string) => boolean,
): Uint8Array {
  return noted(teacher, 'large', `mask ${column} ${id}`, () =>
    valueMask(teacher.table.columns[column], test),
  );
}

/** How many rows of the column hold this text. */
export function countOf(teacher: Teacher, column: number, text: string): number {
  const { values, counts } = teacher.table.columns[column];
  const recurrent = noted(teacher, 'large', `counts ${column}`, () => {
    const found = new Map<string, number>();
    // In a column of nearly all different values, only those that recur are worth an index.
    const least = values.length > 20 * SAMPLED_ROWS ? 2 : 1;
    counts.forEach((count, code) => count >= least && found.set(values[code], count));
    return found;
  });
  return recurrent.get(text) ?? 0;
}

export interface KeyGroups extends DistinctRows {
  /** The rows of group `g` are `rows[starts[g]]` up to `rows[starts[g + 1]]`. */
  rows: Uint32Array;
  starts: Uint32Array;
}

/** The groups of rows that agree in the columns of `key`. */
export function keyGroups(teacher: Teacher, key: number[]): KeyGroups {
  return noted(teacher, 'large', `groups ${key}`, () => {
    const { columns, rowCount } = teacher.table;
    const distinct = distinctRows(
      key.map((column) => columns[column].codes),
      rowCount,
    );
    const starts = new Uint32Array(distinct.firstRows.length + 1);
    for (let row = 0; row < rowCount; row++) starts[distinct.kindOfRow[row] + 1]++;
    for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
    const next = starts.slice();
    const rows = new Uint32Array(rowCount);
    for (let row = 0; row < rowCount; row++) rows[next[distinct.kindOfRow[row]]++] = row;
    return { ...distinct, rows, starts };
  });
}

export function membersOf({ rows, starts }: KeyGroups, group: number): Uint32Array {
  return rows.subarray(starts[group], starts[group + 1]);
}
