// The discriminator (section 3.5). It judges whole rows, as in the paper, and also single cells.
import * as tf from '@tensorflow/tfjs';
import type { Tensors } from '../compute/device';
import { dense } from '../compute/operations';
import { WIDTH } from './cells';

/** The TextCNN's filters read one, two or three neighbouring cells. */
export const WIDEST_FILTER = 3;
/** Three for each of a cell's two softmaxes: see `Clues`. */
export const CELL_CLUES = 6;

/** f in equation 5: a TextCNN over `rows` [B, C, 100], with max-over-time pooling. Gives [B, filters]. */
export function rowFeatures(p: Tensors, rows: tf.Tensor): tf.Tensor {
  const [batch, count] = rows.shape;
  // The convolution is written as one product, since tfjs-wasm has no gradient for filters.
  const padded = tf.concat([rows, tf.zeros([batch, WIDEST_FILTER - 1, WIDTH])], 1);
  const shifts = Array.from({ length: WIDEST_FILTER }, (_, shift) =>
    tf.slice(padded, [0, shift], [batch, count]),
  );
  const windows = tf.concat(shifts, 2); // [B, C, 300]
  const filters = tf.mul(p['discriminator.filters'], filterReach(p['discriminator.filters'].shape));
  return tf.relu(tf.add(tf.max(dense(windows, filters), 1), p['discriminator.filters.bias']));
}

/** [300, filters]: 1 over the cells that each filter reads. The filters take the three widths in turn. */
function filterReach([inputs, filters]: number[]): tf.Tensor {
  const reads = (input: number, filter: number): boolean => input < WIDTH * (1 + (filter % WIDEST_FILTER));
  const reach = new Float32Array(inputs * filters).map((_, at) => Number(reads(at / filters, at % filters)));
  return tf.tensor(reach, [inputs, filters]);
}

/** [B, 1]: the log-odds that a row is a reconstruction. */
export function judgeRows(p: Tensors, features: tf.Tensor): tf.Tensor {
  return dense(features, p['discriminator.row']);
}

/** Each is [B, 2 C]: values first, and then shapes. */
export interface Clues {
  /** -ln p of the class that the cell holds: given its row, and given only its column. */
  surprise: tf.Tensor;
  rarity: tf.Tensor;
  /** How sure the generator is of its own choice. */
  bestProbability: tf.Tensor;
}

/**
 * [B, C]: the log-odds that a cell was replaced. The same surprise means much in a column that its row fixes, and
 * little in a free one; trained on replacements in this table, the discriminator learns which is which.
 */
export function judgeCells(p: Tensors, { surprise, rarity, bestProbability }: Clues): tf.Tensor {
  const [batch, count] = [surprise.shape[0], surprise.shape[1]! / 2];
  // Surprises run to about 12; this brings them near a probability's range.
  const joined = tf.concat([tf.mul(tf.concat([surprise, rarity], 1), 0.25), bestProbability], 1);
  const clues = tf.transpose(tf.reshape(joined, [batch, CELL_CLUES, count]), [0, 2, 1]); // [B, C, 6]
  const features = tf.relu(tf.add(dense(clues, p['discriminator.clues']), p['discriminator.columns.bias']));
  const logOdds = tf.reshape(dense(features, p['discriminator.cell']), [batch, count]);
  return tf.add(logOdds, p['discriminator.cell.bias']);
}
