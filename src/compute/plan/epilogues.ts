// Folds an element-wise kernel into the product or reduction whose result it alone reads.
import type { Block } from '../trace/graph';
import { createView, lengthOf, moveView, permutation } from '../trace/view';
import { moveExpression, readsOf, replaceAccesses, targetsOf, type Kernel } from './kernel';
import type { Abilities } from './lower';

export function fuseEpilogues(kernels: Kernel[], abilities: Abilities): Kernel[] {
  const readerCounts = new Map<Block, number>();
  for (const kernel of kernels) {
    for (const block of blocksReadBy(kernel)) readerCounts.set(block, (readerCounts.get(block) ?? 0) + 1);
  }

  const result: Kernel[] = [];
  for (const kernel of kernels) {
    const read = kernel.core || kernel.isUpdate ? new Set() : blocksReadBy(kernel);
    const producers = result.filter((producer) => {
      const [{ block, view }] = targetsOf(producer);
      const isPlain = producer.core && producer.writes[0].value.kind === 'core' && view.axes.length <= 1;
      return isPlain && block.size === producer.size && read.has(block) && readerCounts.get(block) === 1;
    });
    // The latest producer is the likeliest to be what the kernel would have waited for.
    const fusion = producers
      .reverse()
      .map((producer) => ({ producer, fused: fuse(producer, kernel) }))
      .find(({ fused }) => fused && abilities.canWrite(fused));
    if (fusion) result.splice(result.indexOf(fusion.producer), 1);
    result.push(fusion?.fused ?? kernel);
  }
  return result;
}

function blocksReadBy(kernel: Kernel): Set<Block> {
  return new Set(readsOf(kernel).map((access) => access.block));
}

/** Possible when the reader takes each result exactly once. Its work is then reordered to follow the producer's. */
function fuse(producer: Kernel, reader: Kernel): Kernel | undefined {
  const [{ block }] = targetsOf(producer);
  const reads = readsOf(reader).filter((access) => access.block === block);
  const { axes } = reads[0].view;
  const sameView = reads.every(({ view, picks }) => picks.length === 0 && isSame(view, reads[0].view));
  const order = [...axes.keys()].sort((a, b) => axes[b].stride - axes[a].stride);
  const reordered = createView(order.map((axis) => axes[axis]));
  if (!sameView || lengthOf(axes) !== block.size || !isSame(reordered, targetsOf(producer)[0].view))
    return undefined;

  const shape = axes.map((axis) => axis.size);
  const move = permutation(shape, order);
  const [{ target, value }] = reader.writes;
  const withCore = replaceAccesses(value, (access) => (access.block === block ? { kind: 'core' } : access))!;
  const movedValue = moveExpression(withCore, move);
  const view = moveView(target.view, move);
  return movedValue && view && { ...producer, writes: [{ target: { ...target, view }, value: movedValue }] };
}

const isSame = (a: object, b: object): boolean => JSON.stringify(a) === JSON.stringify(b);
