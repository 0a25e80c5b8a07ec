// Holds tensors on a GPU, compiles plans for it, and replays them.
import type { Contents, Values } from '../device';
import { Owner } from '../owner';
import { mapValues, specOf, type CreateStore, type Program } from '../workspace';
import { wholeOf, WORD_BYTES } from './capture';
import { FaultWatch } from './faults';
import { forever, layOut } from './layout';
import { link, spansOf, type Part } from './link';
import { Memory, type Gpu } from './memory';
import { createPlan, type Held, type Plan } from './plan';

// About 10 ms of a laptop GPU's memory traffic, far from the two seconds after which a driver resets it.
const WORDS_PER_SUBMIT = 2 ** 26;
// Hearing from the GPU takes several steps' time, so it is asked only this often, and one answer behind.
const RUNS_PER_FENCE = 16;
// WebGPU's default alignment, in bytes, of a range of uniforms.
const UNIFORM_ALIGNMENT = 256;

interface Compiled {
  pipeline: GPUComputePipeline;
  bindGroup: GPUBindGroup;
  grid: [number, number];
  words: number;
}

export function hold(contents: Contents['constants']): Held {
  return mapValues(contents, (tensor) => ({ ...specOf(tensor), block: { size: tensor.values.length } }));
}

export function gpuStores(device: GPUDevice, deviceOwner: Owner): CreateStore {
  const gpu = { device, faults: new FaultWatch(device) };
  deviceOwner.own(() => device.destroy());

  return (contents) => {
    const owner = new Owner(deviceOwner);
    const held = hold(contents);
    const memory = new Memory(gpu, owner, layOut(Object.values(held).map(({ block }) => forever(block))));
    const write = (name: string, offset: number, values: Values): void =>
      memory.write({ block: held[name].block, offset, size: values.length }, values);
    for (const [name, { values }] of Object.entries(contents)) write(name, 0, values);

    return {
      async compile(computation) {
        const plan = createPlan(computation, held);
        const programOwner = new Owner(owner);
        const programMemory = new Memory(gpu, programOwner, plan.layout, memory);
        return {
          ...(await createProgram(gpu, programMemory, plan, computation.inputs)),
          dispose: programOwner.dispose,
        };
      },
      async read(names) {
        const buffers = await memory.read(names.map((name) => wholeOf(held[name].block)));
        return buffers.map((bytes, index) => asValues(bytes, held[names[index]].dtype));
      },
      write,
      dispose: owner.dispose,
    };
  };
}

function asValues(bytes: ArrayBuffer, dtype: string = 'float32'): Values {
  return dtype === 'float32' ? new Float32Array(bytes) : new Int32Array(bytes);
}

async function createProgram(
  gpu: Gpu,
  memory: Memory,
  plan: Plan,
  specs: Record<string, { dtype?: string }>,
): Promise<Omit<Program, 'dispose'>> {
  const { device, faults } = gpu;
  // If the pages could not be made, compiling would only delay the news.
  await faults.settle(Promise.resolve(), 'invalid');
  const compiled = await compile(gpu, memory, [...plan.setup, ...plan.steps]);
  submit(gpu, compiled.splice(0, plan.setup.length));

  const staged = new ArrayBuffer(plan.inputBlock.size * WORD_BYTES);
  const slots = mapValues(plan.inputs, ({ offset, size }, name) =>
    asValues(staged, specs[name].dtype).subarray(offset, offset + size),
  );
  let runs = 0;
  let fence: Promise<unknown> = Promise.resolve();

  return {
    async run(inputs) {
      for (const [name, slot] of Object.entries(slots)) slot.set(inputs[name]);
      memory.write(wholeOf(plan.inputBlock), staged);
      submit(gpu, compiled);
      if (++runs % RUNS_PER_FENCE !== 0) return;
      const previous = fence;
      // A rejection means that the device is lost, which is reported by itself.
      fence = device.queue.onSubmittedWorkDone().catch(() => undefined);
      await faults.wait(previous);
    },
    async read() {
      const buffers = await memory.read(Object.values(plan.outputs));
      return mapValues(plan.outputs, ({ dtype }) => asValues(buffers.shift()!, dtype));
    },
  };
}

/** All are started before any is awaited, so the browser compiles them on all its cores. */
function compile({ device, faults }: Gpu, memory: Memory, steps: Part[][]): Promise<Compiled[]> {
  const shaders = steps.map((parts) => link(parts, memory.pages.length, memory.locate));
  let bytes = 0;
  const offsets = shaders.map(({ uniforms }) => {
    const offset = bytes;
    bytes += Math.ceil(uniforms.length / UNIFORM_ALIGNMENT) * UNIFORM_ALIGNMENT;
    return offset;
  });
  const uniformBuffer = memory.allocate(bytes, GPUBufferUsage.UNIFORM);

  const compiling = faults.watch(() => {
    const types: GPUBufferBindingType[] = ['uniform', ...memory.pages.map(() => 'storage' as const)];
    const bindings = device.createBindGroupLayout({
      entries: types.map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      })),
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [bindings] });
    return shaders.map(async ({ code, grid, uniforms }, index) => {
      device.queue.writeBuffer(uniformBuffer, offsets[index], uniforms);
      const ownUniforms = { buffer: uniformBuffer, offset: offsets[index], size: uniforms.length };
      const resources = [ownUniforms, ...memory.pages.map((buffer) => ({ buffer }))];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const bindGroup = device.createBindGroup({ layout: bindings, entries });
      const compute = { module: device.createShaderModule({ code }), entryPoint: 'main' };
      return {
        pipeline: await device.createComputePipelineAsync({ layout, compute }),
        bindGroup,
        grid,
        words: wordsMovedBy(steps[index]),
      };
    });
  });
  return faults.settle(Promise.all(compiling), 'invalid');
}

/** Counts each operand once, and whole. */
export function wordsMovedBy(parts: Part[]): number {
  return parts.flatMap(spansOf).reduce((words, { size }) => words + size, 0);
}

function submit({ device, faults }: Gpu, dispatches: Compiled[]): void {
  faults.check();
  faults.watch(() => {
    for (let next = 0; next < dispatches.length;) {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (let moved = 0; next < dispatches.length && moved < WORDS_PER_SUBMIT; next++) {
        const { pipeline, bindGroup, grid, words } = dispatches[next];
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindGroup);
        pass.dispatchWorkgroups(grid[0], grid[1]);
        moved += words;
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
    }
  });
}
