import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { afterAll, describe, expect, it } from 'vitest';
import { spansOf } from '../../src/compute/gpu/link';
import { openDevice } from '../../src/compute/open-device';
import { PAGE_SIZE } from '../../src/compute/gpu/layout';
import { disagreements, gpuForTests } from '../../src/compute/testing/compare';
import { createEagerStore } from '../../src/compute/testing/eager';
import { createWorkspace } from '../../src/compute/workspace';
import { scoringSpec } from '../../src/model/forward';
import { gpuPlanOf } from './gpu-plan';
import { createWorkload } from './workload';

const gpu = await gpuForTests();
const cpuDevice = await openDevice();
const gpuDevice = await openDevice({ gpu, allowSoftwareGpu: true });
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
  const scores = await forward.run(batches[0]);
  const weights = Object.entries(await workspace.readParameters()).map(([name, { values }]) => [
    name,
    values,
  ]);
  workspace.dispose();
  return { losses, ...scores, ...Object.fromEntries(weights) };
}

async function eager(backend) {
  expect(await tf.setBackend(backend)).toBe(true);
  return trainAndScore((contents) => createWorkspace(createEagerStore, contents));
}

// A fiftieth of what one step moves a weight.
const TOLERANCE = 2e-4;

describe('the real network', () => {
  let gpuResults;
  const onGpu = () => (gpuResults ??= trainAndScore(gpuDevice.load));
  const onCpu = () => trainAndScore(cpuDevice.load);
  afterAll(() => [cpuDevice, gpuDevice].forEach((device) => device.dispose()));

  it('trains and scores alike when replayed on the CPU and when run eagerly on tfjs-wasm', async () => {
    expect(disagreements(await onCpu(), await eager('wasm'), TOLERANCE)).toEqual({});
  });

  it.skipIf(!gpu)('trains and scores alike on WebGPU and on the CPU', async () => {
    expect(gpuDevice.kind).toBe('webgpu');
    expect(disagreements(await onGpu(), await onCpu(), TOLERANCE)).toEqual({});
  });

  it.skipIf(!gpu)(
    'trains and scores alike when replayed on WebGPU and when run eagerly on tfjs-webgpu',
    async () => {
      const device = await (await gpu.requestAdapter()).requestDevice();
      tf.registerBackend('webgpu', () => new WebGPUBackend(device));
      expect(disagreements(await onGpu(), await eager('webgpu'), TOLERANCE)).toEqual({});
      device.destroy();
    },
  );

  it.skipIf(!gpu)('repeats bit for bit on WebGPU', async () => {
    expect(await trainAndScore(gpuDevice.load)).toEqual(await onGpu());
  });
});

describe.for([
  ['19 columns at batch 128', 128, undefined],
  ['19 columns at batch 1024', 1024, undefined],
  ['200 columns at batch 128', 128, Array.from({ length: 200 }, (_, column) => 1 + (column % 40))],
])('the GPU plan for %s', async ([, rows, cardinalities]) => {
  const { steps, layout } = await gpuPlanOf(await createWorkload(rows, cardinalities));

  it("takes few dispatches, within WebGPU's default limits", () => {
    expect(steps.length).toBeLessThan(120);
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
    const races = steps.flatMap((parts) =>
      parts.filter((writer) => {
        const isInPlace = !layout.places.has(writer.output.block);
        const others = parts.filter((part) => part !== writer).flatMap(spansOf);
        const touched = [...others, ...(isInPlace ? [] : spansOf(writer).slice(1))];
        return touched.some(({ block }) => overlap(block, writer.output.block));
      }),
    );
    expect(races).toHaveLength(0);
  });
});
