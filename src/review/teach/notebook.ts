// What the teacher works out about a column once, and keeps from one lesson to the next.
import { createRandom, sampleIndices } from '../../random';
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';
import type { Table } from '../../table/table';
import type { Log } from '../log';
import { valueMask, type Detected } from '../suspects';

const SAMPLED_ROWS = 1000;
/** Notes and masks are dropped beyond these bounds, those unused for longest first. */
const MOST_NOTES = 20_000;
const MOST_MASK_BYTES = 32_000_000;

export interface Teacher {
  table: Table;
  detected: Detected[];
  log: Log;
  /** Rows that stand for the table where an estimate will do. */
  sample: Uint32Array;
  notes: Map<string, unknown>;
  masks: Map<string, Uint8Array>;
}

export function createTeacher(table: Table, detected: Detected[], log: Log): Teacher {
  const sample = sampleIndices(createRandom(1), table.rowCount, SAMPLED_ROWS);
  return { table, detected, log, sample, notes: new Map(), masks: new Map() };
}

function recall<Value>(kept: Map<string, Value>, most: number, key: string, work: () => Value): Value {
  const value = kept.has(key) ? kept.get(key)! : work();
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > most) kept.delete(kept.keys().next().value!);
  return value;
}

/** `key` must name everything that `work` depends on, apart from the table and the detector's findings. */
export function noted<Value>(teacher: Teacher, key: string, work: () => Value): Value {
  return recall(teacher.notes, MOST_NOTES, key, work) as Value;
}

/** By code: 1 for the values of `column` that pass the test named `id`. */
export function maskOf(
  teacher: Teacher,
  column: number,
  id: string,
  test: (text: string) => boolean,
): Uint8Array {
  const { columns, rowCount } = teacher.table;
  const most = Math.min(MOST_NOTES, MOST_MASK_BYTES / rowCount);
  return recall(teacher.masks, most, `${column} ${id}`, () => valueMask(columns[column], test));
}

/** How many rows of the column hold this text. */
export function countOf(teacher: Teacher, column: number, text: string): number {
  const { values, counts } = teacher.table.columns[column];
  const recurrent = noted(teacher, `counts ${column}`, () => {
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
  return noted(teacher, `groups ${key}`, () => {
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
