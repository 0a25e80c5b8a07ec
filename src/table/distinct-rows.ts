// Finds the rows that repeat an earlier row, so that work is done once for each distinct row.
import { mixBits } from '../random';

export interface DistinctRows {
  /** The first of each set of equal rows, in row order. */
  firstRows: Uint32Array;
  /** For each row, its index in `firstRows`. */
  distinctOfRow: Uint32Array;
}

/** Two rows are alike when they have the same code in every one of `columns`. */
export function distinctRows(columns: ArrayLike<number>[], rowCount: number): DistinctRows {
  const hashes = new Uint32Array(rowCount);
  for (const codes of columns) {
    for (let row = 0; row < rowCount; row++) hashes[row] = mixBits(hashes[row] * 31 + codes[row] + 1);
  }
  const mask = 2 ** Math.ceil(Math.log2(2 * rowCount + 2)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const firstRows = new Uint32Array(rowCount);
  const distinctOfRow = new Uint32Array(rowCount);
  const alike = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((codes) => codes[a] === codes[b]);
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !alike(firstRows[slots[slot]], row)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) {
      firstRows[count] = row;
      slots[slot] = count++;
    }
    distinctOfRow[row] = slots[slot];
  }
  return { firstRows: firstRows.slice(0, count), distinctOfRow };
}
