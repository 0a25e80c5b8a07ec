// A batched matrix product in WGSL. A workgroup computes one tile, from slabs of the operands in shared memory.
import { accessesOf, footprint, type Expression, type Kernel, type Product } from '../plan/kernel';
import type { ProductShape } from '../trace/graph';
import { splitView } from '../trace/view';
import { repeat, Scope, WORKGROUP_SIZE, type Bind, type Part } from './expression';

// The threads form a square with this side, and each computes up to 4 × 4 results.
const SIDE = 16;
// Larger tiles reuse more of what they load, but a large GPU needs about this many to be busy.
const AMPLE_TILES = 256;

/** How one operand reaches shared memory: `depth` terms of the sum, for `span` rows or columns of the tile. */
interface Slab {
  operand: Expression;
  shape: number[];
  /** Which dimension of `shape` is summed over. The other of the last two runs along the tile. */
  summed: 1 | 2;
  span: number;
  depth: number;
  /** Where it lies in `board`. */
  start: number;
}

export function productPart(bind: Bind, kernel: Kernel, { shape, operands: [a, b] }: Product): Part {
  const [batch, m, k, n] = shape;
  const { height, width, down, across } = chooseTiles(shape);
  // Deeper slabs mean fewer barriers, but those of the largest tiles would pass the 16 KiB that a workgroup may share.
  const depth = k > SIDE && height + width <= 6 * SIDE ? 2 * SIDE : SIDE;
  const left: Slab = { operand: a, shape: [batch, m, k], summed: 2, span: height, depth, start: 0 };
  const start = depth * pitchOf(left);
  const right: Slab = { operand: b, shape: [batch, k, n], summed: 1, span: width, depth, start };

  const [rows, columns] = [range(height / SIDE), range(width / SIDE)];
  const sums = rows.flatMap((row) => columns.map((column) => ({ row, column, name: `sum${row}${column}` })));
  const fromSlab = (slab: Slab, thread: string, index: number): string =>
    `board[${slab.start + index * SIDE}u + level * ${pitchOf(slab)}u + ${thread}]`;
  const addTerm = `
    ${lines(rows, (row) => `let a${row} = ${fromSlab(left, 'y', row)};`)}
    ${lines(columns, (column) => `let b${column} = ${fromSlab(right, 'x', column)};`)}
    ${lines(sums, ({ row, column, name }) => `${name} += a${row} * b${column};`)}`;
  const addSlab = `
    ${fetchSlab(bind, left)}
    ${fetchSlab(bind, right)}
    workgroupBarrier();
    ${repeat('level', termsOf(left), addTerm)}
    ${k > depth ? 'workgroupBarrier();' : ''}`;

  const body = `
    let item = group / ${down * across}u;
    let top = group / ${across}u % ${down}u * ${height}u;
    let left = group % ${across}u * ${width}u;
    let y = thread / ${SIDE}u;
    let x = thread % ${SIDE}u;
    ${lines(sums, ({ name }) => `var ${name} = 0f;`)}
    ${repeat('slab', Math.ceil(k / depth), addSlab)}
    var results = array(${sums.map(({ name }) => name).join(', ')});
    ${writeResults(bind, kernel, [batch, m, n], rows.length, columns.length)}`;
  return { body, groups: batch * down * across, sharedFloats: start + depth * pitchOf(right) };
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const lines = <Item>(items: Item[], line: (item: Item) => string): string => items.map(line).join('\n');
// An odd pitch keeps the threads that write down a column out of each other's memory banks.
const pitchOf = (slab: Slab): number => slab.span + 1;

/** How much of a slab's depth is used. The sum is shared out evenly, so that the last slab is not mostly zeros. */
function termsOf({ shape, summed, depth }: Slab): number {
  return Math.ceil(shape[summed] / Math.ceil(shape[summed] / depth));
}

function chooseTiles([batch, m, , n]: ProductShape): Record<'height' | 'width' | 'down' | 'across', number> {
  const [large, small] = [4, 2].map((most) => {
    const [height, width] = [m, n].map((length) => Math.min(Math.ceil(length / SIDE), most) * SIDE);
    return { height, width, down: Math.ceil(m / height), across: Math.ceil(n / width) };
  });
  return batch * large.down * large.across >= AMPLE_TILES ? large : small;
}

/** Past an edge a thread reads the last element, and past the end of the sum it shares 0. */
function fetchSlab(bind: Bind, slab: Slab): string {
  const { operand, shape, summed, span, depth } = slab;
  const isSumInnermost = innermostDimension(operand, shape) === summed;
  const scope = new Scope(bind, shape, summed === 2 ? ['item', 'line', 'term'] : ['item', 'term', 'line']);
  const value = scope.value(operand);
  const fetch = `
    let slot = thread + turn * ${WORKGROUP_SIZE}u;
    let level = ${isSumInnermost ? `slot % ${depth}u` : `slot / ${span}u`};
    let place = ${isSumInnermost ? `slot / ${depth}u` : `slot % ${span}u`};
    let line = min(${summed === 2 ? 'top' : 'left'} + place, ${shape[3 - summed] - 1}u);
    let wanted = slab * ${termsOf(slab)}u + level;
    let term = min(wanted, ${shape[summed] - 1}u);
    ${scope.statements}
    board[${slab.start}u + level * ${pitchOf(slab)}u + place] = select(0f, ${value}, term == wanted);`;
  return repeat('turn', (span * depth) / WORKGROUP_SIZE, fetch);
}

/** The dimension, 1 or 2, along which the operand's largest read is closest together in memory. */
function innermostDimension(operand: Expression, shape: number[]): number {
  const [largest] = accessesOf([operand]).sort((a, b) => footprint(b) - footprint(a));
  const groups = largest && splitView(largest.view, shape);
  const strideOf = (dimension: number): number => groups?.[dimension].at(-1)?.stride || Infinity;
  return strideOf(1) < strideOf(2) ? 1 : 2;
}

/** All loads come before all stores, since a compiler must assume that they overlap and would not reorder them. */
function writeResults(bind: Bind, kernel: Kernel, shape: number[], rows: number, columns: number): string {
  const [, m, n] = shape;
  const [{ target, value }] = kernel.writes;
  const row = `top + y + cell / ${columns}u * ${SIDE}u`;
  const column = `left + x + cell % ${columns}u * ${SIDE}u`;
  const scope = new Scope(bind, shape, ['item', 'row', 'column']);
  const result = scope.value(value);
  const finish = `
    let row = min(${row}, ${m - 1}u);
    let column = min(${column}, ${n - 1}u);
    let core = results[cell];
    ${scope.statements}
    results[cell] = ${result};`;
  const store = `
    let row = ${row};
    let column = ${column};
    if (row < ${m}u && column < ${n}u) { ${scope.element(target)} = results[cell]; }`;
  const passes = value.kind === 'core' ? [store] : [finish, store];
  return lines(passes, (pass) => repeat('cell', rows * columns, pass));
}
