// The few kinds of work that every recorded tfjs kernel comes down to, with the algebra that removes some of it.
import { lengthOf, permutation, sizeOf, type Move } from './view';

/** A run of floats in the device's memory. Integers and booleans are held as floats too. */
export interface Block {
  size: number;
  /** What it holds from the start, if it is a table that the recorded function made. */
  values?: Float32Array;
}

/** The element-wise primitives, as they act on plain numbers. */
const OPERATORS = {
  add: (a: number, b: number) => a + b,
  subtract: (a: number, b: number) => a - b,
  multiply: (a: number, b: number) => a * b,
  divide: (a: number, b: number) => a / b,
  max: Math.max,
  min: Math.min,
  less: (a: number, b: number) => Number(a < b),
  equal: (a: number, b: number) => Number(a === b),
  select: (condition: number, a: number, b: number) => (condition ? a : b),
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  floor: Math.floor,
  trunc: Math.trunc,
} satisfies Record<string, (...args: number[]) => number>;

export type Operator = keyof typeof OPERATORS;
export type Reducer = 'add' | 'max';

/** The lowest float stands in for -∞, which WGSL lacks. */
export const REDUCER_START = { add: 0, max: -3.4e38 };

/** [outer, length, inner]: a tensor seen around the one axis that is worked on. */
export type Around = [number, number, number];
/** [batch, m, k, n]: [batch, m, k] by [batch, k, n]. */
export type ProductShape = [number, number, number, number];

type Work =
  | { kind: 'number'; value: number }
  | { kind: 'stored'; block: Block }
  | { kind: 'apply'; operator: Operator }
  | { kind: 'move'; move: Move }
  | { kind: 'gather'; shape: Around }
  | { kind: 'join'; outer: number }
  | { kind: 'reduce'; reducer: Reducer; shape: Around }
  | { kind: 'product'; shape: ProductShape };

/** A flat, row-major tensor that is yet to be computed. `order` is when it was recorded. */
export type Node = Work & { size: number; args: Node[]; order: number };

// A sum longer than these is done in parts, which are then added. That spreads it over a GPU with no
// atomics, and keeps the operands of a product in the CPU's cache.
const LONGEST_PRODUCT_SUM = 192;
const LONGEST_STRIDED_SUM = 256;
const LONGEST_ROW_SUM = 1024;
// With this many results there is already enough to do side by side.
const AMPLE_RESULTS = 2 ** 19;

let recorded = 0;

function createNode(work: Work, size: number, args: Node[] = []): Node {
  return { ...work, size, args, order: recorded++ };
}

const isNumber = (node: Node, value: number): boolean => node.kind === 'number' && node.value === value;

export function filled(value: number, size: number): Node {
  return createNode({ kind: 'number', value: Math.fround(value) }, size);
}

export function stored(block: Block): Node {
  return createNode({ kind: 'stored', block }, block.size);
}

export function literal(values: ArrayLike<number>): Node {
  let same = 1;
  while (same < values.length && values[same] === values[0]) same++;
  if (same >= values.length) return filled(values[0], values.length);
  return stored({ size: values.length, values: new Float32Array(values) });
}

/** The nodes among `operands` are of one size. */
export function apply(operator: Operator, ...operands: (Node | number)[]): Node {
  const { size } = operands.find((operand) => typeof operand !== 'number')!;
  const args = operands.map((operand) => (typeof operand === 'number' ? filled(operand, size) : operand));
  const [a, b] = args;
  if (args.every((arg) => arg.kind === 'number')) {
    const evaluate: (...values: number[]) => number = OPERATORS[operator];
    return filled(evaluate(...args.map((arg) => arg.value)), size);
  }
  if (operator === 'divide' && b.kind === 'number') return apply('multiply', a, 1 / b.value);
  if (operator === 'multiply' && (isNumber(a, 0) || isNumber(b, 1))) return a;
  if (operator === 'multiply' && (isNumber(b, 0) || isNumber(a, 1))) return b;
  if ((operator === 'add' || operator === 'subtract') && isNumber(b, 0)) return a;
  if (operator === 'add' && isNumber(a, 0)) return b;
  return createNode({ kind: 'apply', operator }, size, args);
}

