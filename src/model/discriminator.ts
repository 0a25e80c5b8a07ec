// The discriminator (section 3.5). It judges whole rows, as in the paper, and also single cells.
import * as tf from '@tensorflow/tfjs';
import type { Tensors } from '../compute/device';
import { dense } from '../compute/operations';

/** How many neighbouring cells each bank of the TextCNN's filters reads. */
export const FILTER_WIDTHS = [2, 3];
/** The surprise and the rarity of a cell's class, and of its shape. */
export const CELL_CLUES = 4;

/** f in equation 5: a TextCNN over `rows` [B, C, 100], with max-over-time pooling. Gives [B, features]. */
export function rowFeatures(p: Tensors, rows: tf.Tensor): tf.Tensor {
  const [batch, count, width] = rows.shape;
  const padded = tf.concat([rows, tf.zeros([batch, Math.max(...FILTER_WIDTHS) - 1, width])], 1);
  const banks = FILTER_WIDTHS.map((filterWidth) => {
    // A convolution written as a product, since tfjs-wasm has no gradient for filters.
    const shifts = Array.from({ length: filterWidth }, (_, shift) =>
      tf.slice(padded, [0, shift], [batch, count]),
    );
    const name = `discriminator.filters${filterWidth}`;
    return tf.max(dense(tf.concat(shifts, 2), p[name], p[`${name}.bias`]), 1);
  });
  return tf.relu(tf.concat(banks, 1));
}

/** [B, 1]: the log-odds that a row is a reconstruction. */
export function judgeRows(p: Tensors, features: tf.Tensor): tf.Tensor {
  return dense(features, p['discriminator.row']);
}

export interface Comparison {
  /** [B, C, 100] */
  original: tf.Tensor;
  reconstructed: tf.Tensor;
  /** [B, 2 C]: of the classes that the cells hold, values first and then shapes. */
  surprise: tf.Tensor;
  rarity: tf.Tensor;
  /** [B, C]: 1 for a cell that may take the blame for its row. */
  judged: tf.Tensor;
}

/**
 * [B, C]: the log-odds that a cell was replaced. Filters of width 1 compare each cell with its reconstruction.
 * One wrong cell makes its neighbours surprising too, so each is then weighed against the pooled row.
 */
export function judgeCells(
  p: Tensors,
  { original, reconstructed, surprise, rarity, judged }: Comparison,
): tf.Tensor {
  const [batch, count] = original.shape;
  // Surprises run to about 12; this brings them near the other inputs.
  const scaled = tf.mul(tf.concat([surprise, rarity], 1), 0.25);
  const clues = tf.transpose(tf.reshape(scaled, [batch, CELL_CLUES, count]), [0, 2, 1]); // [B, C, 4]
  const agreement = dense(tf.mul(original, reconstructed), p['discriminator.agreement']);
  const sums = tf.add(
    tf.add(agreement, dense(clues, p['discriminator.clues'])),
    p['discriminator.columns.bias'],
  );
  const features = tf.relu(sums); // [B, C, filters]
  const pooled = tf.max(tf.mul(features, tf.expandDims(judged, -1)), 1, true); // [B, 1, filters]
  const weighed = tf.relu(
    tf.add(dense(features, p['discriminator.own']), dense(pooled, p['discriminator.others'])),
  );
  return tf.add(
    tf.reshape(dense(weighed, p['discriminator.cell']), [batch, count]),
    p['discriminator.cell.bias'],
  );
}
