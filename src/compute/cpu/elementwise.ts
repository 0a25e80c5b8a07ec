// Element-wise kernels and reductions as SIMD loops: over rows, and within a row four floats at a time.
import { accessesOf, type Access, type Expression, type Kernel, type Reduction } from '../plan/kernel';
import { REDUCER_START, type Reducer } from '../trace/graph';
import { createView, splitView } from '../trace/view';
import { addressAt, FLOAT_BYTES, LANES, plusTimes, type AddressOf } from './addresses';
import { f32x4, i32, v128, type Code, type FunctionBuilder } from './assembler';
import { operate } from './operators';

/** What every part of a kernel's code is written with. */
export interface Context {
  builder: FunctionBuilder;
  addressOf: AddressOf;
}

export function elementwiseCode(context: Context, { size, writes }: Kernel): Code {
  const expressions = writes.flatMap(({ target, value }) => [target, value]);
  return forEachRow(context, size, expressions, (row) =>
    row.forEachVector((vector) => {
      const values = writes.map(({ value }) => vector.evaluate(value));
      return writes.map(({ target }, index) => vector.store(target, values[index]));
    }),
  );
}

/** Reads the operand in order, and combines each element into its result. `target` must be contiguous. */
export function reductionCode(context: Context, { size, writes }: Kernel, core: Reduction): Code {
  const [outer, length, inner] = core.shape;
  const [{ target }] = writes;
  const [operand] = core.operands;
  const start: Expression = { kind: 'number', value: REDUCER_START[core.reducer] };
  const axes = [
    { size: outer, stride: inner },
    { size: length, stride: 0 },
    { size: inner, stride: 1 },
  ];
  const results = { ...target, view: createView(axes, target.view.offset) };
  const combined: Expression = { kind: 'apply', operator: core.reducer, args: [results, operand] };
  const accumulate =
    inner > 1
      ? elementwiseCode(context, { size: size * length, writes: [{ target: results, value: combined }] })
      : forEachRow(context, size * length, [combined], (row) =>
          reduceRow(row, core.reducer, operand, results),
        );
  return [elementwiseCode(context, { size, writes: [{ target, value: start }] }), accumulate];
}

function reduceRow(row: Row, reducer: Reducer, operand: Expression, result: Access): Code {
  const combine = f32x4[reducer];
  const start = row.builder.constant(f32x4.of(REDUCER_START[reducer]));
  const total = row.builder.vector();
  const fold = (lanes: number[]): Code =>
    total.set(combine(total.get, v128.shuffle(total.get, total.get, lanes)));
  return [
    total.set(start),
    row.forEachVector((vector) => {
      const value = vector.evaluate(operand);
      const lanes = [0, 1, 2, 3].map((lane) => (lane < vector.lanes ? lane : LANES + lane));
      return total.set(
        combine(total.get, vector.lanes === LANES ? value : v128.shuffle(value, start, lanes)),
      );
    }),
    fold([2, 3, 0, 1]),
    fold([1, 0, 3, 2]),
    v128.storeLane(row.start(result), 0, combine(total.get, v128.loadSplat(row.start(result))), 0),
  ];
}

