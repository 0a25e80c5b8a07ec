// The reference for tests: runs each tfjs operation as it is called, on the active backend.
import * as tf from '@tensorflow/tfjs';
import type { HostTensor, Tensors, Values } from '../device';
import type { CreateStore, Program } from '../workspace';

export const createEagerStore: CreateStore = (contents) => {
  const held = toTensors(contents);
  const programs: Program[] = [];
  const replace = (name: string, tensor: tf.Tensor): void => {
    held[name].dispose();
    held[name] = tensor;
  };

  return {
    async compile({ inputs, compute }) {
      let latest: Tensors = {};
      const program: Program = {
        async run(values) {
          const given = Object.entries(inputs).map(([name, { shape, dtype = 'float32' }]) => {
            const Typed = dtype === 'int32' ? Int32Array : Float32Array;
            return [name, { shape, values: new Typed(values[name]) }];
          });
          const { outputs, updates } = tf.tidy(() => {
            const result = compute({ ...held, ...toTensors(Object.fromEntries(given)) });
            const copies = Object.entries(result.outputs).map(([name, tensor]) => [name, tf.clone(tensor)]);
            return { outputs: Object.fromEntries(copies) as Tensors, updates: result.updates };
          });
          tf.dispose(latest);
          latest = outputs;
          for (const [name, tensor] of Object.entries(updates)) replace(name, tensor);
        },
        async read() {
          const reads = Object.entries(latest).map(async ([name, tensor]) => [name, await tensor.data()]);
          return Object.fromEntries(await Promise.all(reads)) as Record<string, Values>;
        },
        dispose: () => tf.dispose(latest),
      };
      programs.push(program);
      return program;
    },
    read: (names) => Promise.all(names.map(async (name) => (await held[name].data<'float32'>()).slice())),
    write(name, start, values) {
      const contents = held[name].dataSync<'float32'>().slice();
      contents.set(values, start);
      replace(name, tf.tensor(contents, held[name].shape));
    },
    dispose() {
      for (const program of programs) program.dispose();
      tf.dispose(held);
    },
  };
};

function toTensors(host: Record<string, HostTensor>): Tensors {
  const tensors = Object.entries(host).map(([name, { shape, values }]) => [
    name,
    tf.tensor(values, shape, values instanceof Int32Array ? 'int32' : 'float32'),
  ]);
  return Object.fromEntries(tensors);
}
