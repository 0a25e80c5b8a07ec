// What tests of devices share: an adapter, random data, and how far apart two sets of results are.
import { util } from '@tensorflow/tfjs';
import { randomNormal, type Random } from '../../random';
import { startDawn } from '../dawn';
import type { HostTensor, Values } from '../device';
import { QUICK_COMPILE } from './software-gpu';

export function randomTensor(random: Random, shape: number[]): HostTensor<Float32Array> {
  return { shape, values: new Float32Array(util.sizeFromShape(shape)).map(() => randomNormal(random)) };
}

/** Each result that strays by more than `tolerance` times its largest expected value (at least 1), with its gap. */
export function disagreements(
  actual: Record<string, Values | number[]>,
  expected: Record<string, Values | number[]>,
  tolerance: number,
): Record<string, number> {
  const gaps = Object.entries(expected).map(([name, values]) => {
    let gap = actual[name].length === values.length ? 0 : Infinity;
    let scale = 1;
    values.forEach((value, index) => {
      gap = Math.max(gap, Math.abs(actual[name][index] - value));
      scale = Math.max(scale, Math.abs(value));
    });
    return [name, gap / scale] as const;
  });
  return Object.fromEntries(gaps.filter(([, gap]) => !(gap <= tolerance)));
}

/** Nothing where there is no adapter, so that tests which need one are skipped. */
export async function gpuForTests(): Promise<GPU | undefined> {
  const gpu = await startDawn([`enable-dawn-features=${QUICK_COMPILE}`]);
  return (await gpu?.requestAdapter()) ? gpu : undefined;
}
