// Joins captured dispatches that do not depend on each other into one shader, since a dispatch costs microseconds
// however little it does. Each keeps its own code under its own names, and takes its own range of the workgroups.
import { util } from '@tensorflow/tfjs';
import { LIMITS, type Dispatch, type Span } from './capture';
import { ENTRY, IDENTIFIER, type ParsedShader } from './parse-shader';
import { THREADS } from './run-shader';

// WGSL aligns a struct among uniforms to this many bytes.
const STRUCT_ALIGNMENT = 16;

export interface Part extends Dispatch {
  shader: ParsedShader;
}

interface LinkedShader {
  code: string;
  grid: [number, number];
  uniforms: Uint8Array<ArrayBuffer>;
}

/** Which of the bound pages a span lies in, and at which word. */
type Locate = (span: Span) => { page: number; offset: number };

/** A part with shared memory needs workgroups of its own size. Any other can be laid across those of any size. */
export function threadsFor({ shader }: Part): number {
  return shader.shared.size > 0 ? util.sizeFromShape(shader.workgroupSize) : THREADS;
}

export function workgroupsFor(part: Part): number {
  return Math.ceil(util.sizeFromShape([...part.grid, ...part.shader.workgroupSize]) / threadsFor(part));
}

/** A workgroup runs only one part, so parts that declare the same workgroup variable use the same memory. */
export function sharedVariables(parts: Part[]): Map<string, { type: string; bytes: number }> {
  return new Map(
    parts.flatMap(({ shader }) =>
      [...shader.shared].map(([name, variable]) => [sharedName(name, variable.type), variable]),
    ),
  );
}

const sharedName = (name: string, type: string): string => `${name}_${type.replace(/\W/g, '')}`;

/** Binding 0 holds the uniforms, and the pages follow. All of `parts` have the same `threadsFor`. */
export function link(parts: Part[], pages: number, locate: Locate): LinkedShader {
  let groups = 0;
  // The workgroup's id is uniform, so barriers may sit behind these branches.
  const branches = parts.map((part, index) => {
    const first = groups;
    groups += workgroupsFor(part);
    return `if (group < ${groups}u) { ${invocation(part, index, `group - ${first}u`)} return; }`;
  });
  const rows = Math.ceil(groups / LIMITS.maxComputeWorkgroupsPerDimension);
  const columns = Math.ceil(groups / rows);
  const { fields, uniforms } = packUniforms(parts);

  // Whole pages are bound for both reading and writing, so no number of tensors can pass the limit on bindings.
  const pageBindings = Array.from(
    { length: pages },
    (_, page) => `@group(0) @binding(${page + 1}) var<storage, read_write> page${page}: array<u32>;`,
  );
  const code = [
    `struct AllUniforms { ${fields.join(', ')} }`,
    '@group(0) @binding(0) var<uniform> allUniforms: AllUniforms;',
    ...pageBindings,
    ...[...sharedVariables(parts)].map(([name, { type }]) => `var<workgroup> ${name}: ${type};`),
    ...parts.map((part, index) => partCode(part, index, locate)),
    `@compute @workgroup_size(${threadsFor(parts[0])})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
      let group = id.y * ${columns}u + id.x;
      ${branches.join('\n')}
    }`,
  ];
  return { code: code.join('\n'), grid: [columns, rows], uniforms };
}

/** Works out the built-in values that the part would have had in a dispatch of its own. */
function invocation(part: Part, index: number, group: string): string {
  const { workgroupSize } = part.shader;
  const size = util.sizeFromShape(workgroupSize);
  const vector = (sides: number[]): string => `vec3u(${sides.join(', ')})`;
  const place = (flat: string, [x, y]: number[]): string =>
    `vec3u(${flat} % ${x}u, ${flat} / ${x}u % ${y}u, ${flat} / ${x * y}u)`;
  const call = `${ENTRY}_${index}(inGroup, ownGroup * ${vector(workgroupSize)} + inGroup, member, ownGroup, ${vector(part.grid)});`;
  const isExact = size === threadsFor(part);
  return `
    let flat = (${group}) * ${threadsFor(part)}u + thread;
    let member = ${isExact ? 'thread' : `flat % ${size}u`};
    let team = ${isExact ? group : `flat / ${size}u`};
    let inGroup = ${place('member', workgroupSize)};
    let ownGroup = ${place('team', part.grid)};
    ${isExact ? call : `if (team < ${util.sizeFromShape(part.grid)}u) { ${call} }`}`;
}

