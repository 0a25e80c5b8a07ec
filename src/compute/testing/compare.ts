// What tests of devices share: random data, and how far apart two sets of results are.
import { randomNormal, type Random } from '../../random';
import type { HostTensor, Values } from '../device';
import { sizeOf } from '../trace/view';

export function randomTensor(random: Random, shape: number[]): HostTensor<Float32Array> {
  return { shape, values: new Float32Array(sizeOf(shape)).map(() => randomNormal(random)) };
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
