import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { openDevice } from '../../src/compute/open-device';
import { PAGE_SIZE } from '../../src/compute/plan/layout';
import { readsOf, targetsOf } from '../../src/compute/plan/kernel';
import { disagreements } from '../../src/compute/testing/compare';
import { createEagerStore } from '../../src/compute/testing/eager';
import { gpuForTests } from '../../src/compute/testing/software-gpu';
import { createWorkspace } from '../../src/compute/workspace';
import { allocateRowBatch, scoringSpec } from '../../src/model/forward';
import { createRandom } from '../../src/random';
import { gpuPlanOf } from './gpu-plan';
import { createWorkload } from './workload';

const gpu = await gpuForTests();
const ROWS = 6;
const workload = await createWorkload(ROWS, [3, 5, 20]);
const batches = [1, 2, 3].map(() => structuredClone(workload.nextBatch()));

/** The losses of three steps, the weights that they leave, and the scores that those give. */
async function trainAndScore(load) {
  const workspace = await load(workload.contents);
  const step = await workspace.compileStep(workload.spec);
  const losses = [];
  for (const batch of batches) {
    await step.run(batch, 0.01);
    losses.push(...Object.values(await step.readLosses()));
  }
  const forward = await workspace.compileForward(scoringSpec(workload.design, ROWS));
  const original = allocateRowBatch(workload.design, ROWS).original.map(createRandom(2));
  const scores = await forward.run({ ...batches[0], original });
  const weights = Object.entries(await workspace.readParameters()).map(([name, { values }]) => [
    name,
    values,
  ]);
  workspace.dispose();
  return { losses, ...scores, ...Object.fromEntries(weights) };
}

async function replayed(options) {
  const device = await openDevice(options);
  expect(device.kind).toBe(options ? 'webgpu' : 'wasm');
  const results = await trainAndScore(device.load);
  device.dispose();
  return results;
}

async function eager(backend) {
  expect(await tf.setBackend(backend)).toBe(true);
  return trainAndScore((contents) => createWorkspace(createEagerStore, contents));
}

// A fiftieth of what one step moves a weight.
const TOLERANCE = 2e-4;

describe('the real network', () => {
  let gpuResults;
  const onGpu = () => (gpuResults ??= replayed({ gpu, allowSoftwareGpu: true }));

  it('trains and scores alike when replayed on the CPU and when run eagerly on tfjs-wasm', async () => {
    expect(disagreements(await replayed(), await eager('wasm'), TOLERANCE)).toEqual({});
  });

  it.skipIf(!gpu)('trains and scores alike on WebGPU and on the CPU', async () => {
    expect(disagreements(await onGpu(), await replayed(), TOLERANCE)).toEqual({});
  });

  it.skipIf(!gpu)(
    'trains and scores alike when replayed on WebGPU and when run eagerly on tfjs-webgpu',
    async () => {
      Object.assign(globalThis, (await import('webgpu')).globals);
      const { WebGPUBackend } = await import('@tensorflow/tfjs-backend-webgpu');
      globalThis.navigator ??= { gpu };
      const adapter = await gpu.requestAdapter();
      const device = await adapter.requestDevice();
      tf.registerBackend('webgpu', () => new WebGPUBackend(device, adapter.info));
      expect(disagreements(await onGpu(), await eager('webgpu'), TOLERANCE)).toEqual({});
      device.destroy();
    },
  );

  it.skipIf(!gpu)('repeats bit for bit on WebGPU', async () => {
    expect(await replayed({ gpu, allowSoftwareGpu: true })).toEqual(await onGpu());
  });
});

describe.for([
  ['19 columns at batch 128', 128, undefined],
  ['19 columns at batch 1024', 1024, undefined],
  ['200 columns at batch 128', 128, Array.from({ length: 200 }, (_, column) => 1 + (column % 40))],
])('the GPU plan for %s', async ([, rows, cardinalities]) => {
  const { stages, layout } = await gpuPlanOf(await createWorkload(rows, cardinalities));

  it("takes few dispatches, within WebGPU's default limits", () => {
    expect(stages.length).toBeLessThan(60);
    expect(layout.pageSizes.length).toBeLessThan(8);
    expect(Math.max(...layout.pageSizes)).toBeLessThanOrEqual(PAGE_SIZE);
  });

  // A software adapter runs workgroups nearly in order, and so would hide a race between two kernels.
  it('never lets a dispatch read memory that it writes, or write two blocks to one place', () => {
    const overlap = (a, b) => {
      const [first, second] = [a, b].map((block) => layout.places.get(block));
      if (!first || !second) return a === b;
      const apart = first.offset + a.size <= second.offset || second.offset + b.size <= first.offset;
      return first.page === second.page && !apart;
    };
    const races = stages.flatMap((stage) =>
      stage.flatMap((writer) =>
        targetsOf(writer).filter(({ block }) => {
          const readers = stage.filter((kernel) => !(kernel === writer && kernel.isUpdate));
          const others = stage.flatMap(targetsOf).filter((target) => target.block !== block);
          return [...readers.flatMap(readsOf), ...others].some((access) => overlap(access.block, block));
        }),
      ),
    );
    expect(races).toHaveLength(0);
  });
});
