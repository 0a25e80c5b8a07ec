import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { createRandom } from '../random';
import { classProbabilities, classScores } from './class-heads';
import { openDevice } from './open-device';
import { attention, dense, headDense, HIDDEN, softmaxLoss, takeRows } from './operations';
import { disagreements, randomTensor } from './testing/compare';
import { createEagerStore } from './testing/eager';
import { gpuForTests } from './testing/software-gpu';
import { createWorkspace } from './workspace';

const gpu = await gpuForTests();

const integers = (shape, limit) =>
  tf.tensor(
    Array.from({ length: tf.util.sizeFromShape(shape) }, (_, at) => (at * 7 + 3) % limit),
    shape,
    'int32',
  );
const SIZES = [1, 9, 3, 40, 17, 22, 5];
const heads = (hidden, weights, bias) => ({
  hidden,
  weights,
  bias,
  segments: SIZES.map((size, at) => ({
    column: at % 3,
    size,
    start: SIZES.slice(0, at).reduce((a, b) => a + b, 0),
  })),
});
const attend = (queries, keys, nullKey, pairs) => {
  const pairBias = tf.add(pairs, tf.mul(tf.eye(5), HIDDEN));
  const keyMask = tf.cast(tf.greater(integers([3, 5], 4), 0), 'float32');
  return Object.values(attention({ queries, keys, nullKey, pairBias, keyMask }));
};

// Sizes are awkward on purpose: they end part-way through a vector, a tile, a slab and a workgroup.
const DIFFERENTIABLE = {
  'arithmetic with broadcasts': [
    [
      [5, 1, 7],
      [3, 1],
    ],
    (a, b) => [
      tf.add(a, b),
      tf.sub(b, a),
      tf.mul(a, b),
      tf.div(a, tf.add(tf.abs(b), 1)),
      tf.squaredDifference(a, 2),
    ],
  ],
  activations: [
    [[301]],
    (x) => [
      tf.relu(x),
      tf.leakyRelu(x, 0.1),
      tf.tanh(x),
      tf.sigmoid(x),
      tf.softplus(x),
      tf.clipByValue(x, -0.5, 1),
      tf.neg(x),
    ],
  ],
  'exp, log and roots': [
    [[301]],
    (x) => [tf.exp(x), tf.log(tf.square(x)), tf.log1p(tf.abs(x)), tf.sqrt(tf.abs(x))],
  ],
  choices: [
    [
      [9, 5],
      [9, 5],
    ],
    (a, b) => [
      tf.maximum(a, b),
      tf.minimum(a, b),
      tf.where(tf.greater(integers([9, 5], 3), 0), a, tf.mul(b, 2)),
    ],
  ],
  'transposes that strides cannot follow': [
    [[4, 3, 5]],
    (x) => [tf.exp(tf.transpose(tf.reshape(tf.transpose(x, [2, 0, 1]), [6, 10])))],
  ],
  'slices, joins and padding': [
    [
      [6, 7],
      [6, 2],
    ],
    (a, b) => [
      tf.concat([b, tf.slice(a, [0, 2], [6, 3]), b], 1),
      tf.pad(
        a,
        [
          [1, 0],
          [2, 3],
        ],
        4,
      ),
      tf.stack(tf.unstack(a, 1).reverse()),
      tf.tile(b, [2, 3]),
    ],
  ],
  'sums along any axes': [
    [[6, 35, 3]],
    (x) => [tf.sum(x, 0), tf.mean(x, 1), tf.sum(x, 2), tf.sum(x, [0, 2]), tf.mean(x)],
  ],
  'long sums': [[[1030, 21]], (x) => [tf.mean(x, 0), tf.mean(tf.square(x))]],
  maxima: [[[7, 19, 6]], (x) => [tf.max(tf.add(tf.mul(x, 1.1), -9), 1), tf.max(x, -1)]],
  softmax: [[[11, 131]], (x) => [tf.softmax(tf.mul(x, 30)), tf.logSumExp(x, 1)]],
  'a softmax loss': [[[3, 5, 13]], (x) => [softmaxLoss(x, integers([3, 5], 13))]],
  'rows taken twice or never': [[[5, 6]], (x) => [takeRows(x, [3, -1, 0, 3, 3, 1])]],
  'a dense layer': [[[3, 13, 37], [37, 35], [35]], (x, w, b) => [tf.relu(dense(x, w, b))]],
  'a dense layer with one output': [
    [
      [9, 6],
      [6, 1],
    ],
    (x, w) => [dense(x, w)],
  ],
  'a product with a long sum': [
    [
      [402, 5],
      [402, 9],
    ],
    (a, b) => [tf.matMul(a, b, true)],
  ],
  'transposed products in batches': [
    [
      [3, 6, 17],
      [3, 5, 6],
    ],
    (a, b) => [tf.matMul(a, b, true, true)],
  ],
  'a dense layer for each head': [
    [
      [4, 3, 10],
      [2, 5, 6],
    ],
    (x, w) => [headDense(x, w)],
  ],
  'masked attention': [[[3, 5, 12], [3, 5, 12], [12], [2, 5, 5]], attend],
  'attention with shared queries': [[[5, 12], [3, 5, 12], [12], [2, 5, 5]], attend],
  'softmax heads of many sizes': [
    [[5, 4, 6], [97, 6], [97]],
    (...parts) => [classScores(heads(...parts), tf.zeros([5, 7], 'int32')).surprise],
  ],
};

