import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { createRandom, pick, randomBelow, sampleIndices } from '../../random';
import { openDevice } from '../open-device';
import { disagreements, randomTensor } from '../testing/compare';
import { createEagerStore } from '../testing/eager';
import { gpuForTests } from '../testing/software-gpu';
import { createWorkspace } from '../workspace';

const gpu = await gpuForTests();
const LENGTHS = [1, 2, 3, 4, 5, 6, 9];

/** A dozen operations, each on any earlier result, so that views pile up and results are shared. */
function randomFunction(seed) {
  const random = createRandom(seed);
  const below = (limit) => randomBelow(random, limit);
  const fresh = (shape) => tf.tensor(randomTensor(random, shape).values, shape);
  const reshaped = (x) => {
    const divisors = (size) => [...Array(size + 1).keys()].filter((length) => size % length === 0);
    const first = pick(random, divisors(x.size));
    return tf.reshape(x, [first, pick(random, divisors(x.size / first)), -1]);
  };
  const partner = (x) => {
    const sameSize = pool.filter(({ size }) => size === x.size);
    return tf.reshape(pick(random, sameSize), x.shape);
  };
  const steps = [
    reshaped,
    (x) => tf.transpose(x, [...sampleIndices(random, 3)]),
    (x) => tf.slice(x, x.shape.map(below)),
    (x) => tf.concat([x, partner(x)], below(3)),
    (x, axis) => tf.gather(x, tf.tensor1d([0, 0, 0].fill(x.shape[axis]).map(below), 'int32'), axis),
    (x) => tf.tanh(x),
    (x) => tf.add(x, partner(x)),
    (x, axis) => tf.mul(x, fresh(x.shape.with(axis, 1))),
    (x, axis) => tf.sub(x, tf.max(x, axis, true)),
    (x, axis) => tf.mean(x, axis, true),
    (x) => tf.matMul(x, fresh([x.shape[0], x.shape[2], pick(random, LENGTHS)])),
    (x) => tf.div(tf.matMul(x, partner(x), true), x.shape[1]),
  ];
  const pool = [fresh([0, 1, 2].map(() => pick(random, LENGTHS)))];
  while (pool.length < 12) {
    const source = random() < 0.7 ? pool.at(-1) : pick(random, pool);
    pool.push(pick(random, steps)(source.size > 500 ? pool[0] : source, below(3)));
  }
  return { last: pool.at(-1), other: pick(random, pool) };
}

async function run(load, seed) {
  const workspace = await load({ parameters: {}, constants: {} });
  const forward = await workspace.compileForward({ inputs: {}, outputs: () => randomFunction(seed) });
  return forward.run({}).finally(() => workspace.dispose());
}

beforeAll(() => {
  tf.enableProdMode();
  return tf.setBackend('cpu');
});

it.for([
  ['the CPU', undefined, 200],
  ['WebGPU', { gpu, allowSoftwareGpu: true }, 20],
])('plans any chain of operations correctly for %s', async ([, options, numRuns], { skip }) => {
  skip(Boolean(options && !gpu));
  const device = await openDevice(options);
  const agrees = fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
    const expected = await run((contents) => createWorkspace(createEagerStore, contents), seed);
    expect(disagreements(await run(device.load, seed), expected, 1e-4)).toEqual({});
  });
  await fc.assert(agrees, { seed: 1, numRuns });
  device.dispose();
});
