// tfjs's kernels that rearrange, reduce or multiply tensors, written in the graph's primitives.
import { backend_util, slice_util, util, type DataType, type TensorInfo } from '@tensorflow/tfjs';
import { apply, filled, gathered, joined, literal, moved, product, reduced, sliced } from './graph';
import type { Around, Node, Reducer } from './graph';
import { permutation, sizeOf } from './view';

/** A tensor during a recording. Without a `dtype`, a kernel's result has that of its first input. */
export interface Traced {
  node: Node;
  shape: number[];
  dtype?: DataType;
}

/** The attributes that tfjs passes to one kernel or another. */
interface Attributes {
  axis: number;
  reductionIndices: number;
  keepDims: boolean;
  dim: number;
  shape: number[];
  perm: number[];
  reps: number[];
  begin: number[];
  size: number[];
  numOrSizeSplits: number[];
  paddings: [number, number][];
  constantValue: number;
  batchDims: number;
  transposeA: boolean;
  transposeB: boolean;
  value: number;
  start: number;
  stop: number;
  step: number;
  dtype?: DataType;
}

type ShapedKernel = (inputs: Record<string, Traced>, attributes: Attributes) => Traced | Traced[];

export const SHAPED_KERNELS: Record<string, ShapedKernel> = {
  Fill: (_, { shape, value, dtype }) => ({ node: filled(value, sizeOf(shape)), shape, dtype }),
  Range: (_, { start, stop, step, dtype }) => {
    const length = Math.ceil((stop - start) / step);
    return { node: literal(counting(length).map((index) => start + index * step)), shape: [length], dtype };
  },

  Reshape: ({ x }, { shape }) => ({ ...x, shape: util.inferFromImplicitShape(shape, x.node.size) }),
  ExpandDims: ({ input }, { dim }) => withNewAxis(input, dim),
  Transpose: ({ x }, { perm }) => transposed(x, perm),
  Tile: ({ x }, { reps }) => {
    const axes = x.shape.flatMap((size, from) => [{ size: reps[from] }, { from, size }]);
    return {
      node: moved(x.node, { shape: x.shape, axes }),
      shape: x.shape.map((size, axis) => size * reps[axis]),
    };
  },
  Slice: ({ x }, { begin, size }) => {
    const [starts, shape] = slice_util.parseSliceParams(asInfo(x), begin, size);
    return { node: sliced(x.node, x.shape, starts, shape), shape };
  },
  SplitV: ({ x }, { numOrSizeSplits, axis }) => {
    const along = axisOf(x, axis);
    return split(x, along, backend_util.prepareSplitSize(asInfo(x), numOrSizeSplits, along));
  },
  Unpack: ({ value }, { axis }) => {
    const along = axisOf(value, axis);
    const parts = split(value, along, new Array<number>(value.shape[along]).fill(1));
    return parts.map((part) => ({ ...part, shape: part.shape.toSpliced(along, 1) }));
  },
  Concat: (parts, { axis }) => concatenated(Object.values(parts), axis),
  Pack: (parts, { axis }) => {
    const slabs = Object.values(parts).map((part) => withNewAxis(part, axis));
    return concatenated(slabs, axis);
  },
  PadV2: ({ x }, { paddings, constantValue }) =>
    paddings.reduce((padded, lengths, axis) => {
      const [before, after] = lengths.map((length) => {
        const shape = padded.shape.with(axis, length);
        return { node: filled(constantValue, sizeOf(shape)), shape };
      });
      return concatenated([before, padded, after], axis);
    }, x),
  GatherV2: ({ x, indices }, { axis, batchDims }) => {
    if (batchDims !== 0) throw new Error('A gather with batchDims cannot be recorded');
    const along = axisOf(x, axis);
    const shape = x.shape.toSpliced(along, 1, ...indices.shape);
    return { node: gathered(x.node, around(x.shape, along), indices.node), shape };
  },

  Sum: ({ x }, { axis, keepDims }) => reduce('add', x, axis, keepDims),
  Max: ({ x }, { reductionIndices, keepDims }) => reduce('max', x, reductionIndices, keepDims),
  Mean: ({ x }, { axis, keepDims }) => {
    const { node, shape } = reduce('add', x, axis, keepDims);
    return { node: apply('multiply', node, node.size / x.node.size), shape, dtype: 'float32' };
  },
  ArgMax: ({ x }, { axis }) => {
    const along = axisOf(x, axis);
    const length = x.shape[along];
    const isLargest = apply('equal', x.node, spreadOver(x, reduce('max', x, along, true)));
    // Counting down makes the first of equal values win.
    const countdown = literal(counting(length).reverse());
    const ranks = spreadOver(x, { node: countdown, shape: x.shape.map(() => 1).with(along, length) });
    const { node, shape } = reduce('max', { ...x, node: apply('multiply', isLargest, ranks) }, along, false);
    return { node: apply('subtract', length - 1, node), shape, dtype: 'int32' };
  },
  Softmax: ({ logits }, { dim }) => {
    const shifted = apply('subtract', logits.node, spreadOver(logits, reduce('max', logits, dim, true)));
    const powers = { ...logits, node: apply('exp', shifted) };
    return {
      ...logits,
      node: apply('divide', powers.node, spreadOver(logits, reduce('add', powers, dim, true))),
    };
  },
  BatchMatMul: ({ a, b }, { transposeA, transposeB }) => {
    const left = transposeA ? withLastTwoSwapped(a) : a;
    const right = transposeB ? withLastTwoSwapped(b) : b;
    const batch = backend_util.assertAndGetBroadcastShape(left.shape.slice(0, -2), right.shape.slice(0, -2));
    const [m, k] = left.shape.slice(-2);
    const [rows, n] = right.shape.slice(-2);
    if (rows !== k) throw new Error(`Cannot multiply [${left.shape}] by [${right.shape}]`);
    const operands = [broadcast(left, [...batch, m, k]), broadcast(right, [...batch, k, n])];
    return { node: product(operands[0], operands[1], [sizeOf(batch), m, k, n]), shape: [...batch, m, n] };
  },
};

