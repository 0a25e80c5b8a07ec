// Joins captured dispatches that do not depend on each other into one shader, since a dispatch costs microseconds
// however little it does. Each keeps its own code under its own names, and takes its own range of the workgroups.
import { util } from '@tensorflow/tfjs';
import { fusedReader, fusedWriter, type Locate, reader, writer } from './accessors';
import { LIMITS, type Dispatch, type Span } from './capture';
import { ENTRY, IDENTIFIER, type ParsedShader } from './parse-shader';
import { THREADS } from './run-shader';

// WGSL aligns a struct among uniforms to this many bytes.
const STRUCT_ALIGNMENT = 16;

export interface Part extends Dispatch {
  shader: ParsedShader;
  /** An input that comes `from` a part is not in memory: see `fuse`. */
  inputs: (Span & { from?: Part })[];
}

/** A part, and then all that are fused into it. */
function familyOf(part: Part): Part[] {
  return [part, ...part.inputs.flatMap(({ from }) => (from ? familyOf(from) : []))];
}

/** The memory that it writes, and then the memory that it reads. */
export function spansOf(part: Part): Span[] {
  return [part.output, ...familyOf(part).flatMap(({ inputs }) => inputs.filter(({ from }) => !from))];
}

interface LinkedShader {
  code: string;
  grid: [number, number];
  uniforms: Uint8Array<ArrayBuffer>;
}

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
  const all = parts.flatMap(familyOf);
  let groups = 0;
  // The workgroup's id is uniform, so barriers may sit behind these branches.
  const branches = parts.map((part) => {
    const first = groups;
    groups += workgroupsFor(part);
    const group = `(group - ${first}u)`;
    const isExact = util.sizeFromShape(part.shader.workgroupSize) === threadsFor(part);
    const call = isExact
      ? invocation(part, all.indexOf(part), group, 'thread')
      : invocationAt(part, all.indexOf(part), `(${group} * ${threadsFor(part)}u + thread)`);
    return `if (group < ${groups}u) { ${call} return; }`;
  });
  const rows = Math.ceil(groups / LIMITS.maxComputeWorkgroupsPerDimension);
  const columns = Math.ceil(groups / rows);
  const { fields, uniforms } = packUniforms(all);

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
    ...all.map((part) => partCode(part, all, !parts.includes(part), locate)),
    `@compute @workgroup_size(${threadsFor(parts[0])})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
      let group = id.y * ${columns}u + id.x;
      ${branches.join('\n')}
    }`,
  ];
  return { code: code.join('\n'), grid: [columns, rows], uniforms };
}

/** Calls a part as thread `member` of workgroup `team`, with the built-in values of a dispatch of its own. */
function invocation(
  { shader: { workgroupSize }, grid }: Part,
  index: number,
  team: string,
  member: string,
): string {
  const vector = (sides: number[]): string => `vec3u(${sides.join(', ')})`;
  const place = (flat: string, [x, y]: number[]): string =>
    `vec3u(${flat} % ${x}u, ${flat} / ${x}u % ${y}u, ${flat} / ${x * y}u)`;
  return `
    let inGroup = ${place(member, workgroupSize)};
    let ownGroup = ${place(team, grid)};
    ${ENTRY}_${index}(inGroup, ownGroup * ${vector(workgroupSize)} + inGroup, ${member}, ownGroup, ${vector(grid)});`;
}

/** The same for the part's thread number `flat`, if it has one. */
function invocationAt(part: Part, index: number, flat: string): string {
  const size = util.sizeFromShape(part.shader.workgroupSize);
  return `
    let team = ${flat} / ${size}u;
    let member = ${flat} % ${size}u;
    if (team < ${util.sizeFromShape(part.grid)}u) { ${invocation(part, index, 'team', 'member')} }`;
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

function partCode(part: Part, all: Part[], isFused: boolean, locate: Locate): string {
  const { shader, output, inputs } = part;
  const index = all.indexOf(part);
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

  const accessors = shader.buffers.map(({ name, type }, binding) => {
    const own = `${name}_${index}`;
    if (binding === 0) {
      return isFused
        ? fusedWriter(own, type, index, invocationAt(part, index, 'at'))
        : writer(own, type, output, locate);
    }
    const { from, ...span } = inputs[binding - 1];
    return from
      ? fusedReader(own, type, span, all.indexOf(from), from.shader.buffers[0].type)
      : reader(own, type, span, locate);
  });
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
