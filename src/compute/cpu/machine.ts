// Replays a plan on the CPU: each kernel becomes a WebAssembly SIMD function over tfjs-wasm's heap.
import type { TensorInfo } from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { DeviceError } from '../device';
import type { Kernel } from '../plan/kernel';
import type { Planning } from '../plan/plan';
import type { Machine, Place } from '../machine';
import { FLOAT_BYTES, LANES, type AddressOf } from './addresses';
import { assemble, FunctionBuilder, type Code } from './assembler';
import { elementwiseCode, reductionCode } from './elementwise';
import { asMatrix, productCode } from './product';

// tfjs-wasm's allocator takes its size in 32 bits.
const LARGEST_PAGE = 2 ** 31 / FLOAT_BYTES;

const planning: Planning = {
  sideBySide: false,
  canRead(operand, shape, side) {
    const matrix = asMatrix(operand, shape);
    return side === 0 ? matrix !== undefined : matrix?.columnStep === FLOAT_BYTES;
  },
  canWrite({ core, writes: [{ target, value }] }) {
    if (core?.kind !== 'product' || value.kind !== 'core') return false;
    const [batch, m, , n] = core.shape;
    return asMatrix(target, [batch, m, n])?.columnStep === FLOAT_BYTES;
  },
};

export function createCpuMachine(backend: BackendWasm): Machine<TensorInfo> {
  const { memory } = (backend.wasm as unknown as { asm: { memory: WebAssembly.Memory } }).asm;
  const addressOf = ({ page, offset }: Place<TensorInfo>): number =>
    backend.getMemoryOffset(page.dataId) + offset * FLOAT_BYTES;
  const floatsAt = (place: Place<TensorInfo>): Float32Array =>
    new Float32Array(memory.buffer, addressOf(place), place.size);

  return {
    planning,
    allocate(size) {
      const page = size < LARGEST_PAGE ? backend.makeOutput([size + LANES], 'float32') : undefined;
      if (page && backend.getMemoryOffset(page.dataId) !== 0) return page;
      if (page) backend.disposeData(page.dataId);
      throw new DeviceError('out-of-memory', 'There is not enough memory for the network.');
    },
    free: (page) => backend.disposeData(page.dataId),
    write: (place, values) => floatsAt(place).set(values),
    read: async (places) => places.map((place) => floatsAt(place).slice()),
    async compile(plan, locate) {
      const functions = plan.stages
        .flat()
        .map((kernel) => functionOf(kernel, (block) => addressOf(locate(block))));
      const { instance } = await WebAssembly.instantiate(assemble(functions), { env: { memory } });
      const kernels = Object.values(instance.exports) as (() => void)[];
      return async () => kernels.forEach((kernel) => kernel());
    },
  };
}

function functionOf(kernel: Kernel, addressOf: AddressOf): Code {
  const context = { builder: new FunctionBuilder(), addressOf };
  const { core } = kernel;
  if (!core) return context.builder.finish(elementwiseCode(context, kernel));
  const body =
    core.kind === 'product' ? productCode(context, kernel, core) : reductionCode(context, kernel, core);
  return context.builder.finish(body);
}
