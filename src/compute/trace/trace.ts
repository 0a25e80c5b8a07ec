// Runs a function of tfjs operations once, on a backend that computes nothing and records a graph instead.
import * as tf from '@tensorflow/tfjs';
import { ELEMENTWISE_KERNELS } from './elementwise-kernels';
import { literal, type Node } from './graph';
import { broadcast, SHAPED_KERNELS, type Traced } from './shaped-kernels';

const BACKEND = 'recorder';
const GIVES_BOOLEANS = /^(Less|Greater|Equal|NotEqual|Logical)/;

/** A tensor's data is known to tfjs only by an object of the backend's choosing. */
interface DataId {
  node: Node;
}

class Recorder extends tf.KernelBackend {
  override write = (values: unknown): DataId => ({ node: literal(values as ArrayLike<number>) });
  override disposeData = (): boolean => true;
  override numDataIds = (): number => 0;
  override readSync = (): never => {
    throw new Error('A recorded function cannot read the values of a tensor');
  };
}

const recorder = new Recorder();

/** `record` turns traced values into tensors with `toTensor`, and its results back with `toTraced`. */
export function trace<Result>(record: () => Result): Result {
  const engine = tf.engine();
  // tf.setBackend cannot restore the state in which no backend has been chosen yet.
  const previous = { backendName: engine.backendName, backendInstance: engine['backendInstance'] };
  Object.assign(engine, { backendName: BACKEND, backendInstance: recorder });
  engine.startScope();
  try {
    return record();
  } finally {
    engine.endScope();
    Object.assign(engine, previous);
  }
}

export function toTensor(value: Traced): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(toInfo(value));
}

export function toTraced({ dataId, shape, dtype }: tf.TensorInfo): Traced {
  return { node: (dataId as DataId).node, shape, dtype };
}

function toInfo({ node, shape, dtype }: Traced, otherwise: tf.DataType = 'float32'): tf.TensorInfo {
  return { dataId: { node }, shape, dtype: dtype ?? otherwise };
}

function register(
  kernelName: string,
  kernel: (inputs: Record<string, Traced>, attributes: never) => Traced | Traced[],
): void {
  tf.registerKernel({
    kernelName,
    backendName: BACKEND,
    kernelFunc({ inputs, attrs }) {
      const traced = Object.entries(inputs).map(([name, info]) => [name, toTraced(info!)] as const);
      const result = kernel(Object.fromEntries(traced), (attrs ?? {}) as never);
      const dtype = traced[0]?.[1].dtype;
      return Array.isArray(result) ? result.map((part) => toInfo(part, dtype)) : toInfo(result, dtype);
    },
  });
}

for (const [name, kernel] of Object.entries(SHAPED_KERNELS)) register(name, kernel);

for (const [name, kernel] of Object.entries(ELEMENTWISE_KERNELS)) {
  register(name, (inputs, attributes) => {
    const operands = Object.values(inputs);
    const shape = operands.map((operand) => operand.shape).reduce(tf.backend_util.assertAndGetBroadcastShape);
    const nodes = Object.entries(inputs).map(([role, operand]) => [role, broadcast(operand, shape)]);
    const { dtype = operands.at(-1)!.dtype } = attributes as { dtype?: tf.DataType };
    const node = kernel(Object.fromEntries(nodes), attributes);
    return { node, shape, dtype: GIVES_BOOLEANS.test(name) ? 'bool' : dtype };
  });
}