export function broadcast(x: Traced, shape: number[]): Node {
  const missing = shape.length - x.shape.length;
  const axes = shape.map((size, axis) => ({
    from: x.shape[axis - missing] === size ? axis - missing : undefined,
    size,
  }));
  return moved(x.node, { shape: x.shape, axes });
}

const spreadOver = (whole: Traced, part: Traced): Node => broadcast(part, whole.shape);
const counting = (length: number): number[] => Array.from({ length }, (_, index) => index);
const axisOf = (x: Traced, axis: number): number => util.parseAxisParam(axis, x.shape)[0];
const asInfo = ({ shape, node }: Traced): TensorInfo => ({ shape, dataId: node, dtype: 'float32' });

function around(shape: number[], first: number, end: number = first + 1): Around {
  return [sizeOf(shape.slice(0, first)), sizeOf(shape.slice(first, end)), sizeOf(shape.slice(end))];
}

function withNewAxis(x: Traced, axis: number): Traced {
  return { ...x, shape: x.shape.toSpliced(axis < 0 ? x.shape.length + 1 + axis : axis, 0, 1) };
}

function transposed(x: Traced, order: number[]): Traced {
  return { node: moved(x.node, permutation(x.shape, order)), shape: order.map((axis) => x.shape[axis]) };
}

function withLastTwoSwapped(x: Traced): Traced {
  const rank = x.shape.length;
  return transposed(x, [...counting(rank - 2), rank - 1, rank - 2]);
}

function split(x: Traced, axis: number, lengths: number[]): Traced[] {
  const starts = x.shape.map(() => 0);
  return lengths.map((length) => {
    const shape = x.shape.with(axis, length);
    const node = sliced(x.node, x.shape, starts, shape);
    starts[axis] += length;
    return { node, shape };
  });
}

function concatenated(parts: Traced[], axis: number): Traced {
  const along = axisOf(parts[0], axis);
  const shapes = parts.map((part) => part.shape);
  backend_util.assertParamsConsistent(shapes, along);
  const nodes = parts.map((part) => part.node);
  return {
    node: joined(nodes, around(shapes[0], along)[0]),
    shape: backend_util.computeOutShape(shapes, along),
  };
}

/** Each run of neighbouring axes is one reduction. */
function reduce(reducer: Reducer, x: Traced, axis: number | number[], keepDims: boolean): Traced {
  const axes = util.parseAxisParam(axis, x.shape);
  const shape = [...x.shape];
  let node = x.node;
  for (const first of axes.filter((candidate) => !axes.includes(candidate - 1))) {
    let end = first;
    while (axes.includes(end)) end++;
    node = reduced(reducer, node, around(shape, first, end));
    shape.fill(1, first, end);
  }
  return { node, shape: keepDims ? shape : shape.filter((_, index) => !axes.includes(index)) };
}