const FORWARD_ONLY = {
  comparisons: [
    [[40], [40]],
    (x, y) => {
      const [a, b] = [tf.floor(x), tf.cast(tf.cast(y, 'int32'), 'float32')];
      const [less, same] = [tf.less(a, b), tf.equal(a, b)];
      return [
        tf.lessEqual(a, b),
        tf.greaterEqual(a, b),
        tf.notEqual(a, b),
        tf.logicalOr(less, same),
        tf.logicalAnd(tf.logicalNot(less), tf.cast(a, 'bool')),
      ];
    },
  ],
  gathers: [
    [[6, 7, 5]],
    (x) =>
      [0, 1, 2].map((axis) =>
        tf.gather(tf.abs(tf.gather(x, integers([5], 5), axis)), integers([2, 3], 4), axis),
      ),
  ],
  'the first of equal maxima': [[[9, 23]], (x) => [tf.argMax(tf.floor(x), 1), tf.argMax(x, 0)]],
  'extreme activations': [
    [[64]],
    (x) => [tf.sigmoid(tf.mul(x, 500)), tf.tanh(tf.mul(x, 500)), tf.softplus(tf.mul(x, 500))],
  ],
  'a product in the largest tiles': [
    [
      [64, 70, 19],
      [64, 19, 67],
    ],
    (a, b) => [tf.matMul(a, b)],
  ],
  'the likeliest classes': [
    [[5, 4, 6], [97, 6], [97]],
    (...parts) => [
      ...Object.values(classScores(heads(...parts), tf.zeros([5, 7], 'int32'))),
      classProbabilities(heads(...parts)),
    ],
  ],
};

/** The results, and the gradient of a sum in which each element of each result has its own weight. */
function withGradients(compute) {
  const weighed = (y) => tf.sum(tf.mul(y, tf.sub(tf.cast(integers(y.shape, 5), 'float32'), 1.5)));
  return (...xs) => [...compute(...xs), ...tf.grads((...args) => tf.addN(compute(...args).map(weighed)))(xs)];
}

const cases = [
  ...Object.entries(DIFFERENTIABLE).map(([name, [shapes, f]]) => [
    `${name}, with gradients`,
    shapes,
    withGradients(f),
  ]),
  ...Object.entries(FORWARD_ONLY).map(([name, entry]) => [name, ...entry]),
];

async function run(load, shapes, compute) {
  const random = createRandom(1);
  const given = shapes.map((shape) => randomTensor(random, shape));
  const workspace = await load({ parameters: {}, constants: {} });
  const forward = await workspace.compileForward({
    inputs: { ...given },
    outputs: (tensors) => ({ ...compute(...Object.values(tensors)) }),
  });
  // The first run leaves NaN wherever it writes, so the second shows any read of memory that is not yet written.
  await forward.run({ ...given.map(({ values }) => values.map(() => NaN)) });
  const results = await forward.run({ ...given.map(({ values }) => values) });
  workspace.dispose();
  return results;
}

describe.for([
  ['the CPU', undefined],
  ['WebGPU', { gpu, allowSoftwareGpu: true }],
])('fused kernels on %s', ([, options]) => {
  beforeAll(() => {
    tf.enableProdMode();
    return tf.setBackend('cpu');
  });

  it.skipIf(options && !gpu).each(cases)('match plain tfjs for %s', async (_, shapes, compute) => {
    const device = await openDevice(options);
    expect(device.kind).toBe(options ? 'webgpu' : 'wasm');
    const expected = await run((contents) => createWorkspace(createEagerStore, contents), shapes, compute);
    expect(disagreements(await run(device.load, shapes, compute), expected, 2e-5)).toEqual({});
    device.dispose();
  });
});
