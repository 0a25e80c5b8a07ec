// A softmax over each segment of a row of logits, and its loss.
import * as tf from '@tensorflow/tfjs';

export const SEGMENT_SUMMARY = 'SegmentSummary';
export const SEGMENT_RESIDUALS = 'SegmentResiduals';

/** Segments cover a row, and do not overlap. */
export interface Segments {
  starts: number[];
  sizes: number[];
}

/** Each is [rows, segments]. The kernel gives them stacked, in this order. */
export interface Summary {
  /** -ln p of the target. */
  surprise: tf.Tensor;
  /** ln of the sum of the exponentials. */
  normaliser: tf.Tensor;
  /** The likeliest class other than class 0; the first of equals; 0, with probability 0, if there is no other. */
  best: tf.Tensor;
  bestProbability: tf.Tensor;
}

export const SUMMARY_PLANES = 4;

/** `logits` are [rows, classes] and `targets` [rows, segments]. Only `surprise` has a gradient. */
export function summarise(logits: tf.Tensor, targets: tf.Tensor, segments: Segments): Summary {
  const planesOf = (x: tf.Tensor): tf.Tensor[] => {
    const stacked: tf.Tensor = tf
      .engine()
      .runKernel(SEGMENT_SUMMARY, { logits: x, targets }, segments as never);
    return Array.from({ length: SUMMARY_PLANES }, (_, plane) =>
      tf.reshape(tf.slice(stacked, plane, 1), targets.shape),
    );
  };
  const surprise = tf.customGrad((x, save) => {
    const [value, normaliser] = planesOf(x as tf.Tensor);
    (save as tf.GradSaveFunc)([x as tf.Tensor, normaliser, targets]);
    return {
      value,
      gradFunc: (weights, [logits, normaliser, targets]) =>
        residuals({ logits, normaliser, targets, weights }, segments),
    };
  })(logits);
  // A recording merges this second call with the first.
  const [, normaliser, best, bestProbability] = planesOf(logits);
  return { surprise, normaliser, best: tf.cast(best, 'int32'), bestProbability };
}

/** [rows, classes]: each class's probability, less 1 at its segment's target, times its segment's weight. */
export function residuals(
  inputs: Record<'logits' | 'normaliser' | 'targets' | 'weights', tf.Tensor>,
  segments: Segments,
): tf.Tensor {
  return tf.engine().runKernel(SEGMENT_RESIDUALS, inputs, segments as never);
}
