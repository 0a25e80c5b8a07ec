// Gathers the rows that share a key.
import { distinctRows, type DistinctRows } from '../../table/distinct-rows';

/** The table with only the cells that can serve as evidence. Rows that are then equal are one witness. */
export interface Witnesses extends DistinctRows {
  /** For each column and row, a value's code or -1. */
  codes: Int32Array[];
}

export interface Groups {
  /** Rows, one group after another. Groups of one, and rows without a whole key, are left out. */
  rows: Uint32Array;
  /** Where each group starts in `rows`, and then where the last one ends. */
  starts: Uint32Array;
}

export function groupRows(codes: Int32Array[], key: number[], among: Uint32Array): Groups {
  const keyed = among.filter((row) => key.every((column) => codes[column][row] >= 0));
  const parts = key.map((column) => keyed.map((row) => codes[column][row]));
  const { firstRows, kindOfRow } = distinctRows(parts, keyed.length);
  const sizes = new Uint32Array(firstRows.length);
  for (let at = 0; at < keyed.length; at++) sizes[kindOfRow[at]]++;
  const starts = [0];
  const next = new Int32Array(sizes.length).fill(-1);
  sizes.forEach((size, group) => {
    if (size < 2) return;
    next[group] = starts[starts.length - 1];
    starts.push(next[group] + size);
  });
  const rows = new Uint32Array(starts[starts.length - 1]);
  for (let at = 0; at < keyed.length; at++)
    if (next[kindOfRow[at]] >= 0) rows[next[kindOfRow[at]]++] = keyed[at];
  return { rows, starts: Uint32Array.from(starts) };
}
