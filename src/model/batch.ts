// The arrays that say which cells a batch holds. Training and scoring both fill them.
import type { TensorSpec } from '../compute/device';
import type { Cells } from './cells';
import type { Design } from './design';

export type Batch = {
  /** [B, 2 C]: each cell's value class, then each cell's shape class. */
  classes: Int32Array;
  /** [B, 2 C]: see `ColumnDesign`. */
  rarity: Float32Array;
  /** [B, C]: 1 where the rest of the row may see the cell. */
  keyMask: Float32Array;
  /** [B, C]: 1 where the cell holds a value that the network judges. */
  judged: Float32Array;
};

export function batchSpec(rows: number, columns: number): Record<keyof Batch, TensorSpec> {
  return {
    classes: { shape: [rows, 2 * columns], dtype: 'int32' },
    rarity: { shape: [rows, 2 * columns] },
    keyMask: { shape: [rows, columns] },
    judged: { shape: [rows, columns] },
  };
}

export function allocateBatch(rows: number, columns: number): Batch {
  return {
    classes: new Int32Array(rows * 2 * columns),
    rarity: new Float32Array(rows * 2 * columns),
    keyMask: new Float32Array(rows * columns),
    judged: new Float32Array(rows * columns),
  };
}

/** Puts the cell in `slot` at `row` and `column`, in all but its embedding and its `keyMask`. */
export function putCell(
  design: Design,
  batch: Batch,
  row: number,
  column: number,
  cells: Cells,
  slot: number,
): void {
  const count = design.columns.length;
  const { valueRarity, shapeRarity } = design.columns[column];
  const at = 2 * row * count + column;
  batch.classes[at] = cells.classes[slot];
  batch.rarity[at] = valueRarity[cells.classes[slot]];
  batch.classes[at + count] = cells.shapes[slot];
  batch.rarity[at + count] = shapeRarity[cells.shapes[slot]];
  batch.judged[row * count + column] = 1 - cells.missing[slot];
}
