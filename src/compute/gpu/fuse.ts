// Fuses chains of element-wise kernels. A result that one kernel reads, and reads once, is never stored: the reader
// calls the code that would have written it.
import { util } from '@tensorflow/tfjs';
import type { Span } from './capture';
import type { Block } from './layout';
import type { Part } from './link';
import { widthOf } from './parse-shader';

/** In each of these, thread i works out element i of the result. */
const ARITHMETIC = 'Add Sub Multiply RealDiv Equal Neg Abs Square Relu Step Sigmoid Softplus Cast'.split(' ');
const COPIES = ['Slice', 'SplitV', 'Concat', 'PadV2'];

/** `parts` are in the order that they run. The `kept` blocks are read by others, and so are always stored. */
export function fuse(parts: Part[], kept: Set<Block>): Part[] {
  const reads = new Map<Block, number>();
  for (const { block } of parts.flatMap(({ inputs }) => inputs))
    reads.set(block, (reads.get(block) ?? 0) + 1);
  const writers = new Map<Block, Part>();
  for (const part of parts) {
    const inputs = part.inputs.map((span) => {
      const from = writers.get(span.block);
      const isPrivate = reads.get(span.block) === 1 && !kept.has(span.block);
      if (!from || !isPrivate || !isCallable(from) || !readsOnce(part, span)) return span;
      writers.delete(span.block);
      return { ...span, from };
    });
    writers.set(part.output.block, { ...part, inputs });
  }
  return [...writers.values()];
}

function isCallable({ kernel, shader, grid, output }: Part): boolean {
  const threads = util.sizeFromShape([...grid, ...shader.workgroupSize]);
  const hasThreadEach = threads * widthOf(shader.buffers[0].type) >= output.size;
  return [...ARITHMETIC, ...COPIES].includes(kernel) && shader.shared.size === 0 && hasThreadEach;
}

/** A broadcast operand would be worked out again for each use, and a reduction would compile it several times. */
function readsOnce({ kernel, output }: Part, input: Span): boolean {
  return ARITHMETIC.includes(kernel) ? input.size >= output.size : COPIES.includes(kernel);
}
