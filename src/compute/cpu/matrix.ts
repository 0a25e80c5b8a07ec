// Loops over strided matrices in tfjs-wasm's heap. Each `| 0` spares V8 a check for overflow in an inner loop.

/** Counted in floats from the start of the heap. */
export interface Matrix {
  start: number;
  rowStep: number;
  columnStep: number;
}

/** c = scale · a · b, where a is m × k and b is k × n. */
export type Size = Record<'m' | 'k' | 'n' | 'scale', number>;

// A copy goes down this many columns at a time, so that a transposing one finds its source in the cache.
const BAND = 128;

export function copy(
  heap: Float32Array,
  from: Matrix,
  to: Matrix,
  rows: number,
  columns: number,
  scale = 1,
): void {
  const [readStep, writeStep] = [from.columnStep, to.columnStep];
  if (readStep === 1 && writeStep === 1 && scale === 1) {
    const isWhole = from.rowStep === columns && to.rowStep === columns;
    const [runs, length] = isWhole ? [1, rows * columns] : [rows, columns];
    for (let run = 0; run < runs; run++) {
      const start = from.start + run * from.rowStep;
      heap.copyWithin(to.start + run * to.rowStep, start, start + length);
    }
    return;
  }
  for (let band = 0; band < columns; band += BAND) {
    const length = Math.min(BAND, columns - band);
    for (let row = 0; row < rows; row++) {
      let read = (from.start + row * from.rowStep + band * readStep) | 0;
      let write = (to.start + row * to.rowStep + band * writeStep) | 0;
      for (let left = length; left > 0; left--) {
        heap[write] = heap[read] * scale;
        read = (read + readStep) | 0;
        write = (write + writeStep) | 0;
      }
    }
  }
}

/** Four rows by two columns at a time, in registers. At an edge the last row or column is repeated. */
export function multiply(
  heap: Float32Array,
  a: Matrix,
  b: Matrix,
  c: Matrix,
  { m, k, n, scale }: Size,
): void {
  const leftStep = a.columnStep;
  const rightStep = b.rowStep;
  for (let row0 = 0; row0 < m; row0 += 4) {
    const row1 = Math.min(row0 + 1, m - 1);
    const row2 = Math.min(row0 + 2, m - 1);
    const row3 = Math.min(row0 + 3, m - 1);
    const down1 = (row1 - row0) * a.rowStep;
    const down2 = (row2 - row0) * a.rowStep;
    const down3 = (row3 - row0) * a.rowStep;
    for (let column0 = 0; column0 < n; column0 += 2) {
      const column1 = Math.min(column0 + 1, n - 1);
      const across = (column1 - column0) * b.columnStep;
      let left = (a.start + row0 * a.rowStep) | 0;
      let right = (b.start + column0 * b.columnStep) | 0;
      // prettier-ignore
      let sum00 = 0, sum01 = 0, sum10 = 0, sum11 = 0, sum20 = 0, sum21 = 0, sum30 = 0, sum31 = 0;
      for (let term = 0; term < k; term++) {
        const b0 = heap[right];
        const b1 = heap[(right + across) | 0];
        const a0 = heap[left];
        const a1 = heap[(left + down1) | 0];
        const a2 = heap[(left + down2) | 0];
        const a3 = heap[(left + down3) | 0];
        sum00 += a0 * b0;
        sum01 += a0 * b1;
        sum10 += a1 * b0;
        sum11 += a1 * b1;
        sum20 += a2 * b0;
        sum21 += a2 * b1;
        sum30 += a3 * b0;
        sum31 += a3 * b1;
        left = (left + leftStep) | 0;
        right = (right + rightStep) | 0;
      }
      const first = c.start + column0 * c.columnStep;
      const second = c.start + column1 * c.columnStep;
      heap[first + row0 * c.rowStep] = sum00 * scale;
      heap[second + row0 * c.rowStep] = sum01 * scale;
      heap[first + row1 * c.rowStep] = sum10 * scale;
      heap[second + row1 * c.rowStep] = sum11 * scale;
      heap[first + row2 * c.rowStep] = sum20 * scale;
      heap[second + row2 * c.rowStep] = sum21 * scale;
      heap[first + row3 * c.rowStep] = sum30 * scale;
      heap[second + row3 * c.rowStep] = sum31 * scale;
    }
  }
}
