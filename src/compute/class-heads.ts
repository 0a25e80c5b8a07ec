// Many softmax heads of different sizes, run as a few batched products.
import * as tf from '@tensorflow/tfjs';
import { HIDDEN, softmaxLoss, takeRows } from './operations';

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
  segments: Segment[];
}

/** Segments, by index, that are padded to one width. */
interface SizeClass {
  members: number[];
  width: number;
}

// Each size class adds about ten kernels to compile, and four leave little padding.
const SIZE_CLASSES = 4;
// The CPU's kernels work on four floats at a time.
const WIDTH_STEP = 4;

/**
 * All are [batch, segments], as `targets` is: -ln p of the target, the likeliest class other than class 0, and
 * its probability (0 where there is no other). A recording drops the work for those that go unused.
 */
export function classScores(
  heads: ClassHeads,
  targets: tf.Tensor,
): { surprise: tf.Tensor; best: tf.Tensor; bestProbability: tf.Tensor } {
  const sizeClasses = chooseSizeClasses(heads.segments);
  const order = sizeClasses.flatMap(({ members }) => members);
  const places = heads.segments.map((_, segment) => order.indexOf(segment));
  const inSegmentOrder = (parts: tf.Tensor[]): tf.Tensor => tf.transpose(takeRows(tf.concat(parts), places));

  const logits = logitsBySize(heads, sizeClasses);
  const labels = sizeClasses.map(({ members }) => takeRows(tf.transpose(targets), members));
  const named = logits.map((x) => tf.add(x, tf.pad(tf.tensor1d([HIDDEN]), [[0, x.shape[2]! - 1]])));
  const bestProbabilities = logits.map((x, part) =>
    tf.exp(tf.sub(tf.max(named[part], -1), tf.logSumExp(x, -1))),
  );
  return {
    surprise: inSegmentOrder(logits.map((x, part) => softmaxLoss(x, labels[part]))),
    best: inSegmentOrder(named.map((x) => tf.argMax(x, -1))),
    bestProbability: inSegmentOrder(bestProbabilities),
  };
}

/** [batch, classes]: every class's probability within its segment. Segments must cover the classes. */
export function classProbabilities(heads: ClassHeads): tf.Tensor {
  const sizeClasses = chooseSizeClasses(heads.segments);
  const batch = heads.hidden.shape[0];
  const byClass = logitsBySize(heads, sizeClasses).map((logits) =>
    tf.reshape(tf.transpose(tf.softmax(logits), [0, 2, 1]), [-1, batch]),
  );
  const places: number[] = [];
  sizeClasses
    .flatMap((sizeClass) => paddedClasses(heads.segments, sizeClass))
    .forEach((row, place) => row >= 0 && (places[row] = place));
  return tf.transpose(takeRows(tf.concat(byClass), places));
}

/** For each size class, [members, batch, width], with the padding hidden. */
function logitsBySize(
  { hidden, weights, bias, segments }: ClassHeads,
  sizeClasses: SizeClass[],
): tf.Tensor[] {
  const columns = sizeClasses.map(({ members }) => members.map((member) => segments[member].column));
  const rows = sizeClasses.map((sizeClass) => paddedClasses(segments, sizeClass));
  const takeEach = (x: tf.Tensor, lists: number[][]): tf.Tensor[] => {
    const taken = takeRows(x, lists.flat());
    const lengths = lists.map((list) => list.length);
    // tfjs has no gradient for a split into one part.
    return lists.length === 1 ? [taken] : tf.split(taken, lengths);
  };
  const inputs = takeEach(tf.transpose(hidden, [1, 0, 2]), columns);
  const matrices = takeEach(weights, rows);
  const biases = takeEach(bias, rows);

  return sizeClasses.map(({ members, width }, part) => {
    const matrix = tf.reshape(matrices[part], [members.length, width, -1]);
    const padding = tf.tensor1d(rows[part].map((row) => (row < 0 ? HIDDEN : 0)));
    const offsets = tf.reshape(tf.add(biases[part], padding), [members.length, 1, width]);
    return tf.add(tf.matMul(inputs[part], matrix, false, true), offsets);
  });
}

/** The weights' row for each place of a size class, or -1 for padding. */
function paddedClasses(segments: Segment[], { members, width }: SizeClass): number[] {
  return members.flatMap((member) => {
    const { start, size } = segments[member];
    return Array.from({ length: width }, (_, index) => (index < size ? start + index : -1));
  });
}

/** Starts with a class for each width, and keeps merging the two neighbours that add the least padding. */
function chooseSizeClasses(segments: Segment[]): SizeClass[] {
  const widths = segments.map(({ size }) => Math.ceil(size / WIDTH_STEP) * WIDTH_STEP);
  const sizeClasses = [...new Set(widths)]
    .sort((a, b) => a - b)
    .map((width) => ({ width, members: [...widths.keys()].filter((member) => widths[member] === width) }));
  while (sizeClasses.length > SIZE_CLASSES) {
    const costs = sizeClasses
      .slice(1)
      .map((wider, index) => (wider.width - sizeClasses[index].width) * sizeClasses[index].members.length);
    const cheapest = costs.indexOf(Math.min(...costs));
    const [narrower] = sizeClasses.splice(cheapest, 1);
    sizeClasses[cheapest].members.push(...narrower.members);
  }
  return sizeClasses;
}
