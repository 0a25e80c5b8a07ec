// Registers a kernel with tfjs, with its inputs and attributes typed.
import * as tf from '@tensorflow/tfjs';

export type Kernel<Backend, Attributes, Result = tf.TensorInfo> = (
  backend: Backend,
  inputs: Record<string, tf.TensorInfo>,
  attributes: Attributes,
) => Result;

/** Gives the stock kernel that it replaces, if there was one, to fall back on. */
export function registerKernel<Backend, Attributes>(
  backendName: string,
  kernelName: string,
  kernel: Kernel<Backend, Attributes, tf.TensorInfo | tf.TensorInfo[]>,
): Kernel<Backend, Attributes> {
  const stock = tf.getKernel(kernelName, backendName);
  if (stock) tf.unregisterKernel(kernelName, backendName);
  tf.registerKernel({
    kernelName,
    backendName,
    setupFunc: stock?.setupFunc,
    kernelFunc: ({ backend, inputs, attrs }) =>
      kernel(backend as Backend, inputs as never, attrs as Attributes),
  });
  return (backend, inputs, attrs) =>
    stock.kernelFunc({ backend: backend as never, inputs, attrs: attrs as never }) as tf.TensorInfo;
}
