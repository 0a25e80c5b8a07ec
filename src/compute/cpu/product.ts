// A batched matrix product, computed in tiles whose sums stay in registers.
import type { Access, Expression, Kernel, Product } from '../plan/kernel';
import { splitView, type Axis } from '../trace/view';
import { addressAt, FLOAT_BYTES, LANES, plusTimes } from './addresses';
import { f32x4, i32, v128, type Code, type FunctionBuilder } from './assembler';
import type { Context } from './elementwise';

// These sums and their operands fit in the 16 vector registers of x86-64, and keep its multipliers busy.
const TILE_ROWS = 4;
const TILE_VECTORS = 2;

/** Steps are in bytes. */
interface Matrix {
  batchAxes: Axis[];
  rowStep: number;
  columnStep: number;
}

/** Nothing unless the expression is a plain read with one stride for rows and one for columns. */
export function asMatrix(expression: Expression, shape: number[]): Matrix | undefined {
  if (expression.kind !== 'access' || expression.picks.length > 0) return undefined;
  const [batchAxes, rows, columns] = splitView(expression.view, shape) ?? [];
  if (!batchAxes || rows.length > 1 || columns.length > 1) return undefined;
  const [rowStep, columnStep] = [rows, columns].map((axes) => (axes[0]?.stride ?? 0) * FLOAT_BYTES);
  return { batchAxes, rowStep, columnStep };
}

/** The right operand and the target must have contiguous rows of at least one vector. */
export function productCode({ builder, addressOf }: Context, { writes }: Kernel, core: Product): Code {
  const [batch, m, k, n] = core.shape;
  const accesses = [...core.operands, writes[0].target] as Access[];
  const shapes = [
    [batch, m, k],
    [batch, k, n],
    [batch, m, n],
  ];
  const matrices = accesses.map((access, index) => asMatrix(access, shapes[index])!);
  const [a, , c] = matrices;
  const starts = matrices.map(() => builder.integer());

  /** `columns` are the floats, past `columnBytes`, at which the tile's vectors start. */
  const tile = (row: Code, rows: number, columnBytes: Code, columns: number[]): Code => {
    const corners = [
      plusTimes(starts[0].get, row, a.rowStep),
      i32.add(starts[1].get, columnBytes),
      i32.add(plusTimes(starts[2].get, row, c.rowStep), columnBytes),
    ];
    return tileCode(builder, matrices, corners, { rows, columns, depth: k });
  };

  const band = (row: Code, rows: number): Code => {
    const width = TILE_VECTORS * LANES;
    const whole = Math.floor(n / width);
    // The last vector of a row is moved back to end with it, and so computes a few columns twice.
    const rest = vectorStarts(n % width).map((column) => Math.min(whole * width + column, n - LANES));
    return [
      builder.repeat(whole, width * FLOAT_BYTES, (bytes) => tile(row, rows, bytes, vectorStarts(width))),
      rest.length > 0 ? tile(row, rows, i32.of(0), rest) : [],
    ];
  };

  const restRows = m % TILE_ROWS;
  return builder.repeat(batch, 1, (item) => [
    starts.map((start, index) =>
      start.set(addressAt(addressOf, accesses[index], matrices[index].batchAxes, item)),
    ),
    builder.repeat((m - restRows) / TILE_ROWS, TILE_ROWS, (row) => band(row, TILE_ROWS)),
    restRows > 0 ? band(i32.of(m - restRows), restRows) : [],
  ]);
}

function vectorStarts(width: number): number[] {
  return Array.from({ length: Math.ceil(width / LANES) }, (_, vector) => vector * LANES);
}

function tileCode(
  builder: FunctionBuilder,
  [a, b, c]: Matrix[],
  corners: Code[],
  { rows, columns, depth }: { rows: number; columns: number[]; depth: number },
): Code {
  const [left, right, target] = corners.map(() => builder.integer());
  const sums = Array.from({ length: rows }, () => columns.map(() => builder.vector()));
  const rightValues = columns.map(() => builder.vector());
  const leftValue = builder.vector();
  const step = [
    rightValues.map((value, vector) => value.set(v128.load(right.get, columns[vector] * FLOAT_BYTES))),
    sums.map((rowSums, row) => [
      leftValue.set(v128.loadSplat(left.get, row * a.rowStep)),
      rowSums.map((sum, vector) =>
        sum.set(f32x4.add(sum.get, f32x4.multiply(leftValue.get, rightValues[vector].get))),
      ),
    ]),
    left.set(i32.add(left.get, i32.of(a.columnStep))),
    right.set(i32.add(right.get, i32.of(b.rowStep))),
  ];
  return [
    left.set(corners[0]),
    right.set(corners[1]),
    sums.flat().map((sum) => sum.set(f32x4.of(0))),
    builder.repeat(depth, 1, () => step),
    target.set(corners[2]),
    sums.map((rowSums, row) =>
      rowSums.map((sum, vector) =>
        v128.store(target.get, row * c.rowStep + columns[vector] * FLOAT_BYTES, sum.get),
      ),
    ),
  ];
}