function packUniforms(parts: Part[]): { fields: string[]; uniforms: Uint8Array<ArrayBuffer> } {
  const sizes = parts.map(
    ({ uniforms }) => Math.ceil(uniforms.byteLength / STRUCT_ALIGNMENT) * STRUCT_ALIGNMENT,
  );
  const uniforms = new Uint8Array(util.sum(sizes));
  const fields = parts.map((part, index) => {
    uniforms.set(new Uint8Array(part.uniforms), util.sum(sizes.slice(0, index)));
    return `@align(${STRUCT_ALIGNMENT}) @size(${sizes[index]}) part${index}: Uniforms_${index}`;
  });
  return { fields, uniforms };
}

function partCode({ shader, output, inputs }: Part, index: number, locate: Locate): string {
  const names = new Map([['uniforms', `allUniforms.part${index}`]]);
  for (const [name, { type }] of shader.shared) names.set(name, sharedName(name, type));
  for (const name of [...shader.declarations.keys(), ...shader.buffers.map((buffer) => buffer.name)]) {
    names.set(name, `${name}_${index}`);
  }
  const rename = (text: string): string =>
    text.replace(IDENTIFIER, (word, at) => {
      const isField = text.startsWith('struct') && /^\s*:/.test(text.slice(at + word.length));
      return isField ? word : (names.get(word) ?? word);
    });

  const spans = [output, ...inputs];
  const accessors = shader.buffers.map(({ name, type }, binding) =>
    (binding === 0 ? writer : reader)(`${name}_${index}`, elementAt(type, spans[binding], locate)),
  );
  const buffers = shader.buffers.map(({ name }) => name);
  const declarations = [...shader.declarations.values()].map((text) =>
    rename(subscriptsAsCalls(text, buffers)),
  );
  return [...accessors, ...declarations].join('\n');
}

/** `result[i] = x[j];` becomes `result(u32(i), x(u32(j)));`, unless the function has its own variable of that name. */
function subscriptsAsCalls(text: string, [output, ...inputs]: string[]): string {
  const isOwn = (name: string): boolean =>
    new RegExp(`\\b(let|var)\\s+${name}\\b|[(,]\\s*${name}\\s*:`).test(text);
  const closers: string[] = [];
  const stores = isOwn(output)
    ? text
    : text.replace(new RegExp(`\\b${output}\\[(.*?)\\] = ([^;]*);`, 'g'), `${output}(u32($1), $2);`);
  return stores.replace(/([.\w]*)\[|\]/g, (mark, name) => {
    if (mark === ']') return closers.pop()!;
    const isRead = inputs.includes(name) && !isOwn(name);
    closers.push(isRead ? '))' : ']');
    return isRead ? `${name}(u32(` : mark;
  });
}

/** The element `at` of a span: its WGSL type, and its words in their page. */
interface Element {
  type: string;
  count: number;
  words: string[];
}

function elementAt(type: string, span: Span, locate: Locate): Element {
  const width = Number(/^vec(\d)/.exec(type)?.[1] ?? 1);
  const { page, offset } = locate(span);
  const words = Array.from({ length: width }, (_, word) => `page${page}[${offset + word}u + at * ${width}u]`);
  return { type, count: Math.floor(span.size / width), words };
}

// Stock kernels count on WebGPU to keep a stray index inside its own buffer, so these do the same within a page.

function reader(name: string, { type, count, words }: Element): string {
  const bits = words.length === 1 ? words[0] : `vec${words.length}(${words.join(', ')})`;
  return `fn ${name}(wanted: u32) -> ${type} { let at = min(wanted, ${Math.max(count - 1, 0)}u); return bitcast<${type}>(${bits}); }`;
}

function writer(name: string, { type, count, words }: Element): string {
  const stores = words.map(
    (word, lane) => `${word} = bitcast<u32>(${words.length === 1 ? 'value' : `value[${lane}]`});`,
  );
  return `fn ${name}(at: u32, value: ${type}) { if (at < ${count}u) { ${stores.join(' ')} } }`;
}
