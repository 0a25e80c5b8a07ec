// Runs tfjs's WebGPU backend on a fake device, which keeps each dispatch instead of running it.
import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { createTarget, type RunKernel, type Target } from '../record';
import './kernels';
import type { Block } from './layout';

export const WORD_BYTES = 4;
/** WebGPU's default limits. */
export const LIMITS = { maxComputeWorkgroupsPerDimension: 65_535, maxComputeWorkgroupSizeX: 256 };
// tfjs-webgpu's tiled product. Left to choose, it sums long products with atomics, which do not repeat.
const PACKED_MATMUL = 3;

/** Part of a block, in words. */
export interface Span {
  block: Block;
  offset: number;
  size: number;
}

export interface Dispatch {
  /** The tfjs kernel that it is all or part of. */
  kernel: string;
  code: string;
  grid: number[];
  uniforms: ArrayBuffer;
  output: Span;
  inputs: Span[];
}

type FakeBuffer = GPUBuffer & { span: Span };

export class Capture {
  readonly target: Target;
  readonly #backend: WebGPUBackend;
  readonly #dispatches: Dispatch[] = [];

  constructor() {
    tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', PACKED_MATMUL);
    // Small work would otherwise be done in JavaScript, and so not be captured.
    tf.env().set('WEBGPU_CPU_FORWARD', false);
    let running = '';
    this.#backend = new WebGPUBackend(
      fakeDevice((dispatch) => this.#dispatches.push({ ...dispatch, kernel: running })),
    );
    // With no pooling, each buffer is written once and stands for one value.
    this.#backend.bufferManager.releaseBuffer = () => {};
    const target = createTarget('webgpu', this.#backend);
    const run: RunKernel = (kernel, inputs, attrs) => {
      running = kernel;
      const view = kernel === tf.Slice && this.#sliceInPlace(inputs as tf.SliceInputs, attrs as never);
      return view || target.run(kernel, inputs, attrs);
    };
    this.target = { ...target, run };
  }

  dispatchesOf(work: () => void): Dispatch[] {
    this.#dispatches.length = 0;
    work();
    return this.#dispatches.splice(0);
  }

  /** A `dataId` of the backend's for memory that is managed outside it. */
  adopt(span: Span, { shape, dtype }: Omit<tf.TensorInfo, 'dataId'>): object {
    const { dataId } = this.#backend.makeTensorInfo(shape, dtype);
    this.#backend.tensorMap.get(dataId).resource = fakeBuffer(span);
    return dataId;
  }

  spanOf(dataId: object): Span {
    this.#backend.uploadToGPU(dataId);
    return (this.#backend.tensorMap.get(dataId).resource as FakeBuffer).span;
  }

  /** Whole leading rows are already together in memory, so they need no dispatch. */
  #sliceInPlace({ x }: tf.SliceInputs, { begin, size }: tf.SliceAttrs): tf.TensorInfo[] | undefined {
    const [starts, shape] = tf.slice_util.parseSliceParams(x!, begin, size);
    if (!tf.slice_util.isSliceContinous(x!.shape, starts, shape)) return undefined;
    const { block, offset } = this.spanOf(x!.dataId);
    const skipped = tf.slice_util.computeFlatOffset(starts, tf.util.computeStrides(x!.shape));
    const slice = { shape, dtype: x!.dtype };
    return [
      {
        ...slice,
        dataId: this.adopt({ block, offset: offset + skipped, size: tf.util.sizeFromShape(shape) }, slice),
      },
    ];
  }
}

export function wholeOf(block: Block): Span {
  return { block, offset: 0, size: block.size };
}

/** It must pass `instanceof GPUBuffer`, whose own properties cannot be assigned. */
function fakeBuffer(span: Span): FakeBuffer {
  const properties = {
    span,
    size: span.size * WORD_BYTES,
    mapState: 'mapped',
    getMappedRange: () => (span.block.bytes = new ArrayBuffer(span.size * WORD_BYTES)),
    unmap: () => {},
  };
  return Object.setPrototypeOf(properties, GPUBuffer.prototype);
}

/** tfjs binds the output, then the inputs, then the uniforms. */
function fakeDevice(keep: (dispatch: Omit<Dispatch, 'kernel'>) => void): GPUDevice {
  const nothing = (): void => {};
  let code = '';
  let spans: Span[] = [];
  const pass = {
    setPipeline: (pipeline: { code: string }) => (code = pipeline.code),
    setBindGroup: (_: number, entries: { resource: { buffer: FakeBuffer } }[]) =>
      (spans = entries.map(({ resource }) => resource.buffer.span)),
    dispatchWorkgroups: (...grid: number[]) =>
      keep({
        code,
        grid,
        output: spans[0],
        inputs: spans.slice(1, -1),
        uniforms: spans.at(-1)!.block.bytes!,
      }),
    end: nothing,
  };
  const device = {
    limits: LIMITS,
    features: new Set(),
    queue: {
      writeBuffer: ({ span }: FakeBuffer, _: number, bytes: ArrayBuffer) => (span.block.bytes = bytes),
      submit: nothing,
    },
    createBuffer: ({ size }: GPUBufferDescriptor) => fakeBuffer(wholeOf({ size: size / WORD_BYTES })),
    createShaderModule: (module: GPUShaderModuleDescriptor) => module,
    createComputePipeline: ({ compute }: { compute: { module: object } }) => ({
      ...compute.module,
      getBindGroupLayout: nothing,
    }),
    createBindGroup: ({ entries }: GPUBindGroupDescriptor) => entries,
    createCommandEncoder: () => ({ beginComputePass: () => pass, finish: nothing }),
  };
  return device as unknown as GPUDevice;
}
