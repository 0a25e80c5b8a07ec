// Gathers the rows that share a key.
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';

/** The table with only the cells that can serve as evidence. Rows that are then equal count once. */
export interface CleanView extends DistinctRows {
  /** For each column and row, a value's code or -1. */
  codes: Int32Array[];
}

export interface Groups {
  /** Rows, one group after another. Groups of one, and rows without a whole key, are left out. */
  rows: Uint32Array;
  /** Where each group starts in `rows`, and then where the last one ends. */
  starts: Uint32Array;
}

/** Like `rows.filter(test)`, which V8 runs several times slower on typed arrays. */
export function rowsWhere(rows: Uint32Array, test: (row: number) => unknown): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (test(rows[at])) kept[count++] = rows[at];
  return kept.subarray(0, count);
}

export function countWhere(rows: Uint32Array, test: (row: number) => unknown): number {
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (test(rows[at])) count++;
  return count;
}

export function groupRows(codes: Int32Array[], key: number[], among: Uint32Array): Groups {
  const parts = key.map((column) => codes[column]);
  const ids = parts.length === 1 ? parts[0] : combine(parts);
  let highest = -1;
  for (let at = 0; at < among.length; at++) highest = Math.max(highest, ids[among[at]]);
  const sizes = new Uint32Array(highest + 1);
  for (let at = 0; at < among.length; at++) if (ids[among[at]] >= 0) sizes[ids[among[at]]]++;
  const starts = [0];
  const next = new Uint32Array(sizes.length);
  for (let id = 0; id < sizes.length; id++) {
    if (sizes[id] < 2) continue;
    next[id] = starts[starts.length - 1];
    starts.push(next[id] + sizes[id]);
  }
  const rows = new Uint32Array(starts[starts.length - 1]);
  for (let at = 0; at < among.length; at++) {
    const id = ids[among[at]];
    if (id >= 0 && sizes[id] > 1) rows[next[id]++] = among[at];
  }
  return { rows, starts: Uint32Array.from(starts) };
}

/** One code for each combination of the parts' codes, or -1 where any is. */
function combine(parts: Int32Array[]): Int32Array {
  const ids = new Int32Array(distinctRows(parts, parts[0].length).distinctOfRow.buffer);
  for (const part of parts) for (let row = 0; row < ids.length; row++) if (part[row] < 0) ids[row] = -1;
  return ids;
}
