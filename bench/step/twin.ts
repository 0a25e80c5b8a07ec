// Runs the PyTorch twin on the same weights and batch as ours.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { HostTensor, Values } from '../../src/compute/device';
import { segmentsOf } from '../../src/model/design';
import type { Workload } from './workload';

export interface Protocol {
  rate: number;
  /** These also warm up. The losses of the last are compared, which checks the gradients and AdamW too. */
  checkedSteps: number;
  rounds: number;
  stepsPerRound: number;
}

interface TwinTiming {
  device: string;
  losses: Record<string, number>;
  /** Milliseconds a step. */
  eager: number;
  graph: number | null;
}

const PYTHON = process.env.PYTHON ?? 'python3';

export function hasTorch(): boolean {
  return spawnSync(PYTHON, ['-c', 'import torch']).status === 0;
}

export function timeTwin(workload: Workload, batch: Record<string, Values>, protocol: Protocol): TwinTiming {
  const { design, contents, spec } = workload;
  const count = design.columns.length;
  const tensors: Record<string, HostTensor> = {
    ...contents.constants,
    visibility: { shape: [count, count], values: design.visibility },
  };
  for (const [name, input] of Object.entries(spec.inputs)) tensors[name] = { ...input, values: batch[name] };
  const { parameters } = contents;
  const job = { ...protocol, config: design.config, segments: segmentsOf(design), groups: spec.groups };
  const input = JSON.stringify({ ...job, parameters, tensors }, (_, value) =>
    ArrayBuffer.isView(value) ? [...(value as Values)] : value,
  );

  const script = fileURLToPath(new URL('twin.py', import.meta.url));
  const { status, stdout, stderr } = spawnSync(PYTHON, [script], { input, encoding: 'utf8' });
  if (status !== 0) throw new Error(`The PyTorch twin failed:\n${stderr}`);
  return JSON.parse(stdout);
}
