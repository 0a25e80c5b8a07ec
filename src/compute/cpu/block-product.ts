// Block products on the CPU. Most go to tfjs-wasm's XNNPACK; the smallest would not repay its set-up.
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { BLOCK_PRODUCT, type BlockProduct, type Blocks } from '../fused/block-product';
import { registerKernel } from '../fused/register';
import { heapOf, moduleOf, startOf } from './heap';
import { copy, multiply, type Matrix, type Size } from './matrix';

// Multiply-adds at which a call to XNNPACK, with its copies, takes as long as a plain loop.
const SMALL_BLOCK = 9000;
// tfjs-wasm counts its tensors' ids up from 1, and never gets this far.
const [A_ID, B_ID, C_ID] = [1, 2, 3].map((back) => 2 ** 31 - back);
// The shapes of the two operands, [1, m, k] and [1, k, n].
const SHAPE_WORDS = 6;
// XNNPACK may read one vector past the end of an operand.
const SLACK_WORDS = 4;
const WORD_BYTES = Float32Array.BYTES_PER_ELEMENT;

registerKernel('wasm', BLOCK_PRODUCT, (backend: BackendWasm, inputs, product: BlockProduct) => {
  const { m, k, n, scale } = product;
  const mostWords = m.reduce((most, rows, at) => Math.max(most, rows * k[at] + (k[at] + rows) * n[at]), 0);
  const result = backend.makeOutput(product.c.shape, 'float32');
  const scratch = backend.makeOutput([SHAPE_WORDS + mostWords + SLACK_WORDS], 'float32');
  const [aStart, bStart, cStart, scratchStart] = [inputs.a, inputs.b, result, scratch].map((tensor) =>
    startOf(backend, tensor),
  );
  const multiplyPacked = packedMultiplier(backend, scratchStart);

  m.forEach((rows, block) => {
    const size = { m: rows, k: k[block], n: n[block], scale };
    const blockOf = (start: number, { starts, rowStep, columnStep }: Blocks): Matrix => ({
      start: start + starts[block],
      rowStep,
      columnStep,
    });
    const a = blockOf(aStart, product.a);
    const b = blockOf(bStart, product.b);
    const c = blockOf(cStart, product.c);
    if (size.m * size.k * size.n < SMALL_BLOCK) multiply(heapOf(backend), a, b, c, size);
    else multiplyPacked(a, b, c, size);
  });
  backend.disposeData(scratch.dataId);
  return result;
});

/**
 * tfjs-wasm reaches XNNPACK only for one product of two contiguous matrices, neither transposed. This calls the same
 * function as its `BatchMatMul` kernel, whose bookkeeping would add half as much again to each of attention's blocks.
 */
function packedMultiplier(
  backend: BackendWasm,
  scratch: number,
): (a: Matrix, b: Matrix, c: Matrix, size: Size) => void {
  const wasm = moduleOf(backend);
  const batchMatMul = wasm.cwrap('BatchMatMul', null, new Array(9).fill('number'));
  const [aShape, bShape] = [scratch * WORD_BYTES, (scratch + SHAPE_WORDS / 2) * WORD_BYTES];

  return (a, b, c, { m, k, n, scale }) => {
    const left = { start: scratch + SHAPE_WORDS, rowStep: k, columnStep: 1 };
    const right = { start: left.start + m * k, rowStep: n, columnStep: 1 };
    const product = { start: right.start + k * n, rowStep: n, columnStep: 1 };
    // Scaling is slower than copying, so it goes with the smaller operand or one that is transposed anyway.
    const scalesRight = n <= m || (b.columnStep !== 1 && a.columnStep === 1);
    copy(heapOf(backend), a, left, m, k, scalesRight ? 1 : scale);
    copy(heapOf(backend), b, right, k, n, scalesRight ? scale : 1);
    wasm.HEAP32.set([1, m, k, 1, k, n], scratch);
    wasm.tfjs.registerTensor(A_ID, m * k, left.start * WORD_BYTES);
    wasm.tfjs.registerTensor(B_ID, k * n, right.start * WORD_BYTES);
    wasm.tfjs.registerTensor(C_ID, m * n, product.start * WORD_BYTES);
    batchMatMul(A_ID, aShape, 3, B_ID, bShape, 3, false, false, C_ID);
    // This also drops XNNPACK's packed copy of the right operand, which is cached under its id.
    for (const id of [A_ID, B_ID, C_ID]) wasm.tfjs.disposeData(id);
    copy(heapOf(backend), product, c, m, n);
  };
}
