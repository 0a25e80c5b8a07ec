// The plan that a GPU would replay for a training step. Making it needs no GPU.
import { createPlan, type Plan } from '../../src/compute/gpu/plan';
import { hold } from '../../src/compute/gpu/store';
import { createWorkspace, type CreateStore, type Program, type Store } from '../../src/compute/workspace';
import type { Workload } from './workload';

export async function gpuPlanOf({ contents, spec }: Workload): Promise<Plan> {
  // tfjs-webgpu expects WebGPU's globals even on a fake device. Starting Dawn would search for drivers.
  Object.assign(globalThis, (await import('webgpu')).globals);
  ((globalThis.navigator ??= {} as Navigator) as { gpu?: object }).gpu ??= {};

  const plans: Plan[] = [];
  const planner: CreateStore = (held) => {
    const compile: Store['compile'] = async (computation) => {
      plans.push(createPlan(computation, hold(held)));
      return {} as Program;
    };
    return { compile } as Store;
  };
  await createWorkspace(planner, contents).compileStep(spec);
  return plans[0];
}
