// Record once, replay often: trace a computation, plan it, have a machine compile it, and feed it inputs.
import type { HostTensor, Tensors, TensorSpec, Values } from './device';
import { forever, layOut, type Layout } from './plan/layout';
import type { Recording } from './plan/lower';
import { createPlan, type Plan, type Planning } from './plan/plan';
import { joined, sliced, stored, type Block } from './trace/graph';
import type { Traced } from './trace/shaped-kernels';
import { toTensor, toTraced, trace } from './trace/trace';
import { sizeOf } from './trace/view';
import type { Computation, CreateStore, Program } from './workspace';

/** Where a block lies. Offsets and sizes count floats. */
export interface Place<Page> {
  page: Page;
  offset: number;
  size: number;
}

export type Locate<Page> = (block: Block) => Place<Page>;

/** A processor and its memory. Writes, runs and reads take effect in the order in which they are called. */
export interface Machine<Page> {
  planning: Planning;
  allocate(size: number): Page;
  /** Freeing a page twice does nothing. */
  free(page: Page): void;
  write(place: Place<Page>, values: Float32Array): void;
  read(places: Place<Page>[]): Promise<Float32Array[]>;
  /** Gives the function that queues one run, and resolves when there is room for another. */
  compile(plan: Plan, locate: Locate<Page>): Promise<() => Promise<void>>;
}

type Held = Map<string, Traced & { block: Block }>;

export function recordedStore<Page>(machine: Machine<Page>): CreateStore {
  return async (state, constants) => {
    const contents = Object.entries({ ...state, ...constants });
    const held: Held = new Map(contents.map(([name, tensor]) => [name, hold(tensor)]));
    const memory = new Memory(machine, layOut([...held.values()].map(({ block }) => forever(block))));
    const placeOf = (name: string): Place<Page> => memory.locate(held.get(name)!.block);
    for (const [name, { values }] of contents) machine.write(placeOf(name), asFloats(values));

    return {
      compile: (computation) => compile(computation, held, machine, memory),
      read: async (names) => machine.read(names.map(placeOf)),
      write: (name, values) => machine.write(placeOf(name), values),
      dispose: () => memory.dispose(),
    };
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

/** The pages of one layout. Blocks that are not in it are looked up in `parent`, which frees it with its own. */
class Memory<Page> {
  readonly #pages: Page[] = [];
  readonly #children = new Set<Memory<Page>>();
  readonly #machine: Machine<Page>;
  readonly #layout: Layout;
  readonly #parent?: Memory<Page>;

  constructor(machine: Machine<Page>, layout: Layout, parent?: Memory<Page>) {
    this.#machine = machine;
    this.#layout = layout;
    this.#parent = parent;
    if (parent) parent.#children.add(this);
    for (const size of layout.pageSizes) this.#pages.push(machine.allocate(size));
  }

  locate: Locate<Page> = (block) => {
    const place = this.#layout.places.get(block);
    if (!place) return this.#parent!.locate(block);
    if (this.#pages.length === 0) throw new Error('This workspace or program has been disposed of');
    return { page: this.#pages[place.page], offset: place.offset, size: block.size };
  };

  dispose(): void {
    for (const child of this.#children) child.dispose();
    for (const page of this.#pages.splice(0)) this.#machine.free(page);
    if (this.#parent) this.#parent.#children.delete(this);
  }
}
