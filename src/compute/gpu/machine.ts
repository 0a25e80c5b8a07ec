// Replays a plan on WebGPU: one pipeline and one dispatch for each stage, all on one bind group.
import { readsOf, targetsOf, type Kernel } from '../plan/kernel';
import { costOf } from '../plan/lower';
import { workOf, type Plan, type Planning } from '../plan/plan';
import type { Locate, Machine, Place } from '../machine';
import { sizeOf } from '../trace/view';
import type { Bind } from './expression';
import { FaultWatch } from './faults';
import { bindingName, shaderOf } from './shader';

const FLOAT_BYTES = 4;
// The specification's flags. Dawn under Node does not make them globals.
const USAGE = { mapRead: 0x1, copyFrom: 0x4, copyTo: 0x8, storage: 0x80 };
const COMPUTE_STAGE = 0x4;
const MAP_READ = 0x1;

// Some tens of milliseconds on a laptop's GPU, far from the two seconds after which a driver resets it.
const MULTIPLY_ADDS_PER_SUBMIT = 2e9;
// Hearing from the GPU takes several steps' time, so it is asked only this often, and one answer behind.
const RUNS_PER_FENCE = 16;
// A product loads each operand once for every tile along the other, so it takes in only light expressions.
const DEAREST_OPERAND = 2.5;

export const GPU_PLANNING: Planning = {
  sideBySide: true,
  canRead: (operand, shape) => costOf(operand, sizeOf(shape)) <= DEAREST_OPERAND,
  canWrite: () => true,
};

export function createGpuMachine(device: GPUDevice): Machine<GPUBuffer> {
  const faults = new FaultWatch(device);
  let runs = 0;
  let fence: Promise<unknown> = Promise.resolve();

  async function keepQueueShort(): Promise<void> {
    if (++runs % RUNS_PER_FENCE !== 0) return;
    const previous = fence;
    // A rejection means that the device is lost, which is reported by itself.
    fence = device.queue.onSubmittedWorkDone().catch(() => undefined);
    await faults.wait(previous);
  }

  return {
    planning: GPU_PLANNING,
    allocate(size) {
      const bytes = size * FLOAT_BYTES;
      if (bytes > device.limits.maxStorageBufferBindingSize)
        throw faults.fail('out-of-memory', 'a tensor is too large');
      const usage = USAGE.storage | USAGE.copyFrom | USAGE.copyTo;
      return faults.watch(() => device.createBuffer({ size: bytes, usage }));
    },
    free: (buffer) => buffer.destroy(),
    close: () => device.destroy(),
    write({ page, offset }, values) {
      faults.watch(() =>
        device.queue.writeBuffer(page, offset * FLOAT_BYTES, values as Float32Array<ArrayBuffer>),
      );
    },
    read: (places) => read(device, faults, places),
    async compile(plan, locate) {
      const submit = await compile(device, faults, plan, locate);
      return async () => {
        faults.check();
        faults.watch(submit);
        await keepQueueShort();
      };
    },
  };
}

async function compile(
  device: GPUDevice,
  faults: FaultWatch,
  plan: Plan,
  locate: Locate<GPUBuffer>,
): Promise<() => void> {
  // If the pages could not be made, compiling would only delay the news.
  await faults.settle(Promise.resolve(), 'invalid');
  const accesses = plan.stages.flat().flatMap((kernel) => [...readsOf(kernel), ...targetsOf(kernel)]);
  const pages = [...new Set(accesses.map(({ block }) => locate(block).page))];
  if (pages.length > device.limits.maxStorageBuffersPerShaderStage) {
    throw faults.fail('out-of-memory', 'the tensors are too large');
  }
  const bind: Bind = (block) => {
    const { page, offset } = locate(block);
    return { binding: bindingName(pages.indexOf(page)), offset };
  };

  const { bindGroup, compiling } = faults.watch(() => {
    const bindings = device.createBindGroupLayout({
      entries: pages.map((_, binding) => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: { type: 'storage' },
      })),
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [bindings] });
    const entries = pages.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return {
      bindGroup: device.createBindGroup({ layout: bindings, entries }),
      // All are started before any is awaited, so the browser compiles them on all its cores.
      compiling: plan.stages.map(async (stage) => {
        const { code, grid } = shaderOf(stage, pages.length, bind);
        const compute = { module: device.createShaderModule({ code }), entryPoint: 'main' };
        return { stage, grid, pipeline: await device.createComputePipelineAsync({ layout, compute }) };
      }),
    };
  });
  const submits = inShortSubmits(await faults.settle(Promise.all(compiling), 'invalid'));

  return () => {
    for (const dispatches of submits) {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setBindGroup(0, bindGroup);
      for (const { pipeline, grid } of dispatches) {
        pass.setPipeline(pipeline);
        pass.dispatchWorkgroups(grid[0], grid[1]);
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
    }
  };
}

function inShortSubmits<Dispatch extends { stage: Kernel[] }>(dispatches: Dispatch[]): Dispatch[][] {
  const submits: Dispatch[][] = [];
  let work = Infinity;
  for (const dispatch of dispatches) {
    const { multiplyAdds } = workOf(dispatch.stage);
    work += multiplyAdds;
    if (work > MULTIPLY_ADDS_PER_SUBMIT) {
      submits.push([]);
      work = multiplyAdds;
    }
    submits.at(-1)!.push(dispatch);
  }
  return submits;
}

async function read(
  device: GPUDevice,
  faults: FaultWatch,
  places: Place<GPUBuffer>[],
): Promise<Float32Array[]> {
  faults.check();
  let total = 0;
  const starts = places.map(({ size }) => (total += size) - size);
  const staging = faults.watch(() => {
    const buffer = device.createBuffer({ size: total * FLOAT_BYTES, usage: USAGE.mapRead | USAGE.copyTo });
    const encoder = device.createCommandEncoder();
    places.forEach(({ page, offset, size }, index) => {
      encoder.copyBufferToBuffer(
        page,
        offset * FLOAT_BYTES,
        buffer,
        starts[index] * FLOAT_BYTES,
        size * FLOAT_BYTES,
      );
    });
    device.queue.submit([encoder.finish()]);
    return buffer;
  });
  try {
    await faults.settle(
      faults.watch(() => staging.mapAsync(MAP_READ)),
      'lost',
    );
    const all = new Float32Array(staging.getMappedRange());
    return places.map(({ size }, index) => all.slice(starts[index], starts[index] + size));
  } finally {
    staging.destroy();
  }
}
