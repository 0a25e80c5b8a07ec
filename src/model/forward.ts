// The network run forward over rows as they stand: nothing is replaced, and only hidden cells are masked.
import * as tf from '@tensorflow/tfjs';
import { classScores } from '../compute/class-heads';
import type { ForwardSpec, Tensors } from '../compute/device';
import { batchSpec, embeddingsOf } from './batch';
import type { Design } from './design';
import { judgeCells } from './discriminator';
import { distances, generate, reconstruct } from './generator';

/** The network's numbers stopped being numbers, so nothing from this run can be used. */
export class DivergedError extends Error {
  override name = 'DivergedError';
}

export function requireFinite(values: ArrayLike<number>): void {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  if (!Number.isFinite(sum)) throw new DivergedError('The network gave a result that is not a number.');
}

/** Reduces on the device: what comes back is `ColumnScores`' four numbers a cell, and two summaries of the batch. */
export function scoringSpec(design: Design, rows: number): ForwardSpec {
  const count = design.columns.length;
  const outputs = (t: Tensors): Tensors => {
    const original = embeddingsOf(t);
    const { decoded, heads, attention } = generate(design, t, original, t.keyMask);
    const { surprise, best, bestProbability } = classScores(heads, t.classes); // [B, 2 C]
    const ofValues = (x: tf.Tensor): tf.Tensor => tf.slice(x, [0, 0], [rows, count]);
    const surprises = tf.add(ofValues(surprise), tf.slice(surprise, [0, count]));
    const misfit = design.config.discriminator
      ? tf.sigmoid(judgeCells(t, { surprise, bestProbability, rarity: t.rarity }))
      : 0;
    return {
      distance: tf.add(distances(original, reconstruct(t, decoded)), tf.mul(t.judged, surprises)), // [B, C]
      misfit: tf.mul(t.judged, misfit), // [B, C]
      best: ofValues(best), // [B, C]
      bestProbability: ofValues(bestProbability), // [B, C]
      attention: tf.mean(attention, 0), // [2, C, C]
      totalSurprise: tf.sum(tf.mul(t.judged, ofValues(surprise))),
    };
  };
  return { inputs: batchSpec(rows, count), outputs };
}
