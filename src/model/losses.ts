// One training step: what it is given, and the generator's and the discriminator's losses (equations 5 to 7).
import * as tf from '@tensorflow/tfjs';
import { classScores } from '../compute/class-heads';
import type { ParameterGroup, StepSpec, Tensors } from '../compute/device';
import { batchSpec } from './batch';
import { WIDTH } from './cells';
import type { Design } from './design';
import { judgeCells, judgeRows, rowFeatures } from './discriminator';
import { distances, generate } from './generator';

/** The TextCNN sees only this many rows of a batch. On all of them it would double the cost of a step. */
const ADVERSARIAL_ROWS = 8;

/** The step reads its embeddings from the constant `vectors` [slots, 100]. Its inputs are a `TrainingBatch`. */
export function stepSpec(design: Design, parameterNames: string[], rows: number): StepSpec {
  const count = design.columns.length;
  const group = (isDiscriminator: boolean): ParameterGroup => {
    const parameters = parameterNames.filter((name) => name.startsWith('discriminator.') === isDiscriminator);
    const undecayed = parameters.filter((name) => name.endsWith('.bias'));
    return { parameters, undecayed, weightDecay: design.config.weightDecay, beta2: 0.99 };
  };
  return {
    inputs: {
      slots: { shape: [rows * count], dtype: 'int32' },
      replaced: { shape: [rows, count] },
      ...batchSpec(rows, count),
    },
    groups: { generator: group(false), ...(design.config.discriminator && { discriminator: group(true) }) },
    losses: (tensors) => losses(design, tensors),
  };
}

function losses(design: Design, t: Tensors): Record<string, tf.Scalar> {
  const { config } = design;
  const [rows, count] = t.keyMask.shape;
  const original = tf.reshape(tf.gather(t.vectors, t.slots), [rows, count, WIDTH]); // x
  const { reconstructed, heads } = generate(design, t, original, t.keyMask); // G(x)
  const { surprise } = classScores(heads, t.classes); // [B, 2 C]

  const isTarget = tf.sub(t.judged, t.replaced); // [B, C]
  const surprises = tf.sum(tf.reshape(surprise, [rows, 2, count]), 1);
  const reconstruction = distances(original, reconstructed); // L_rec, equation 6
  const perCell = tf.add(surprises, tf.mul(reconstruction, config.reconstructionWeight));
  const rebuilding = tf.mean<tf.Scalar>(tf.mul(perCell, isTarget));
  if (!config.discriminator) return { generator: rebuilding };

  const featuresOf = (x: tf.Tensor): tf.Tensor =>
    rowFeatures(t, tf.slice(x, 0, Math.min(rows, ADVERSARIAL_ROWS)));
  const real = featuresOf(original);
  const fake = featuresOf(reconstructed);
  const adversarial = tf.mean(tf.square(tf.mean(tf.sub(real, fake), 0))); // L_adv, equation 5
  const rowLoss = tf.mean(tf.add(crossEntropy(judgeRows(t, real), 0), crossEntropy(judgeRows(t, fake), 1)));

  const misfit = judgeCells(t, { original, reconstructed, surprise, rarity: t.rarity, judged: t.judged });
  const cellLoss = tf.mean(tf.mul(crossEntropy(misfit, t.replaced), t.judged));
  return {
    generator: tf.add(rebuilding, tf.mul(adversarial, config.adversarialWeight)), // Equation 7
    discriminator: tf.add(rowLoss, cellLoss),
  };
}

function crossEntropy(logOdds: tf.Tensor, label: tf.Tensor | number): tf.Tensor {
  return tf.sub(tf.softplus(logOdds), tf.mul(logOdds, label));
}
