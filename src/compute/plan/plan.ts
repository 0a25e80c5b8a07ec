// From a recording to stages of kernels, and the memory that they need.
import type { Block } from '../trace/graph';
import { sizeOf } from '../trace/view';
import { fuseEpilogues } from './epilogues';
import { footprint, readsOf, targetsOf, type Kernel } from './kernel';
import { forever, layOut, type Layout, type Lifetime } from './layout';
import { lower, type Abilities, type Recording } from './lower';

export interface Planning extends Abilities {
  /** Whether kernels that do not depend on each other share a stage. Otherwise each has its own. */
  sideBySide: boolean;
}

export interface Plan {
  /** Stages run in turn. No kernel touches what another of its stage writes. */
  stages: Kernel[][];
  output: Block;
  /** Of every block that the workspace does not hold already. */
  layout: Layout;
}

export function createPlan(recording: Recording, input: Block, planning: Planning): Plan {
  const lowered = lower(recording, planning);
  const kernels = fuseEpilogues(lowered.kernels, planning);
  const stages = planning.sideBySide ? earliestStages(kernels) : kernels.map((kernel) => [kernel]);

  const lifetimes = new Map<Block, Lifetime>([input, lowered.output].map((block) => [block, forever(block)]));
  stages.forEach((stage, now) => {
    for (const { block } of stage.filter((kernel) => !kernel.isUpdate).flatMap(targetsOf)) {
      if (!lifetimes.has(block)) lifetimes.set(block, { block, first: now, last: now });
    }
    for (const { block } of stage.flatMap((kernel) => [...readsOf(kernel), ...targetsOf(kernel)])) {
      if (block.values) lifetimes.set(block, forever(block));
      const lifetime = lifetimes.get(block);
      if (lifetime) lifetime.last = Math.max(lifetime.last, now);
    }
  });
  return { stages, output: lowered.output, layout: layOut([...lifetimes.values()]) };
}

/** Floats read and written, counting each operand once, and the multiply-adds of products. */
export function workOf(kernels: Kernel[]): { floats: number; multiplyAdds: number } {
  const work = { floats: 0, multiplyAdds: 0 };
  for (const kernel of kernels) {
    for (const access of [...readsOf(kernel), ...targetsOf(kernel)]) work.floats += footprint(access);
    if (kernel.core?.kind === 'product') work.multiplyAdds += sizeOf(kernel.core.shape);
  }
  return work;
}

/** Each kernel runs as soon as what it reads is ready, so there are as many stages as the longest chain has links. */
function earliestStages(kernels: Kernel[]): Kernel[][] {
  const stages: Kernel[][] = [];
  const readyAt = new Map<Block, number>();
  for (const kernel of kernels.filter(({ isUpdate }) => !isUpdate)) {
    const stage = Math.max(0, ...readsOf(kernel).map(({ block }) => readyAt.get(block) ?? 0));
    (stages[stage] ??= []).push(kernel);
    for (const { block } of targetsOf(kernel))
      readyAt.set(block, Math.max(readyAt.get(block) ?? 0, stage + 1));
  }
  const updates = kernels.filter(({ isUpdate }) => isUpdate);
  return updates.length > 0 ? [...stages, updates] : stages;
}
