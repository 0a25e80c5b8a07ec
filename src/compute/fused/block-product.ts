// Many matrix products at once, read from and written to strided blocks of three tensors. It does attention's and
// the softmax heads' products with no transposes or padding, and its two gradients are block products too.
import * as tf from '@tensorflow/tfjs';

export const BLOCK_PRODUCT = 'BlockProduct';

/** Where each product's matrix lies in a tensor. The blocks must cover the tensor, and not overlap. */
export interface Blocks {
  shape: number[];
  starts: number[];
  rowStep: number;
  columnStep: number;
}

/** For each block, c = scale · a · b, where a is m × k and b is k × n. */
export interface BlockProduct {
  a: Blocks;
  b: Blocks;
  c: Blocks;
  m: number[];
  k: number[];
  n: number[];
  scale: number;
}

export function blockProduct(a: tf.Tensor, b: tf.Tensor, product: BlockProduct): tf.Tensor {
  return tf.engine().runKernel(BLOCK_PRODUCT, { a, b }, product as never);
}

export function transposed(blocks: Blocks): Blocks {
  return { ...blocks, rowStep: blocks.columnStep, columnStep: blocks.rowStep };
}

/** The sizes of `count` products that are all alike. */
export function alike(count: number, ...sizes: number[]): Pick<BlockProduct, 'm' | 'k' | 'n'> {
  const [m, k, n] = sizes.map((size) => new Array<number>(count).fill(size));
  return { m, k, n };
}

/** The product that gives the gradient of `b`, from `a` and the gradient of `c`. */
export function gradientOfRight({ a, b, c, m, k, n, scale }: BlockProduct): BlockProduct {
  return { a: transposed(a), b: c, c: b, m: k, k: m, n, scale };
}

function gradientOfLeft({ a, b, c, m, k, n, scale }: BlockProduct): BlockProduct {
  return { a: c, b: transposed(b), c: a, m, k: n, n: k, scale };
}

tf.registerGradient({
  kernelName: BLOCK_PRODUCT,
  inputsToSave: ['a', 'b'],
  gradFunc(dc, [a, b], attrs) {
    const product = attrs as unknown as BlockProduct;
    return {
      a: () => tf.reshape(blockProduct(dc as tf.Tensor, b, gradientOfLeft(product)), a.shape),
      b: () => tf.reshape(blockProduct(a, dc as tf.Tensor, gradientOfRight(product)), b.shape),
    };
  },
});