/** A row is the longest run along which every access keeps one stride. */
function forEachRow(
  context: Context,
  size: number,
  expressions: Expression[],
  body: (row: Row) => Code,
): Code {
  const runs = accessesOf(expressions).map(({ view }) => view.axes.at(-1)?.size ?? 1);
  const length = runs.reduce(greatestCommonDivisor, size);
  return context.builder.repeat(size / length, 1, (position) => {
    const row = new Row(context, [size / length, length], position);
    const code = body(row);
    return [row.prologue, code];
  });
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** Works out addresses, and the values that hold for a whole row, once at its start. */
class Row {
  readonly prologue: Code[] = [];
  readonly builder: FunctionBuilder;
  readonly fixed: Vector;
  readonly #addressOf: AddressOf;
  readonly #shape: number[];
  readonly #position: Code;
  readonly #starts = new Map<Access, Code>();

  constructor({ builder, addressOf }: Context, shape: number[], position: Code) {
    this.builder = builder;
    this.#addressOf = addressOf;
    this.#shape = shape;
    this.#position = position;
    this.fixed = new Vector(this, this.prologue, i32.of(0), 1);
  }

  stride(access: Access): number {
    return splitView(access.view, this.#shape)![1][0]?.stride ?? 0;
  }

  varies(expression: Expression): boolean {
    return accessesOf([expression]).some((access) => this.stride(access) !== 0);
  }

  start(access: Access): Code {
    if (!this.#starts.has(access)) {
      let address = addressAt(
        this.#addressOf,
        access,
        splitView(access.view, this.#shape)![0],
        this.#position,
      );
      for (const { index, stride } of access.picks.filter((pick) => !this.varies(pick.index))) {
        address = plusPick(address, this.fixed.evaluate(index), 0, stride);
      }
      const local = this.builder.integer();
      this.prologue.push(local.set(address));
      this.#starts.set(access, local.get);
    }
    return this.#starts.get(access)!;
  }

  forEachVector(body: (vector: Vector) => Code): Code {
    const emit = (bytes: Code, lanes: number): Code => {
      const code: Code[] = [];
      const last = body(new Vector(this, code, bytes, lanes));
      return [code, last];
    };
    const whole = Math.floor(this.#shape[1] / LANES);
    const rest = this.#shape[1] % LANES;
    const step = LANES * FLOAT_BYTES;
    const loop = this.builder.repeat(whole, step, (bytes) => emit(bytes, LANES));
    return [loop, rest > 0 ? emit(i32.of(whole * step), rest) : []];
  }
}

function plusPick(address: Code, indices: Code, lane: number, stride: number): Code {
  return plusTimes(address, i32.fromFloat(f32x4.lane(indices, lane)), stride * FLOAT_BYTES);
}

/** Up to four neighbouring positions of a row. Lanes past `lanes` hold rubbish, and are never stored. */
class Vector {
  readonly lanes: number;
  readonly #row: Row;
  readonly #code: Code[];
  readonly #bytes: Code;
  readonly #known = new Map<Expression, Code>();

  constructor(row: Row, code: Code[], bytes: Code, lanes: number) {
    this.#row = row;
    this.#code = code;
    this.#bytes = bytes;
    this.lanes = lanes;
  }

  evaluate(expression: Expression): Code {
    const row = this.#row;
    if (expression.kind === 'core') throw new Error('The CPU fuses no work into a product or a reduction');
    if (expression.kind === 'number') return row.builder.constant(f32x4.of(expression.value));
    if (this !== row.fixed && !row.varies(expression)) return row.fixed.evaluate(expression);
    if (!this.#known.has(expression)) {
      const args = expression.kind === 'apply' ? expression.args.map((arg) => this.evaluate(arg)) : [];
      const value =
        expression.kind === 'apply'
          ? operate(row.builder, expression.operator, args)
          : this.#load(expression);
      const local = row.builder.vector();
      this.#code.push(local.set(value));
      this.#known.set(expression, local.get);
    }
    return this.#known.get(expression)!;
  }

  store(target: Access, value: Code): Code {
    const stride = this.#row.stride(target);
    const address = plusTimes(this.#row.start(target), this.#bytes, stride);
    if (stride === 1 && this.lanes === LANES) return v128.store(address, 0, value);
    return Array.from({ length: this.lanes }, (_, lane) =>
      v128.storeLane(address, lane * stride * FLOAT_BYTES, value, lane),
    );
  }

  #load(access: Access): Code {
    const stride = this.#row.stride(access);
    const address = plusTimes(this.#row.start(access), this.#bytes, stride);
    const picks = access.picks.filter((pick) => this.#row.varies(pick.index));
    // A row's last vector reads up to three floats past its end, for which every page leaves room.
    if (picks.length === 0 && stride <= 1) return stride === 1 ? v128.load(address) : v128.loadSplat(address);

    const addressOf = (lane: number): Code =>
      picks.reduce((sum, pick) => plusPick(sum, this.evaluate(pick.index), lane, pick.stride), address);
    let vector = v128.loadSplat(addressOf(0));
    for (let lane = 1; lane < this.lanes; lane++) {
      vector = v128.loadLane(addressOf(lane), lane * stride * FLOAT_BYTES, vector, lane);
    }
    return vector;
  }
}
