// The arrays that say which cells a batch holds. Training and scoring both fill them.
import * as tf from '@tensorflow/tfjs';
import type { Tensors, TensorSpec } from '../compute/device';
import { type Cells, WIDTH } from './cells';
import type { Design } from './design';

export type Batch = {
  /** [B C]: each cell's row in the constant `vectors` [slots, 100]. */
  slots: Int32Array;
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
    slots: { shape: [rows * columns], dtype: 'int32' },
    classes: { shape: [rows, 2 * columns], dtype: 'int32' },
    rarity: { shape: [rows, 2 * columns] },
    keyMask: { shape: [rows, columns] },
    judged: { shape: [rows, columns] },
  };
}

export function allocateBatch(rows: number, columns: number): Batch {
  return {
    slots: new Int32Array(rows * columns),
    classes: new Int32Array(rows * 2 * columns),
    rarity: new Float32Array(rows * 2 * columns),
    keyMask: new Float32Array(rows * columns),
    judged: new Float32Array(rows * columns),
  };
}

/** t_or [B, C, 100] */
export function embeddingsOf({ vectors, slots, keyMask }: Tensors): tf.Tensor {
  return tf.reshape(tf.gather(vectors, slots), [...keyMask.shape, WIDTH]);
}

/** Puts the cell in `slot` at `row` and `column`. One that is not shown to the rest of its row is still judged. */
export function putCell(
  design: Design,
  batch: Batch,
  row: number,
  column: number,
  cells: Cells,
  slot: number,
  isShown: boolean,
): void {
  const count = design.columns.length;
  const { valueRarity, shapeRarity } = design.columns[column];
  const at = 2 * row * count + column;
  batch.classes[at] = cells.classes[slot];
  batch.rarity[at] = valueRarity[cells.classes[slot]];
  batch.classes[at + count] = cells.shapes[slot];
  batch.rarity[at + count] = shapeRarity[cells.shapes[slot]];
  batch.slots[row * count + column] = slot;
  batch.keyMask[row * count + column] = Number(isShown);
  batch.judged[row * count + column] = 1 - cells.missing[slot];
}
