// One stage of a plan as one shader and one dispatch. Each kernel takes its own range of the workgroups.
import type { Kernel } from '../plan/kernel';
import { elementwisePart, reductionPart } from './elementwise';
import { WORKGROUP_SIZE, type Bind, type Part } from './expression';
import { productPart } from './product';

// WebGPU's default limit on each side of a dispatch.
const LONGEST_SIDE = 65535;

export interface Shader {
  code: string;
  grid: [number, number];
}

export const bindingName = (page: number): string => `page${page}`;

export function shaderOf(stage: Kernel[], pages: number, bind: Bind): Shader {
  const parts = stage.map((kernel) => partOf(kernel, bind));
  let groups = 0;
  // The workgroup's id is uniform, so barriers may sit behind these branches.
  const cases = parts.map((part, index) => {
    const first = groups;
    groups += part.groups;
    return `if (group < ${groups}u) { kernel${index}(group - ${first}u, thread); return; }`;
  });
  const rows = Math.ceil(groups / LONGEST_SIDE);
  const columns = Math.ceil(groups / rows);

  // Whole pages are bound for both reading and writing, so no number of tensors can exceed the limit on bindings.
  const bindings = Array.from(
    { length: pages },
    (_, page) => `@group(0) @binding(${page}) var<storage, read_write> ${bindingName(page)}: array<f32>;`,
  );
  const code = `
    ${bindings.join('\n')}
    var<workgroup> board: array<f32, ${Math.max(1, ...parts.map((part) => part.sharedFloats))}>;
    ${parts.map(({ body }, index) => `fn kernel${index}(group: u32, thread: u32) {${body}\n}`).join('\n')}
    @compute @workgroup_size(${WORKGROUP_SIZE})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
      let group = id.y * ${columns}u + id.x;
      ${cases.join('\n')}
    }`;
  return { code, grid: [columns, rows] };
}

function partOf(kernel: Kernel, bind: Bind): Part {
  const { core } = kernel;
  if (!core) return elementwisePart(bind, kernel);
  return core.kind === 'product' ? productPart(bind, kernel, core) : reductionPart(bind, kernel, core);
}
