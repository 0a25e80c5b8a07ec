// Expressions and addresses as WGSL. Every shape, stride and offset is a literal, so there are no uniforms.
import type { Access, Expression } from '../plan/kernel';
import type { Block, Operator } from '../trace/graph';
import { addressTerms, sizeOf, splitView, type Axis } from '../trace/view';

/** The most that WebGPU allows by default. */
export const WORKGROUP_SIZE = 256;
const LARGEST_FLOAT = 3.4e38;

/** The name of the storage binding that holds a block, and where in it the block starts. */
export type Bind = (block: Block) => { binding: string; offset: number };

/** A kernel as the body of `fn (group: u32, thread: u32)`, which `groups` workgroups run. */
export interface Part {
  body: string;
  groups: number;
  /** Floats that it uses of the workgroup's array, `board`. */
  sharedFloats: number;
}

export function float(value: number): string {
  return `${Math.min(Math.max(value, -LARGEST_FLOAT), LARGEST_FLOAT)}f`;
}

/** Counts up by one to a literal: the form that WGSL compilers know to be finite, and so leave free to be unrolled. */
export function repeat(counter: string, count: number, body: string): string {
  return `for (var ${counter} = 0u; ${counter} < ${count}u; ${counter}++) {${body}\n}`;
}

export function operation(operator: Operator, [a, b, c]: string[]): string {
  const infix: Partial<Record<Operator, string>> = { add: '+', subtract: '-', multiply: '*', divide: '/' };
  if (operator in infix) return `${a} ${infix[operator]} ${b}`;
  if (operator === 'less') return `f32(${b} > ${a})`;
  if (operator === 'equal') return `f32(${a} == ${b})`;
  if (operator === 'select') return `select(${c}, ${b}, ${a} != 0f)`;
  return `${operator}(${b === undefined ? a : `${a}, ${b}`})`;
}

/** Statements that evaluate expressions at one position, given as a named `u32` for each dimension of `shape`. */
export class Scope {
  readonly #names = new Map<string, string>();
  readonly #known = new Map<Expression, string>();
  readonly #bind: Bind;
  readonly #shape: number[];
  readonly #position: string[];

  constructor(bind: Bind, shape: number[], position: string[]) {
    this.#bind = bind;
    this.#shape = shape;
    this.#position = position;
  }

  /** The statements behind every name that has been given out. */
  get statements(): string {
    return [...this.#names].map(([code, name]) => `let ${name} = ${code};`).join('\n');
  }

  value(expression: Expression): string {
    if (expression.kind === 'number') return float(expression.value);
    if (expression.kind === 'core') return 'core';
    if (!this.#known.has(expression)) {
      const args = expression.kind === 'apply' ? expression.args.map((arg) => this.value(arg)) : [];
      const code =
        expression.kind === 'apply' ? operation(expression.operator, args) : this.element(expression);
      if (!this.#names.has(code)) this.#names.set(code, `v${this.#names.size}`);
      this.#known.set(expression, this.#names.get(code)!);
    }
    return this.#known.get(expression)!;
  }

  /** A reference, to read or to assign. */
  element({ block, view, picks }: Access): string {
    const { binding, offset } = this.#bind(block);
    const groups = splitView(view, this.#shape);
    const steps = this.#position.map((name, axis) => `${name} * ${sizeOf(this.#shape.slice(axis + 1))}u`);
    const strided = groups
      ? groups.flatMap((axes, dimension) => terms(axes, this.#position[dimension]))
      : terms(view.axes, `(${steps.join(' + ')})`);
    const picked = picks.map(({ index, stride }) => `u32(${this.value(index)}) * ${stride}u`);
    return `${binding}[${[`${offset + view.offset}u`, ...strided, ...picked].join(' + ')}]`;
  }
}

function terms(axes: Axis[], position: string): string[] {
  return addressTerms(axes).map(({ divisor, modulus, stride }) =>
    [position, divisor > 1 && `/ ${divisor}u`, modulus && `% ${modulus}u`, stride > 1 && `* ${stride}u`]
      .filter(Boolean)
      .join(' '),
  );
}
