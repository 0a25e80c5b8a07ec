// Record once, replay often: trace a computation, plan it, have a machine compile it, and feed it inputs.
import type { Device, HostTensor, Tensors, TensorSpec, Values } from './device';
import { Memory, type Machine, type Place } from './machine';
import { forever, layOut } from './plan/layout';
import type { Recording } from './plan/lower';
import { createPlan } from './plan/plan';
import { joined, sliced, stored, type Block } from './trace/graph';
import type { Traced } from './trace/shaped-kernels';
import { toTensor, toTraced, trace } from './trace/trace';
import { sizeOf } from './trace/view';
import { createWorkspace, type Computation, type CreateStore, type Program } from './workspace';

type Held = Map<string, Traced & { block: Block }>;

/** Disposing frees every page, even those of a load or a compilation that failed half-way. */
export function replayOn<Page>(machine: Machine<Page>): Pick<Device, 'load' | 'dispose'> {
  const root = new Memory(machine, layOut([]));
  const createStore: CreateStore = async (state, constants) => {
    const contents = Object.entries({ ...state, ...constants });
    const held: Held = new Map(contents.map(([name, tensor]) => [name, hold(tensor)]));
    const memory = new Memory(machine, layOut([...held.values()].map(({ block }) => forever(block))), root);
    const placeOf = (name: string): Place<Page> => memory.locate(held.get(name)!.block);
    for (const [name, { values }] of contents) machine.write(placeOf(name), asFloats(values));

    return {
      compile: (computation) => compile(computation, held, machine, memory),
      read: async (names) => machine.read(names.map(placeOf)),
      write: (name, values) => machine.write(placeOf(name), values),
      dispose: () => memory.dispose(),
    };
  };
  return {
    load: (contents) => createWorkspace(createStore, contents),
    dispose() {
      root.dispose();
      machine.close?.();
    },
  };
}

function hold({ shape, values }: HostTensor): Traced & { block: Block } {
  if (values.length !== sizeOf(shape)) throw new Error(`${values.length} values cannot fill [${shape}]`);
  const block = { size: values.length };
  return { block, node: stored(block), shape, dtype: values instanceof Int32Array ? 'int32' : 'float32' };
}

const asFloats = (values: Values): Float32Array =>
  values instanceof Float32Array ? values : new Float32Array(values);

async function compile<Page>(
  computation: Computation,
  held: Held,
  machine: Machine<Page>,
  shared: Memory<Page>,
): Promise<Program> {
  // All the inputs travel as one block, and all the outputs as another.
  const inputs = packed(computation.inputs);
  const input = { size: inputs.at(-1)?.end ?? 0 };
  const { recording, outputs } = record(computation, held, input);
  const plan = createPlan(recording, input, machine.planning);

  const memory = new Memory(machine, plan.layout, shared);
  for (const block of plan.layout.places.keys()) {
    if (block.values) machine.write(memory.locate(block), block.values);
  }
  const run = await machine.compile(plan, memory.locate);
  const staged = new Float32Array(input.size);

  return {
    async run(values) {
      for (const { name, start } of inputs) staged.set(values[name], start);
      machine.write(memory.locate(input), staged);
      await run();
    },
    async read() {
      const [all] = await machine.read([memory.locate(plan.output)]);
      const named = outputs.map(({ name, start, end, dtype }) => {
        const Typed = dtype === 'float32' ? Float32Array : Int32Array;
        return [name, new Typed(all.subarray(start, end))];
      });
      return Object.fromEntries(named);
    },
    dispose: () => memory.dispose(),
  };
}

interface Packed extends Omit<Traced, 'node'> {
  name: string;
  start: number;
  end: number;
}

function packed(tensors: Record<string, TensorSpec> | Tensors): Packed[] {
  let end = 0;
  return Object.entries(tensors).map(([name, { shape, dtype }]) => {
    const start = end;
    end += sizeOf(shape);
    return { name, shape, dtype, start, end };
  });
}

function record(
  computation: Computation,
  held: Held,
  input: Block,
): { recording: Recording; outputs: Packed[] } {
  return trace(() => {
    const tensors: Tensors = {};
    for (const [name, value] of held) tensors[name] = toTensor(value);
    for (const { name, start, end, shape, dtype } of packed(computation.inputs)) {
      tensors[name] = toTensor({
        node: sliced(stored(input), [input.size], [start], [end - start]),
        shape,
        dtype,
      });
    }
    const { outputs, updates } = computation.compute(tensors);
    const nodes = Object.values(outputs).map((tensor) => toTraced(tensor).node);
    const updatedBlocks = updates.map((together) =>
      Object.entries(together).map(([name, tensor]) => ({
        block: held.get(name)!.block,
        value: toTraced(tensor).node,
      })),
    );
    return { recording: { output: joined(nodes, 1), updates: updatedBlocks }, outputs: packed(outputs) };
  });
}
