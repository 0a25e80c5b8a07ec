// Just enough of WebAssembly's binary format to write SIMD loops over an imported memory.

/** Bytes of code, nested however is convenient. */
export type Code = number | Code[];

const I32 = 0x7f;
const V128 = 0x7b;
const END = 0x0b;

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

const scalar =
  (opcode: number) =>
  (...operands: Code[]): Code => [operands, opcode];
const simd =
  (opcode: number) =>
  (...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];
const bytesOf = (lanes: Float32Array | Int32Array): Code => [...new Uint8Array(lanes.buffer)];
// A memory operand is the log of its alignment, which is a float's, and a constant offset.
const memory = (offset: number): Code => [2, unsigned(offset)];

export const i32 = {
  of: (value: number): Code => [0x41, signed(value | 0)],
  add: scalar(0x6a),
  multiply: scalar(0x6c),
  divide: scalar(0x6e),
  remainder: scalar(0x70),
  notEqual: scalar(0x47),
  fromFloat: (value: Code): Code => [value, 0xfc, 0x00],
};

export const f32x4 = {
  of: (value: number): Code => [simd(0x0c)(), bytesOf(new Float32Array(4).fill(value))],
  lane: (vector: Code, lane: number): Code => [simd(0x1f)(vector), lane],
  equal: simd(0x41),
  less: simd(0x43),
  floor: simd(0x68),
  trunc: simd(0x69),
  abs: simd(0xe0),
  sqrt: simd(0xe3),
  add: simd(0xe4),
  subtract: simd(0xe5),
  multiply: simd(0xe6),
  divide: simd(0xe7),
  // The "pseudo" forms are one machine instruction each. They keep a NaN that is their first operand.
  min: simd(0xea),
  max: simd(0xeb),
  fromIntegers: simd(0xfa),
};

export const i32x4 = {
  of: (value: number): Code => [simd(0x0c)(), bytesOf(new Int32Array(4).fill(value))],
  shiftLeft: simd(0xab),
  shiftRight: simd(0xac),
  add: simd(0xae),
  subtract: simd(0xb1),
};

export const v128 = {
  load: (address: Code, offset = 0): Code => [simd(0x00)(address), memory(offset)],
  loadSplat: (address: Code, offset = 0): Code => [simd(0x09)(address), memory(offset)],
  loadLane: (address: Code, offset: number, vector: Code, lane: number): Code => [
    simd(0x56)(address, vector),
    memory(offset),
    lane,
  ],
  store: (address: Code, offset: number, vector: Code): Code => [simd(0x0b)(address, vector), memory(offset)],
  storeLane: (address: Code, offset: number, vector: Code, lane: number): Code => [
    simd(0x5a)(address, vector),
    memory(offset),
    lane,
  ],
  /** Lanes 0 to 3 are `a`'s, and 4 to 7 are `b`'s. */
  shuffle: (a: Code, b: Code, lanes: number[]): Code => [
    simd(0x0d)(a, b),
    lanes.map((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)),
  ],
  and: simd(0x4e),
  andNot: simd(0x4f),
  /** The first operand's bits where the third has ones, and the second's elsewhere. */
  bitSelect: simd(0x52),
};

export interface Local {
  get: Code;
  set(value: Code): Code;
}

/** The locals of one function, which takes and returns nothing. */
export class FunctionBuilder {
  readonly #types: number[] = [];
  readonly #constants = new Map<string, Code>();
  readonly #prologue: Code[] = [];

  integer = (): Local => this.#declare(I32);
  vector = (): Local => this.#declare(V128);

  /** A vector that is made once, at the start: V8 would otherwise rebuild it inside every loop. */
  constant(vector: Code): Code {
    const key = String(vector);
    if (!this.#constants.has(key)) {
      const local = this.vector();
      this.#prologue.push(local.set(vector));
      this.#constants.set(key, local.get);
    }
    return this.#constants.get(key)!;
  }

  /** Runs `body` `count` times, with a counter that starts at 0 and grows by `step`. */
  repeat(count: number, step: number, body: (counter: Code) => Code): Code {
    if (count <= 1) return count === 1 ? body(i32.of(0)) : [];
    const counter = this.integer();
    const advance = counter.set(i32.add(counter.get, i32.of(step)));
    const again = [i32.notEqual(counter.get, i32.of(count * step)), 0x0d, 0];
    return [counter.set(i32.of(0)), 0x03, 0x40, body(counter.get), advance, again, END];
  }

  finish(body: Code): Code {
    return sized([list(this.#types.map((type) => [1, type])), this.#prologue, body, END]);
  }

  #declare(type: number): Local {
    const index = unsigned(this.#types.push(type) - 1);
    return { get: [0x20, index], set: (value) => [value, 0x21, index] };
  }
}

/** A module that imports `env.memory`, and exports each function under its index. */
export function assemble(functions: Code[]): Uint8Array<ArrayBuffer> {
  const name = (text: string): Code => list([...new TextEncoder().encode(text)]);
  const section = (id: number, entries: Code[]): Code => [id, sized(list(entries))];
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const noArgumentsOrResults = [0x60, 0, 0];
  const memoryOfAnySize = [0x02, 0, 0];
  const signatures = functions.map(() => 0);
  const exported = functions.map((_, index) => [name(String(index)), 0, unsigned(index)]);
  const sections = [
    section(1, [noArgumentsOrResults]),
    section(2, [[name('env'), name('memory'), memoryOfAnySize]]),
    section(3, signatures),
    section(7, exported),
    section(10, functions),
  ];
  return new Uint8Array(flatten([header, sections]));
}

function list(entries: Code[]): Code {
  return [unsigned(entries.length), entries];
}

function sized(code: Code): Code {
  return list(flatten(code));
}

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}
