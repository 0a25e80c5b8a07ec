// Takes apart a shader that tfjs-webgpu 4.22 generated, as far as linking it with others needs.

export const ENTRY = '_start';

export interface ParsedShader {
  /** The functions, types and private variables that the entry point uses, by name. */
  declarations: Map<string, string>;
  /** The output, then the inputs, with the types of their elements. */
  buffers: { name: string; type: string }[];
  /** Workgroup variables, by name. */
  shared: Map<string, { type: string; bytes: number }>;
  workgroupSize: number[];
}

export const IDENTIFIER = /(?<![.\w])[A-Za-z_]\w*/g;
const DECLARED_NAME = /\b(?:fn|struct|const|var<[^>]*>)\s*(\w+)/;
const BUFFER = /var<storage[^>]*>\s*(\w+)\s*:\s*array<(.*)>;/;
const SHARED = /var<workgroup>\s*(\w+)\s*:\s*(.*);/s;

export function parseShader(code: string): ParsedShader {
  if (code.includes('atomic<'))
    throw new Error('A kernel that sums with atomics would not repeat, so it cannot be recorded');
  const all = new Map(topLevel(code).map((text) => [DECLARED_NAME.exec(text)![1], text]));
  const used = new Set([ENTRY]);
  for (const name of used) {
    for (const word of all.get(name)!.match(IDENTIFIER)!) if (all.has(word)) used.add(word);
  }

  const sizes = /@workgroup_size\((.*?)\)/.exec(code)![1];
  const parsed: ParsedShader = {
    declarations: new Map(),
    buffers: [],
    shared: new Map(),
    workgroupSize: sizes.split(',').map(Number),
  };
  for (const [name, text] of all) {
    const [bufferType, sharedType] = [BUFFER, SHARED].map((pattern) => pattern.exec(text)?.[2]);
    if (bufferType) parsed.buffers.push({ name, type: bufferType });
    else if (sharedType) parsed.shared.set(name, { type: sharedType, bytes: bytesOf(sharedType) });
    else if (used.has(name) && name !== 'uniforms') parsed.declarations.set(name, text);
  }
  // The entry point becomes an ordinary function, which is handed its built-in values.
  parsed.declarations.set(ENTRY, all.get(ENTRY)!.replace(/@\w+(\(.*?\))?/g, ''));
  return parsed;
}

/** A declaration ends at a semicolon or a closing brace that is outside all braces. */
function topLevel(code: string): string[] {
  const text = code.replace(/\/\/.*/g, '');
  const declarations: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[{};]/g)) {
    if (mark !== ';') depth += mark === '{' ? 1 : -1;
    if (depth > 0) continue;
    declarations.push(text.slice(start, index + 1).trim());
    start = index + 1;
  }
  return declarations.filter((declaration) => declaration !== ';');
}

/** Of scalars or vectors, in arrays of any depth. A vector is counted as four words. */
function bytesOf(type: string): number {
  const lengths = [...type.matchAll(/,\s*(\d+)/g)].map(([, length]) => Number(length));
  return lengths.reduce((bytes, length) => bytes * length, type.includes('vec') ? 16 : 4);
}

/** The words in a scalar or a vector. */
export function widthOf(type: string): number {
  return Number(/^vec(\d)/.exec(type)?.[1] ?? 1);
}
