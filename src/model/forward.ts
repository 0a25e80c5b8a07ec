// The network run forward over rows as they stand: nothing is replaced, and only hidden cells are masked.
import * as tf from '@tensorflow/tfjs';
import { classScores } from '../compute/class-heads';
import type { ForwardSpec, Tensors } from '../compute/device';
import { allocateBatch, type Batch, batchSpec, putCell } from './batch';
import { type Cells, vectorAt, WIDTH } from './cells';
import type { Design } from './design';
import { judgeCells } from './discriminator';
import { distances, generate, reconstruct } from './generator';

export type RowBatch = Batch & {
  /** [B, C, 100] */
  original: Float32Array;
};

/** The network's numbers stopped being numbers, so nothing from this run can be used. */
export class DivergedError extends Error {
  override name = 'DivergedError';
}

export function requireFinite(values: ArrayLike<number>): void {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  if (!Number.isFinite(sum)) throw new DivergedError('The network gave a result that is not a number.');
}

export function allocateRowBatch(design: Design, rows: number): RowBatch {
  const count = design.columns.length;
  return { ...allocateBatch(rows, count), original: new Float32Array(rows * count * WIDTH) };
}

/** A hidden cell is still judged, but the rest of its row does not see it. */
export function putRowCell(
  design: Design,
  batch: RowBatch,
  row: number,
  column: number,
  cells: Cells,
  slot: number,
  hidden: boolean,
): void {
  const at = row * design.columns.length + column;
  putCell(design, batch, row, column, cells, slot);
  batch.original.set(vectorAt(cells, slot), at * WIDTH);
  batch.keyMask[at] = hidden ? 0 : 1;
}

export function rowInputs(design: Design, rows: number): ForwardSpec['inputs'] {
  const count = design.columns.length;
  return { ...batchSpec(rows, count), original: { shape: [rows, count, WIDTH] } };
}

/** Reduces on the device: what comes back is a few numbers a cell, and the batch's mean attention. */
export function scoringSpec(design: Design, rows: number): ForwardSpec {
  const outputs = (t: Tensors): Tensors => {
    const { decoded, heads, attention } = generate(design, t, t.original, t.keyMask);
    const { surprise, best, bestProbability } = classScores(heads, t.classes); // [B, 2 C]
    const clues = { surprise, bestProbability, rarity: t.rarity };
    return {
      surprise,
      best,
      bestProbability,
      distance: distances(t.original, reconstruct(t, decoded)), // [B, C]
      ...(design.config.discriminator && { misfit: tf.sigmoid(judgeCells(t, clues)) }), // [B, C]
      attention: tf.mean(attention, 0), // [2, C, C]
    };
  };
  return { inputs: rowInputs(design, rows), outputs };
}
