// Steps and forward passes, built on the little that each backend has to supply.
import { momentNames, nextSchedules, stepInputs, trainOnce } from './adamw';
import type { Contents, HostTensor, Tensors, TensorSpec, Values, Weights, Workspace } from './device';
import { sizeOf } from './trace/view';

/**
 * A function of named tensors. `updates` replace the state of the same names once all of it has been read.
 * The tensors within one update are of one size.
 */
export interface Computation {
  inputs: Record<string, TensorSpec>;
  compute(tensors: Tensors): { outputs: Tensors; updates: Tensors[] };
}

export interface Program {
  /** Copies the inputs and queues a run before it returns; resolves when there is room for another. */
  run(inputs: Record<string, Values>): Promise<void>;
  /** The outputs of the run that was queued last before this call. */
  read(): Promise<Record<string, Values>>;
  dispose(): void;
}

/** A backend's hold on changing state and on constants. Disposing of it disposes of its programs. */
export interface Store {
  compile(computation: Computation): Promise<Program>;
  read(names: string[]): Promise<Float32Array[]>;
  write(name: string, values: Float32Array): void;
  dispose(): void;
}

export type CreateStore = (state: Weights, constants: Record<string, HostTensor>) => Promise<Store>;

export async function createWorkspace(createStore: CreateStore, contents: Contents): Promise<Workspace> {
  const shapes = new Map(Object.entries(contents.parameters).map(([name, { shape }]) => [name, shape]));
  const store = await createStore(withMoments(contents.parameters), contents.constants);
  const stepsTaken = new Map<string, number>();

  return {
    async compileStep(spec) {
      const inputs = stepInputs(spec);
      const program = await store.compile({ inputs, compute: (tensors) => trainOnce(spec, tensors) });
      return {
        async run(values, rate) {
          checkSizes(spec.inputs, values);
          await program.run({ ...values, ...nextSchedules(spec, stepsTaken, rate) });
        },
        async readLosses() {
          const losses = Object.entries(await program.read());
          return Object.fromEntries(losses.map(([name, values]) => [name, values[0]]));
        },
        dispose: () => program.dispose(),
      };
    },

    async compileForward(spec) {
      const program = await store.compile({
        inputs: spec.inputs,
        compute: (tensors) => ({ outputs: spec.outputs(tensors), updates: [] }),
      });
      return {
        async run(values) {
          checkSizes(spec.inputs, values);
          const [, outputs] = await Promise.all([program.run(values), program.read()]);
          return outputs;
        },
        dispose: () => program.dispose(),
      };
    },

    async readParameters() {
      const values = await store.read([...shapes.keys()]);
      return Object.fromEntries(
        [...shapes].map(([name, shape], index) => [name, { shape, values: values[index] }]),
      );
    },

    writeParameters(parameters) {
      for (const [name, { shape, values }] of Object.entries(parameters)) {
        if (String(shapes.get(name)) !== String(shape))
          throw new Error(`No parameter ${name} of shape [${shape}]`);
        store.write(name, values);
      }
    },

    dispose: () => store.dispose(),
  };
}

function withMoments(parameters: Weights): Weights {
  const state = { ...parameters };
  for (const [name, { shape, values }] of Object.entries(parameters)) {
    for (const moment of momentNames(name))
      state[moment] = { shape, values: new Float32Array(values.length) };
  }
  return state;
}

function checkSizes(specs: Record<string, TensorSpec>, inputs: Record<string, Values>): void {
  for (const [name, { shape }] of Object.entries(specs)) {
    const size = sizeOf(shape);
    if (inputs[name]?.length !== size) throw new Error(`The input ${name} must have ${size} values`);
  }
}
