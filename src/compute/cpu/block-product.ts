// Block products on the CPU. Large blocks go to tfjs-wasm's XNNPACK; small ones would not repay its set-up.
import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { BLOCK_PRODUCT, type BlockProduct, type Blocks } from '../fused/block-product';
import { registerKernel } from '../fused/register';
import { copy, multiply, type Matrix, type Size } from './matrix';

// Multiply-adds at which a call to XNNPACK, with its copies, takes as long as a plain loop.
const LARGE_BLOCK = 25_000;

/** Emscripten replaces this view whenever an allocation grows the heap. */
const heapOf = (backend: BackendWasm): Float32Array =>
  (backend.wasm as unknown as { HEAPF32: Float32Array }).HEAPF32;
const startOf = (backend: BackendWasm, { dataId }: tf.TensorInfo): number =>
  backend.getMemoryOffset(dataId) / Float32Array.BYTES_PER_ELEMENT;

registerKernel('wasm', BLOCK_PRODUCT, (backend: BackendWasm, inputs, product: BlockProduct) => {
  const result = backend.makeOutput(product.c.shape, 'float32');
  const [aStart, bStart, cStart] = [inputs.a, inputs.b, result].map((tensor) => startOf(backend, tensor));
  product.m.forEach((m, block) => {
    const blockOf = (start: number, { starts, rowStep, columnStep }: Blocks): Matrix => ({
      start: start + starts[block],
      rowStep,
      columnStep,
    });
    const [a, b, c] = [blockOf(aStart, product.a), blockOf(bStart, product.b), blockOf(cStart, product.c)];
    const size = { m, k: product.k[block], n: product.n[block], scale: product.scale };
    if (m * size.k * size.n < LARGE_BLOCK) multiply(heapOf(backend), a, b, c, size);
    else multiplyLarge(backend, a, b, c, size);
  });
  return result;
});

/** tfjs-wasm reaches XNNPACK only for one product of two contiguous matrices, neither transposed. */
function multiplyLarge(
  backend: BackendWasm,
  a: Matrix,
  b: Matrix,
  c: Matrix,
  { m, k, n, scale }: Size,
): void {
  const whole = (tensor: tf.TensorInfo): Matrix => ({
    start: startOf(backend, tensor),
    rowStep: tensor.shape[1],
    columnStep: 1,
  });
  const inputs = { a: backend.makeOutput([m, k], 'float32'), b: backend.makeOutput([k, n], 'float32') };
  // Scaling is slower than copying, so the smaller operand takes it.
  const [leftScale, rightScale] = m < n ? [scale, 1] : [1, scale];
  copy(heapOf(backend), a, whole(inputs.a), m, k, leftScale);
  copy(heapOf(backend), b, whole(inputs.b), k, n, rightScale);
  const attrs = { transposeA: false, transposeB: false };
  const product = tf
    .getKernel(tf.BatchMatMul, 'wasm')
    .kernelFunc({ inputs, attrs, backend }) as tf.TensorInfo;
  copy(heapOf(backend), whole(product), c, m, n);
  for (const { dataId } of [inputs.a, inputs.b, product]) backend.disposeData(dataId);
}
