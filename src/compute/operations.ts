// The layers that a model is written in. `testing/plain-operations.ts` says the same in stock tfjs operations.
import * as tf from '@tensorflow/tfjs';
import { alike, blockProduct, gradientOfRight, transposed } from './fused/block-product';
import type { BlockProduct, Blocks } from './fused/block-product';

/** Added to a score to hide it from a softmax. Finite, since WGSL has no infinity. */
export const HIDDEN = -1e9;

/** `x` [..., in] by `weights` [in, out], plus `bias` [out]. */
export function dense(x: tf.Tensor, weights: tf.Tensor, bias?: tf.Tensor): tf.Tensor {
  const [inputs, outputs] = weights.shape;
  const rows = tf.reshape(x, [-1, inputs]);
  // tfjs's own gradient multiplies transposed operands, which is slow on wasm and needs atomics on WebGPU.
  const multiply = tf.customGrad((left, right, save) => {
    (save as tf.GradSaveFunc)([left, right] as tf.Tensor[]);
    return {
      value: tf.matMul(left as tf.Tensor, right as tf.Tensor),
      gradFunc: (dy, [rows, weights]) => [
        tf.matMul(dy, tf.transpose(weights)),
        blockProduct(rows, dy, gradientOfRight(productByHead(rows.shape[0], weights.shape))),
      ],
    };
  });
  const product = multiply(rows, weights);
  return tf.reshape(bias ? tf.add(product, bias) : product, [...x.shape.slice(0, -1), outputs]);
}

/** `x` [..., heads · in] by `weights` [heads, in, out]: each head's part of `x` by that head's matrix. */
export function headDense(x: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  const rows = x.size / x.shape[x.rank - 1];
  return tf.reshape(blockProduct(x, weights, productByHead(rows, weights.shape)), [
    ...x.shape.slice(0, -1),
    -1,
  ]);
}

function productByHead(rows: number, shape: number[]): BlockProduct {
  const [heads, inputs, outputs] = [1, ...shape].slice(-3);
  const starts = Array.from({ length: heads }, (_, head) => head * inputs * outputs);
  return {
    a: byHead([rows, heads * inputs], heads),
    b: { shape, starts, rowStep: outputs, columnStep: 1 },
    c: byHead([rows, heads * outputs], heads),
    ...alike(heads, rows, inputs, outputs),
    scale: 1,
  };
}

/** For [..., rows, width]: a block for each head of each leading item. */
function byHead(shape: number[], heads: number): Blocks {
  const [rows, width] = shape.slice(-2);
  const count = (heads * tf.util.sizeFromShape(shape)) / (rows * width);
  const startOf = (block: number): number =>
    Math.floor(block / heads) * rows * width + ((block % heads) * width) / heads;
  return {
    shape,
    starts: Array.from({ length: count }, (_, block) => startOf(block)),
    rowStep: width,
    columnStep: 1,
  };
}

interface AttentionInputs {
  /** [batch, tokens, width], or [tokens, width] where every row asks the same. */
  queries: tf.Tensor;
  /** [batch, tokens, width]. They are the values too. */
  keys: tf.Tensor;
  /** [width]: one more key, which every query sees. */
  nullKey: tf.Tensor;
  /** [heads, tokens, tokens], added to the scores. `HIDDEN` masks a pair. */
  pairBias: tf.Tensor;
  /** [batch, tokens]: 0 hides a key from its whole row. */
  keyMask: tf.Tensor;
}

/** Gives `output` [batch, tokens, width], and `weights` [batch, heads, tokens, tokens] without the null key's. */
export function attention(inputs: AttentionInputs): { output: tf.Tensor; weights: tf.Tensor } {
  const { queries, nullKey, pairBias, keyMask } = inputs;
  const [batch, tokens, width] = inputs.keys.shape;
  const heads = pairBias.shape[0];
  const [seen, depth] = [tokens + 1, width / heads];
  const keys = tf.concat([inputs.keys, tf.add(nullKey, tf.zeros([batch, 1, width]))], 1);

  // Scores are [heads, tokens, batch, seen], so that shared queries meet all the keys in one product for each head.
  const groups = queries.rank === 2 ? 1 : batch;
  const scoresBy = (count: number): Blocks => ({
    shape: [heads, tokens, batch, seen],
    starts: Array.from(
      { length: count * heads },
      (_, block) => ((block % heads) * tokens * batch + Math.floor(block / heads)) * seen,
    ),
    rowStep: batch * seen,
    columnStep: 1,
  });
  const scores = blockProduct(queries, keys, {
    a: byHead(queries.shape, heads),
    b: transposed(byHead([groups, (batch * seen) / groups, width], heads)),
    c: scoresBy(groups),
    ...alike(groups * heads, tokens, depth, (batch * seen) / groups),
    scale: depth ** -0.5,
  });

  const withNull = (x: tf.Tensor): tf.Tensor => tf.concat([x, tf.zeros([...x.shape.slice(0, -1), 1])], -1);
  const keyBias = withNull(tf.mul(tf.sub(1, keyMask), HIDDEN));
  const weights = tf.softmax(tf.add(scores, tf.add(tf.expandDims(withNull(pairBias), 2), keyBias)));
  const output = blockProduct(weights, keys, {
    a: scoresBy(batch),
    b: byHead(keys.shape, heads),
    c: byHead(inputs.keys.shape, heads),
    ...alike(batch * heads, tokens, seen, depth),
    scale: 1,
  });
  const byRow = tf.transpose(tf.reshape(weights, [heads * tokens, batch, seen]), [1, 0, 2]);
  return {
    output,
    weights: tf.reshape(tf.slice(byRow, [0, 0, 0], [-1, -1, tokens]), [batch, heads, tokens, tokens]),
  };
}
