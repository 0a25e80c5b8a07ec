// The fused kernels on WebGPU. None uses atomics, so every sum has a fixed order and a run repeats exactly.
import { util, type TensorInfo } from '@tensorflow/tfjs';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import '@tensorflow/tfjs-backend-webgpu';
import { ADAMW, BETA1, EPSILON, type AdamW } from '../fused/adamw';
import { registerKernel, type Kernel } from '../fused/register';
import { SEGMENT_RESIDUALS, SEGMENT_SUMMARY, SUMMARY_PLANES, type Segments } from '../fused/segment-softmax';
import { asStridedSum, type SumAttributes } from '../fused/strided-sum';
import './block-product';
import { runShader, THREADS } from './run-shader';
import { stridedSum } from './strided-sum';

// Stands in for -∞, which WGSL lacks.
const LOWEST = '-1e30';

/** One workgroup for each segment of each row. Its first thread combines what the threads found, in order. */
registerKernel(
  'webgpu',
  SEGMENT_SUMMARY,
  (backend: WebGPUBackend, { logits, targets }, { starts, sizes }: Segments) => {
    const pairs = util.sizeFromShape(targets.shape);
    return runShader(backend, {
      inputs: { logits, targets, starts, sizes },
      shape: [SUMMARY_PLANES, ...targets.shape],
      threads: pairs * THREADS,
      // Each thread's largest logit, sum of exponentials below that, best logit and best class.
      shared: `var<workgroup> found: array<vec4<f32>, ${THREADS}>;`,
      body: `
      let pair = min(index / ${THREADS}, ${pairs - 1});
      let segment = pair % ${starts.length};
      let first = pair / ${starts.length} * ${logits.shape[1]} + starts[segment];
      let count = sizes[segment];
      var own = vec4<f32>(${LOWEST}, 0.0, ${LOWEST}, 0.0);
      for (var at = i32(localIndex); at < count; at += ${THREADS}) {
        let logit = logits[first + at];
        own = combine(own, vec4<f32>(logit, 1.0, select(logit, ${LOWEST}, at == 0), f32(at)));
      }
      found[localIndex] = own;
      workgroupBarrier();
      if (index == pair * ${THREADS}) {
        for (var other = 1; other < min(count, ${THREADS}); other++) { own = combine(own, found[other]); }
        let normaliser = own.x + log(own.y);
        result[pair] = normaliser - logits[first + targets[pair]];
        result[${pairs} + pair] = normaliser;
        result[${2 * pairs} + pair] = own.w;
        result[${3 * pairs} + pair] = exp(own.z - normaliser);
      }`,
      helpers: `
      fn combine(a: vec4<f32>, b: vec4<f32>) -> vec4<f32> {
        let largest = max(a.x, b.x);
        let sum = a.y * exp(a.x - largest) + b.y * exp(b.x - largest);
        return vec4<f32>(largest, sum, select(a.zw, b.zw, b.z > a.z || (b.z == a.z && a.w > b.w)));
      }`,
    });
  },
);

registerKernel('webgpu', SEGMENT_RESIDUALS, (backend: WebGPUBackend, inputs, { starts, sizes }: Segments) => {
  const [rows, classes] = inputs.logits.shape;
  const segments = new Array<number>(classes);
  starts.forEach((start, segment) => segments.fill(segment, start, start + sizes[segment]));
  return runShader(backend, {
    inputs: { ...inputs, segments, starts },
    shape: inputs.logits.shape,
    threads: rows * classes,
    body: `
      let segment = segments[index % ${classes}];
      let pair = index / ${classes} * ${starts.length} + segment;
      let isTarget = index % ${classes} - starts[segment] == targets[pair];
      result[index] = weights[pair] * (exp(logits[index] - normaliser[pair]) - f32(isTarget));`,
  });
});

/** Each thread reads its three words before it writes them, so a replay can give it one buffer for both. */
registerKernel('webgpu', ADAMW, (backend: WebGPUBackend, inputs, { beta2, weightDecay }: AdamW) => {
  const size = util.sizeFromShape(inputs.gradient.shape);
  return runShader(backend, {
    inputs,
    shape: inputs.state.shape,
    threads: size,
    body: `
      let weight = state[index];
      let slope = gradient[index];
      let mean = ${BETA1} * state[${size} + index] + ${1 - BETA1} * slope;
      let square = ${beta2} * state[${2 * size} + index] + ${1 - beta2} * slope * slope;
      let direction = mean * schedule[1] / (sqrt(square * schedule[2]) + ${EPSILON});
      result[index] = weight - schedule[0] * (direction + ${weightDecay} * weight);
      result[${size} + index] = mean;
      result[${2 * size} + index] = square;`,
  });
});

const stockSum: Kernel<WebGPUBackend, SumAttributes> = registerKernel(
  'webgpu',
  'Sum',
  (backend, inputs, attributes): TensorInfo => {
    const sum = asStridedSum(inputs.x, attributes);
    return sum ? stridedSum(backend, inputs.x, sum) : stockSum(backend, inputs, attributes);
  },
);
