// What the teacher works out about a column once, and keeps from one lesson to the next.
import { createRandom, sampleIndices } from '../../random';
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';
import { sortByCode } from '../../table/sort-by-code';
import type { Table } from '../../table/table';
import type { Log } from '../log';
import { valueMask, type Detected } from '../suspects';

const SAMPLED_ROWS = 1000;
/** Notes and masks are dropped beyond these bounds, those unused for longest first. */
const MOST_NOTES = 20_000;
const MOST_MASK_BYTES = 32_000_000;
/** What a mask costs besides its contents, which bounds the number of small ones. */
const MASK_OVERHEAD = MOST_MASK_BYTES / MOST_NOTES;

export interface Teacher {
  table: Table;
  detected: Detected[];
  log: Log;
  /** Rows that stand for the table where an estimate will do. */
  sample: Uint32Array;
  notes: Cache<unknown>;
  masks: Cache<Uint8Array>;
}

/** One thing that the decisions teach: a row's score, given what it was. */
export type Revision = (row: number, score: number) => number;

interface Cache<Value> {
  /** In order of their last use. */
  kept: Map<string, Value>;
  room: number;
  sizeOf(value: Value): number;
}

export function createTeacher(table: Table, detected: Detected[], log: Log): Teacher {
  const sample = sampleIndices(createRandom(1), table.rowCount, SAMPLED_ROWS);
  const notes: Teacher['notes'] = { kept: new Map(), room: MOST_NOTES, sizeOf: () => 1 };
  const masks: Teacher['masks'] = {
    kept: new Map(),
    room: MOST_MASK_BYTES,
    sizeOf: ({ length }) => length + MASK_OVERHEAD,
  };
  return { table, detected, log, sample, notes, masks };
}

function recall<Value>(cache: Cache<Value>, key: string, work: () => Value): Value {
  const { kept, sizeOf } = cache;
  const value = kept.has(key) ? kept.get(key)! : work();
  if (!kept.delete(key)) cache.room -= sizeOf(value);
  kept.set(key, value);
  while (cache.room < 0) {
    const [[oldest, dropped]] = kept;
    kept.delete(oldest);
    cache.room += sizeOf(dropped);
  }
  return value;
}

/** `key` must name everything that `work` depends on, apart from the table and the detector's findings. */
export function cached<Value>(teacher: Teacher, key: string, work: () => Value): Value {
  return recall(teacher.notes, key, work) as Value;
}

/** By code: 1 for the values of `column` that pass the test named `id`. */
export function maskOf(
  teacher: Teacher,
  column: number,
  id: string,
  test: (text: string) => boolean,
): Uint8Array {
  return recall(teacher.masks, `${column} ${id}`, () => valueMask(teacher.table.columns[column], test));
}

/** Gives how many rows of the column hold a text. */
export function counterOf(teacher: Teacher, column: number): (text: string) => number {
  const { values, counts } = teacher.table.columns[column];
  const recurrent = cached(teacher, `counts ${column}`, () => {
    const found = new Map<string, number>();
    // In a column of nearly all different values, only those that recur are worth an index.
    const least = values.length > 20 * SAMPLED_ROWS ? 2 : 1;
    for (let code = 0; code < counts.length; code++) {
      if (counts[code] >= least) found.set(values[code], counts[code]);
    }
    return found;
  });
  return (text) => recurrent.get(text) ?? 0;
}

export interface KeyGroups extends DistinctRows {
  /** The rows of group `g` are `rows[starts[g]]` up to `rows[starts[g + 1]]`. */
  rows: Uint32Array;
  starts: Uint32Array;
}

/** The groups of rows that agree in the columns of `key`. */
export function keyGroups(teacher: Teacher, key: number[]): KeyGroups {
  return cached(teacher, `groups ${key}`, () => {
    const { columns, rowCount } = teacher.table;
    const distinct = distinctRows(
      key.map((column) => columns[column].codes),
      rowCount,
    );
    const everyRow = distinct.distinctOfRow.map((_, row) => row);
    const { sorted, starts } = sortByCode(everyRow, distinct.distinctOfRow, distinct.firstRows.length);
    return { ...distinct, rows: sorted, starts };
  });
}

export function membersOf({ rows, starts }: KeyGroups, group: number): Uint32Array {
  return rows.subarray(starts[group], starts[group + 1]);
}
