// The plan that a GPU would replay for a training step. Making it needs no GPU.
import { GPU_PLANNING } from '../../src/compute/gpu/machine';
import type { Machine } from '../../src/compute/machine';
import type { Plan } from '../../src/compute/plan/plan';
import { replayOn } from '../../src/compute/recorded';
import type { Workload } from './workload';

export async function gpuPlanOf({ contents, spec }: Workload): Promise<Plan> {
  const plans: Plan[] = [];
  const planner: Machine<null> = {
    planning: GPU_PLANNING,
    allocate: () => null,
    free: () => {},
    write: () => {},
    read: async () => [],
    async compile(plan) {
      plans.push(plan);
      return async () => {};
    },
  };
  const workspace = await replayOn(planner).load(contents);
  await workspace.compileStep(spec);
  return plans[0];
}
