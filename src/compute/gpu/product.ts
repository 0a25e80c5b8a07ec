// A batched matrix product in WGSL. A workgroup computes one tile, from slabs of the operands in shared memory.
import { accessesOf, footprint, type Expression, type Kernel, type Product } from '../plan/kernel';
import { splitView } from '../trace/view';
import { Scope, WORKGROUP_SIZE, type Bind, type Part } from './expression';

// The threads form a square with this side, and each computes up to 4 × 4 results.
const SIDE = 16;
// Larger tiles reuse more of what they load, but a large GPU needs about this many to be busy.
const AMPLE_TILES = 256;

/** How one operand reaches shared memory: `depth` steps of the sum, for `span` rows or columns of the tile. */
interface Slab {
  operand: Expression;
  shape: number[];
  /** Which dimension of `shape` is summed over. The other of the last two runs along the tile. */
  summed: 1 | 2;
  corner: string;
  span: number;
  start: number;
}

export function productPart(bind: Bind, kernel: Kernel, { shape, operands }: Product): Part {
  const [batch, m, k, n] = shape;
  const fit = (length: number, most: number): number => Math.min(Math.ceil(length / SIDE), most) * SIDE;
  const tilesOf = (most: number): number => batch * Math.ceil(m / fit(m, most)) * Math.ceil(n / fit(n, most));
  const most = tilesOf(4) >= AMPLE_TILES ? 4 : 2;
  const [height, width] = [fit(m, most), fit(n, most)];
  const [down, across] = [Math.ceil(m / height), Math.ceil(n / width)];
  // Deeper slabs mean fewer barriers, and two of the largest stay within the 16 KiB that a workgroup may share.
  const depth = k > SIDE && height + width <= 6 * SIDE ? 2 * SIDE : SIDE;

  const left: Slab = {
    operand: operands[0],
    shape: [batch, m, k],
    summed: 2,
    corner: 'top',
    span: height,
    start: 0,
  };
  const start = depth * pitchOf(left);
  const right: Slab = {
    operand: operands[1],
    shape: [batch, k, n],
    summed: 1,
    corner: 'left',
    span: width,
    start,
  };
  const [rows, columns] = [range(height / SIDE), range(width / SIDE)];
  const cells = rows.flatMap((row) => columns.map((column) => ({ row, column, name: `c${row}${column}_` })));
  const fetches = [...fetchSlab(bind, left, depth), ...fetchSlab(bind, right, depth)];
  const fromSlab = (slab: Slab, thread: string, index: number): string =>
    `board[${slab.start + index * SIDE}u + level * ${pitchOf(slab)}u + ${thread}]`;

  const body = `
    let item = group / ${down * across}u;
    let top = group / ${across}u % ${down}u * ${height}u;
    let left = group % ${across}u * ${width}u;
    let y = thread / ${SIDE}u;
    let x = thread % ${SIDE}u;
    ${lines(cells, ({ name }) => `var ${name}core = 0f;`)}
    for (var done = 0u; done < ${k}u; done += ${depth}u) {
      ${lines(fetches, (fetch) => fetch.load)}
      ${lines(fetches, (fetch) => fetch.share)}
      workgroupBarrier();
      for (var level = 0u; level < ${Math.min(depth, k)}u; level++) {
        ${lines(rows, (row) => `let a${row} = ${fromSlab(left, 'y', row)};`)}
        ${lines(columns, (column) => `let b${column} = ${fromSlab(right, 'x', column)};`)}
        ${lines(cells, ({ row, column, name }) => `${name}core += a${row} * b${column};`)}
      }
      workgroupBarrier();
    }
    ${writeCells(bind, kernel, [batch, m, n], cells)}`;
  return { body, groups: batch * down * across, sharedFloats: start + depth * pitchOf(right) };
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const lines = <Item>(items: Item[], line: (item: Item) => string): string => items.map(line).join('\n');
// An odd pitch keeps the threads that write down a column out of each other's memory banks.
const pitchOf = (slab: Slab): number => slab.span + 1;

/** Each thread's share of a slab. Past an edge it reads the last element, and past the end of the sum it gives 0. */
function fetchSlab(bind: Bind, slab: Slab, depth: number): { load: string; share: string }[] {
  const { operand, shape, summed, corner, span } = slab;
  const isSumInnermost = innermostDimension(operand, shape) === summed;
  return range((span * depth) / WORKGROUP_SIZE).map((turn) => {
    const name = `${corner}${turn}_`;
    const slot = `(thread + ${turn * WORKGROUP_SIZE}u)`;
    const [level, place] = isSumInnermost
      ? [`${slot} % ${depth}u`, `${slot} / ${depth}u`]
      : [`${slot} / ${span}u`, `${slot} % ${span}u`];
    const position = summed === 2 ? [`${name}place`, `${name}term`] : [`${name}term`, `${name}place`];
    const scope = new Scope(bind, shape, ['item', ...position], name);
    const value = `select(0f, ${scope.value(operand)}, ${shape[summed]}u > done + ${level})`;
    const load = `
      let ${name}place = min(${corner} + ${place}, ${shape[3 - summed] - 1}u);
      let ${name}term = min(done + ${level}, ${shape[summed] - 1}u);
      ${scope.statements}`;
    return { load, share: `board[${slab.start}u + ${level} * ${pitchOf(slab)}u + ${place}] = ${value};` };
  });
}

/** The dimension, 1 or 2, along which the operand's largest read is closest together in memory. */
function innermostDimension(operand: Expression, shape: number[]): number {
  const [largest] = accessesOf([operand]).sort((a, b) => footprint(b) - footprint(a));
  const groups = largest && splitView(largest.view, shape);
  const strideOf = (dimension: number): number => groups?.[dimension].at(-1)?.stride || Infinity;
  return strideOf(1) < strideOf(2) ? 1 : 2;
}

/** All loads come before all stores, since a compiler must assume that they overlap and would not reorder them. */
function writeCells(
  bind: Bind,
  { writes: [{ target, value }] }: Kernel,
  shape: number[],
  cells: { row: number; column: number; name: string }[],
): string {
  const [, m, n] = shape;
  const writes = cells.map(({ row, column, name }) => {
    const [down, across] = [`top + y + ${row * SIDE}u`, `left + x + ${column * SIDE}u`];
    const scope = new Scope(bind, shape, ['item', `${name}row`, `${name}column`], name);
    const assignment = `${scope.element(target)} = ${scope.value(value)};`;
    const load = `
      let ${name}row = min(${down}, ${m - 1}u);
      let ${name}column = min(${across}, ${n - 1}u);
      ${scope.statements}`;
    return { load, store: `if (${name}row == ${down} && ${name}column == ${across}) { ${assignment} }` };
  });
  return `${lines(writes, (write) => write.load)}\n${lines(writes, (write) => write.store)}`;
}
