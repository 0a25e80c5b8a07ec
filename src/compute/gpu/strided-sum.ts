// A sum along an axis that is not the innermost. Neighbouring threads take neighbouring results.
import type { TensorInfo } from '@tensorflow/tfjs';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { StridedSum } from '../fused/strided-sum';
import { runShader } from './run-shader';

// A thread waits on each of its reads, so a longer sum is done in two rounds.
const LONGEST_RUN = 40;

export function stridedSum(backend: WebGPUBackend, x: TensorInfo, sum: StridedSum): TensorInfo {
  if (sum.length <= LONGEST_RUN) return sumRuns(backend, x, sum, sum.length);
  const run = Math.ceil(Math.sqrt(sum.length));
  const parts = Math.ceil(sum.length / run);
  const partial = sumRuns(backend, x, { ...sum, shape: [sum.outer * parts * sum.inner] }, run);
  const result = sumRuns(backend, partial, { ...sum, length: parts }, parts);
  backend.disposeData(partial.dataId);
  return result;
}

function sumRuns(
  backend: WebGPUBackend,
  x: TensorInfo,
  { outer, length, inner, shape }: StridedSum,
  run: number,
): TensorInfo {
  const parts = Math.ceil(length / run);
  return runShader(backend, {
    inputs: { x },
    shape,
    threads: outer * parts * inner,
    body: `
      let start = index / ${parts * inner} * ${length * inner} + index % ${inner};
      let first = index / ${inner} % ${parts} * ${run};
      var total = 0.0;
      for (var turn = 0; turn < ${run}; turn++) {
        let along = min(first + turn, ${length - 1});
        total += select(0.0, x[start + along * ${inner}], along == first + turn);
      }
      result[index] = total;`,
  });
}