export function moved(x: Node, move: Move): Node {
  const size = lengthOf(move.axes);
  if (x.kind === 'number') return filled(x.value, size);
  const sources = move.axes.filter((axis) => axis.size > 1).map((axis) => axis.from ?? NaN);
  const inOrder = sources.every((from, index) => from > (sources[index - 1] ?? -1));
  if (inOrder && size === x.size) return x;
  return createNode({ kind: 'move', move }, size, [x]);
}

export function sliced(x: Node, shape: number[], starts: number[], sizes: number[]): Node {
  return moved(x, { shape, axes: sizes.map((size, from) => ({ from, start: starts[from], size })) });
}

/** An index out of range reads the nearest end. */
export function gathered(x: Node, shape: Around, indices: Node): Node {
  const [outer, length, inner] = shape;
  const size = outer * indices.size * inner;
  if (x.kind === 'number') return filled(x.value, size);
  const inRange = apply('min', apply('max', indices, 0), length - 1);
  return createNode({ kind: 'gather', shape }, size, [x, inRange]);
}

/** Each part is seen as `outer` rows, and the rows are laid end to end. */
export function joined(parts: Node[], outer: number): Node {
  const args = parts.filter((part) => part.size > 0);
  const size = args.reduce((sum, part) => sum + part.size, 0);
  if (args.length === 1) return args[0];
  if (args.every((part) => isNumber(part, 0))) return filled(0, size);
  return createNode({ kind: 'join', outer }, size, args);
}

export function reduced(reducer: Reducer, x: Node, [outer, length, inner]: Around): Node {
  if (length === 1) return x;
  if (x.kind === 'number') return filled(reducer === 'add' ? x.value * length : x.value, outer * inner);
  const parts = countParts(length, inner === 1 ? LONGEST_ROW_SUM : LONGEST_STRIDED_SUM, outer * inner);
  const shape: Around = [outer * parts, length / parts, inner];
  const partial = createNode({ kind: 'reduce', reducer, shape }, outer * parts * inner, [x]);
  return reduced(reducer, partial, [outer, parts, inner]);
}

export function product(a: Node, b: Node, [batch, m, k, n]: ProductShape): Node {
  if (isNumber(a, 0) || isNumber(b, 0)) return filled(0, batch * m * n);
  if (n < 4 || k === 1) return narrowProduct(a, b, [batch, m, k, n]);
  const parts = countParts(k, LONGEST_PRODUCT_SUM, batch * m * n);
  const partsOfA = moved(a, permutation([batch, m, parts, k / parts], [0, 2, 1, 3]));
  const shape: ProductShape = [batch * parts, m, k / parts, n];
  const partial = createNode({ kind: 'product', shape }, sizeOf([batch, parts, m, n]), [partsOfA, b]);
  return reduced('add', partial, [batch, parts, m * n]);
}

/** A product too narrow to fill a vector, as a plain sum of products. */
function narrowProduct(a: Node, b: Node, [batch, m, k, n]: ProductShape): Node {
  const spread = (x: Node, shape: number[], sources: (number | undefined)[]): Node =>
    moved(x, { shape, axes: [batch, m, n, k].map((size, axis) => ({ from: sources[axis], size })) });
  const left = spread(a, [batch, m, k], [0, 1, undefined, 2]);
  const right = spread(b, [batch, k, n], [0, undefined, 2, 1]);
  return reduced('add', apply('multiply', left, right), [batch * m * n, k, 1]);
}

/** A power of two, since those divide a batch, and so cut a strided view cleanly. */
function countParts(length: number, longest: number, results: number): number {
  let parts = 1;
  while (length / parts > longest && length % (2 * parts) === 0 && results * parts < AMPLE_RESULTS)
    parts *= 2;
  return parts;
}
