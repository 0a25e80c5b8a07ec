// Many softmax heads of different sizes, with no padding.
import * as tf from '@tensorflow/tfjs';
import { alike, blockProduct } from './fused/block-product';
import { residuals, summarise, type Segments, type Summary } from './fused/segment-softmax';

/** One softmax: it reads token `column`, and its classes are rows `start` to `start + size` of the weights. */
export interface Segment {
  column: number;
  start: number;
  size: number;
}

export interface ClassHeads {
  /** [batch, tokens, width] */
  hidden: tf.Tensor;
  /** [classes, width] */
  weights: tf.Tensor;
  /** [classes] */
  bias: tf.Tensor;
  /** In any order. Each token's classes lie together in the weights, after those of the token before. */
  segments: Segment[];
}

/** `targets` are int32 [batch, segments]. */
export function classScores(heads: ClassHeads, targets: tf.Tensor): Summary {
  return summarise(logitsOf(heads), targets, layoutOf(heads));
}

/** [batch, classes]: every class's probability within its segment. */
export function classProbabilities(heads: ClassHeads): tf.Tensor {
  const shape = [heads.hidden.shape[0], heads.segments.length];
  const logits = logitsOf(heads);
  const { normaliser } = summarise(logits, tf.zeros(shape, 'int32'), layoutOf(heads));
  const noTargets = tf.fill(shape, -1, 'int32');
  return residuals({ logits, normaliser, targets: noTargets, weights: tf.ones(shape) }, layoutOf(heads));
}

function layoutOf({ segments }: ClassHeads): Segments {
  return { starts: segments.map(({ start }) => start), sizes: segments.map(({ size }) => size) };
}

/** [batch, classes], by one product for each token. */
function logitsOf({ hidden, weights, bias, segments }: ClassHeads): tf.Tensor {
  const [batch, tokens, width] = hidden.shape;
  const classes = weights.shape[0];
  const counts = new Array<number>(tokens).fill(0);
  for (const { column, size } of segments) counts[column] += size;
  let end = 0;
  const starts = counts.map((count) => (end += count) - count);
  if (
    segments.some(({ column, start }) => start < starts[column] || start >= starts[column] + counts[column])
  ) {
    throw new Error("Each token's classes must lie together, in the order of the tokens");
  }

  const product = blockProduct(hidden, weights, {
    a: {
      shape: hidden.shape,
      starts: counts.map((_, token) => token * width),
      rowStep: tokens * width,
      columnStep: 1,
    },
    b: { shape: weights.shape, starts: starts.map((start) => start * width), rowStep: 1, columnStep: width },
    c: { shape: [batch, classes], starts, rowStep: classes, columnStep: 1 },
    ...alike(tokens, batch, width, 0),
    n: counts,
    scale: 1,
  });
  return tf.add(product, bias);
}
