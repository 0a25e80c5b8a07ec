// The layers in stock tfjs operations with stock gradients: what the fused kernels are tested against.
import * as tf from '@tensorflow/tfjs';
import type * as heads from '../class-heads';
import type * as operations from '../operations';
import { HIDDEN } from '../operations';

export const dense: typeof operations.dense = (x, weights, bias) => {
  const product = tf.matMul(tf.reshape(x, [-1, weights.shape[0]]), weights);
  return tf.reshape(tf.add(product, bias ?? 0), [...x.shape.slice(0, -1), -1]);
};

export const headDense: typeof operations.headDense = (x, weights) => {
  const matrices = tf.unstack(weights);
  const parts = tf.split(x, matrices.length, -1).map((part, head) => dense(part, matrices[head]));
  return tf.concat(parts, -1);
};

export const attention: typeof operations.attention = ({ queries, keys, nullKey, pairBias, keyMask }) => {
  const [batch, tokens, width] = keys.shape;
  const count = pairBias.shape[0];
  const byHead = (x: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(x, [batch, -1, count, width / count]), [0, 2, 1, 3]);
  const seen = byHead(tf.concat([keys, tf.add(nullKey, tf.zeros([batch, 1, width]))], 1));
  const scores = tf.matMul(byHead(tf.add(queries, tf.zeros(keys.shape))), seen, false, true);
  const bias = tf.add(pairBias, tf.reshape(tf.mul(tf.sub(1, keyMask), HIDDEN), [batch, 1, 1, tokens]));
  const withNull = tf.concat([bias, tf.zeros([batch, count, tokens, 1])], -1);
  const weights = tf.softmax(tf.add(tf.div(scores, Math.sqrt(width / count)), withNull));
  return {
    output: tf.reshape(tf.transpose(tf.matMul(weights, seen), [0, 2, 1, 3]), keys.shape),
    weights: tf.slice(weights, [0, 0, 0, 0], [-1, -1, -1, tokens]),
  };
};

function logitsOf(
  { hidden, weights, bias }: heads.ClassHeads,
  { column, start, size }: heads.Segment,
): tf.Tensor {
  const matrix = tf.transpose(tf.slice(weights, start, size));
  return dense(tf.unstack(hidden, 1)[column], matrix, tf.slice(bias, start, size));
}

export const classScores: typeof heads.classScores = (given, targets) => {
  const summaries = given.segments.map((segment, index) => {
    const logits = logitsOf(given, segment);
    const classes = tf.range(0, segment.size, 1, 'int32');
    const isTarget = tf.cast(tf.equal(tf.slice(targets, [0, index], [-1, 1]), classes), 'float32');
    const named = tf.add(logits, tf.mul(tf.cast(tf.equal(classes, 0), 'float32'), HIDDEN));
    const normaliser = tf.logSumExp(logits, 1);
    const surprise = tf.sub(normaliser, tf.sum(tf.mul(logits, isTarget), 1));
    return [surprise, normaliser, tf.argMax(named, 1), tf.exp(tf.sub(tf.max(named, 1), normaliser))];
  });
  const [surprise, normaliser, best, bestProbability] = summaries[0].map((_, plane) =>
    tf.stack(
      summaries.map((summary) => summary[plane]),
      1,
    ),
  );
  return { surprise, normaliser, best, bestProbability };
};

export const classProbabilities: typeof heads.classProbabilities = (given) => {
  const inOrder = given.segments.toSorted((a, b) => a.start - b.start);
  return tf.concat(
    inOrder.map((segment) => tf.softmax(logitsOf(given, segment))),
    1,
  );
};
