// The layers that a model is written in. Each is plain tfjs; a recording turns it into fused kernels.
import * as tf from '@tensorflow/tfjs';

/** Added to a score to hide it from a softmax. Finite, since WGSL has no infinity. */
export const HIDDEN = -1e9;

/** `x` [..., in] by `weights` [in, out], plus `bias` [out]. */
export function dense(x: tf.Tensor, weights: tf.Tensor, bias?: tf.Tensor): tf.Tensor {
  const [inputs, outputs] = weights.shape;
  const product = tf.matMul(tf.reshape(x, [-1, inputs]), weights);
  return tf.reshape(bias ? tf.add(product, bias) : product, [...x.shape.slice(0, -1), outputs]);
}

/** `x` [..., heads · in] by `weights` [heads, in, out]: each head's part of `x` by that head's matrix. */
export function headDense(x: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  const [heads, inputs, outputs] = weights.shape;
  const byHead = tf.transpose(tf.reshape(x, [-1, heads, inputs]), [1, 0, 2]);
  const product = tf.transpose(tf.matMul(byHead, weights), [1, 0, 2]);
  return tf.reshape(product, [...x.shape.slice(0, -1), heads * outputs]);
}

export interface AttentionInputs {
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
  const [batch, tokens, width] = inputs.keys.shape;
  const heads = inputs.pairBias.shape[0];
  const byHead = (x: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(x, [batch, -1, heads, width / heads]), [0, 2, 1, 3]);
  const withNullColumn = (x: tf.Tensor): tf.Tensor =>
    tf.concat([x, tf.zeros([...x.shape.slice(0, -1), 1])], -1);

  const queries = byHead(broadcast(inputs.queries, [batch, tokens, width]));
  const keys = byHead(tf.concat([inputs.keys, broadcast(inputs.nullKey, [batch, 1, width])], 1));
  const keyBias = tf.reshape(tf.mul(tf.sub(1, inputs.keyMask), HIDDEN), [batch, 1, 1, tokens]);
  const scores = tf.mul(tf.matMul(queries, keys, false, true), Math.sqrt(heads / width));
  const weights = tf.softmax(
    tf.add(tf.add(scores, withNullColumn(inputs.pairBias)), withNullColumn(keyBias)),
  );
  return {
    output: tf.reshape(tf.transpose(tf.matMul(weights, keys), [0, 2, 1, 3]), [batch, tokens, width]),
    weights: tf.slice(weights, 0, [batch, heads, tokens, tokens]),
  };
}

/** -ln softmax(`logits` [..., classes]) at `labels` [...], which are int32. */
export function softmaxLoss(logits: tf.Tensor, labels: tf.Tensor): tf.Tensor {
  const classes = logits.shape[logits.rank - 1];
  return tf.customGrad((input, save) => {
    const x = input as tf.Tensor;
    const normaliser = tf.logSumExp(x, -1);
    (save as tf.GradSaveFunc)([x, normaliser, labels]);
    const rowStarts = tf.range(0, x.size, classes, 'int32');
    const chosen = tf.gather(tf.reshape(x, [-1]), tf.add(rowStarts, tf.reshape(labels, [-1])));
    return {
      value: tf.sub(normaliser, tf.reshape(chosen, labels.shape)),
      gradFunc: (dy, [x, normaliser, labels]) => {
        const probabilities = tf.exp(tf.sub(x, tf.expandDims(normaliser, -1)));
        const isLabel = tf.equal(tf.expandDims(labels, -1), tf.range(0, classes, 1, 'int32'));
        return tf.mul(tf.sub(probabilities, tf.cast(isLabel, 'float32')), tf.expandDims(dy, -1));
      },
    };
  })(logits);
}

/** Rows of `x` at fixed `positions`, with zeros for -1. Unlike `tf.gather`, it has a gradient everywhere. */
export function takeRows(x: tf.Tensor, positions: number[]): tf.Tensor {
  return tf.customGrad((input) => ({
    value: rowsOrZeros(input as tf.Tensor, positions),
    gradFunc: (dy) => tf.addN(inverses(positions, x.shape[0]).map((inverse) => rowsOrZeros(dy, inverse))),
  }))(x);
}

/** Like `tf.broadcastTo`, whose gradient takes one operation for every copy. */
export function broadcast(x: tf.Tensor, shape: number[]): tf.Tensor {
  return tf.add(x, tf.zeros(shape));
}

function rowsOrZeros(x: tf.Tensor, positions: number[]): tf.Tensor {
  const indices = Int32Array.from(positions, (position) => Math.max(position, 0));
  const rows = tf.gather(x, tf.tensor1d(indices, 'int32'));
  if (x.dtype !== 'float32') return rows;
  const present = Float32Array.from(positions, (position) => (position < 0 ? 0 : 1));
  return tf.mul(rows, tf.tensor(present, [positions.length, ...x.shape.slice(1).map(() => 1)]));
}

/** For each of `length` rows: where it was first taken to, then where it was taken a second time, and so on. */
function inverses(positions: number[], length: number): number[][] {
  const rounds = [new Array<number>(length).fill(-1)];
  const timesTaken = new Int32Array(length);
  positions.forEach((position, place) => {
    if (position < 0) return;
    (rounds[timesTaken[position]++] ??= new Array<number>(length).fill(-1))[position] = place;
  });
  return rounds;
}
