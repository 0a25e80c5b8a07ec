// The encoder and the decoder (sections 3.3 and 3.4), which together are the GAN's generator.
// B is the rows of a batch, C the columns, and 100 is two heads of 50: characters, then words.
import * as tf from '@tensorflow/tfjs';
import type { ClassHeads } from '../compute/class-heads';
import type { Tensors } from '../compute/device';
import { attention, dense, headDense, HIDDEN } from '../compute/operations';
import { type Design, segmentsOf } from './design';

/** Adam moves a parameter by about the rate each step, and a pair's score must move by several units in a short run. */
const PAIR_GAIN = 8;
/** A product of two learned matrices grows fast. Unscaled, it saturates the softmax before the right keys are found. */
const QUERY_GAIN = 0.2;

interface Decoded {
  /** [B, C, 100] */
  decoded: tf.Tensor;
  /** [B, 2, C, C]: the mean of the encoder's weights and the decoder's. */
  attention: tf.Tensor;
}

interface Generated extends Decoded {
  /** What t_rs, the softmax over candidates, is computed from. */
  heads: ClassHeads;
}

/** Rebuilds each cell of `original`, t_or [B, C, 100], from those others of its row that `keyMask` [B, C] shows. */
export function generate(design: Design, p: Tensors, original: tf.Tensor, keyMask: tf.Tensor): Generated {
  const mix = design.config.mixer === 'dense' ? mixDensely : mixByAttention;
  const { decoded, attention } = mix(design, p, original, keyMask);
  return {
    decoded,
    heads: {
      hidden: dense(decoded, p.narrow), // [B, C, headWidth]
      weights: p.softmax,
      bias: p['softmax.bias'],
      segments: segmentsOf(design),
    },
    attention,
  };
}

function mixByAttention(design: Design, p: Tensors, original: tf.Tensor, keyMask: tf.Tensor): Decoded {
  // Keys are always the row's own embeddings. A latent vector has seen other cells, and would leak them back.
  const attend = (layer: string, queries: tf.Tensor, mask: tf.Tensor): ReturnType<typeof attention> =>
    attention({
      queries: headDense(queries, tf.mul(p[`${layer}.query`], QUERY_GAIN)),
      keys: headDense(original, p[`${layer}.key`]), // V = K
      nullKey: p[`${layer}.null`],
      pairBias: tf.add(tf.mul(p[`${layer}.pairs`], PAIR_GAIN), mask), // [2, C, C]
      keyMask,
    });

  // EN_t, equations 1 and 2. A cell asks with its column's embedding alone, so it knows nothing of its own text.
  const asking = design.config.seesItself ? tf.add(original, p.columns) : p.columns;
  const encoder = attend('encoder', asking, pairMask(design));
  const latent = tf.add(encoder.output, asking); // t_lr [B, C, 100]

  // Equations 3 and 4: cross-attention from the latent vectors, under the visibility matrix.
  const decoder = attend('decoder', latent, pairMask(design, design.visibility));
  return {
    decoded: tf.add(latent, decoder.output),
    attention: tf.mul(tf.add(encoder.weights, decoder.weights), 0.5),
  };
}

/** [2, C, C]. Hides each cell from itself, and from the character head the columns that `visibility` hides. */
function pairMask({ columns, config }: Design, visibility?: Float32Array): tf.Tensor {
  const count = columns.length;
  const mask = new Float32Array(2 * count * count);
  for (let pair = 0; pair < count * count; pair++) {
    const isOwn = pair % (count + 1) === 0 && !config.seesItself;
    if (isOwn || visibility?.[pair] === 0) mask[pair] = HIDDEN;
    if (isOwn) mask[count * count + pair] = HIDDEN;
  }
  return tf.tensor(mask, [2, count, count]);
}

/** The vanilla-AEGAN of section 4.4: a dense layer over the row, less the cell's own part, and then another. */
function mixDensely(design: Design, p: Tensors, original: tf.Tensor, keyMask: tf.Tensor): Decoded {
  const [rows, count] = original.shape;
  const shown = tf.reshape(tf.mul(original, tf.expandDims(keyMask, -1)), [rows, -1]);
  const parts = tf.reshape(headDense(shown, p['encoder.weights']), original.shape); // [B, C, 100]
  const whole = tf.sum(parts, 1, true);
  const sums = tf.sub(whole, tf.mul(parts, design.config.seesItself ? 0 : 1));
  const latent = tf.relu(tf.add(tf.mul(sums, count ** -0.5), p.columns));
  return { decoded: dense(latent, p['decoder.weights']), attention: tf.zeros([rows, 2, count, count]) };
}

/** t_rr [B, C, 100] */
export function reconstruct(p: Tensors, decoded: tf.Tensor): tf.Tensor {
  return headDense(decoded, p.reconstruction);
}

/** [B, C]: the mean L1 distance of equation 6, for each cell. */
export function distances(original: tf.Tensor, reconstructed: tf.Tensor): tf.Tensor {
  return tf.mean(tf.abs(tf.sub(reconstructed, original)), -1);
}
