// Runs one of our WGSL kernels as a tfjs-webgpu program.
import type { TensorInfo } from '@tensorflow/tfjs';
import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';

/** The workgroup size of most stock kernels. Kernels of one size can share a dispatch. */
export const THREADS = 64;

interface Shader {
  /** Bound under their names. A list of numbers becomes an `array<i32>`. */
  inputs: Record<string, TensorInfo | number[]>;
  /** Of `result`, which holds floats. */
  shape: number[];
  threads: number;
  /** Runs once for each thread's `index`. If there is `shared` memory it also runs past `threads`, for its barriers. */
  body: string;
  shared?: string;
  helpers?: string;
}

export function runShader(
  backend: WebGPUBackend,
  { inputs, shape, threads, body, shared, helpers }: Shader,
): TensorInfo {
  const guard = shared ? '' : `if (index >= ${threads}) { return; }`;
  // tfjs always binds its uniforms, which is an error unless the shader mentions them.
  const code = `${shared ?? ''} ${helpers ?? ''} fn main(index: i32) { _ = uniforms.NAN; ${guard} ${body} }`;
  const program: WebGPUProgram = {
    variableNames: Object.keys(inputs),
    outputShape: shape,
    workgroupSize: [THREADS, 1, 1],
    dispatchLayout: { x: [...shape.keys()] },
    dispatch: [Math.ceil(threads / THREADS), 1, 1],
    shaderKey: code,
    getUserCode: () => code,
  };
  const given = Object.values(inputs);
  const tensors = given.map((input) =>
    Array.isArray(input) ? backend.makeTensorInfo([input.length], 'int32', Int32Array.from(input)) : input,
  );
  const result = backend.runWebGPUProgram(program, tensors, 'float32');
  tensors.forEach((tensor, index) => tensor !== given[index] && backend.disposeData(tensor.dataId));
  return result;
}
