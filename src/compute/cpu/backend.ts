// Starts tfjs-wasm, with our fused kernels beside its own.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { DeviceError } from '../device';
import { moduleOf } from './heap';
import './kernels';

let starting: Promise<BackendWasm> | undefined;
let located = false;

/** Downloads and starts it once. After a failure, the next call tries again. */
export function startWasm(wasmUrl?: string): Promise<BackendWasm> {
  starting ??= start(wasmUrl).catch((cause) => {
    starting = undefined;
    throw new Error('The WebAssembly runtime could not be loaded.', { cause });
  });
  return starting;
}

async function start(wasmUrl?: string): Promise<BackendWasm> {
  // tfjs throws if it is told this again after a failed start.
  if (wasmUrl && !located) {
    const builds = ['', '-simd', '-threaded-simd'];
    setWasmPaths(Object.fromEntries(builds.map((build) => [`tfjs-backend-wasm${build}.wasm`, wasmUrl])));
    located = true;
  }
  // The threaded build hangs at start once it has been minified.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  // Not tf.setBackend, which would make every recording throw until the download had ended.
  const backend = (tf.engine().registry.wasm ??= await tf.findBackendFactory('wasm')());
  for (const { setupFunc } of tf.getKernelsForBackend('wasm')) setupFunc?.(backend);
  return withCheckedAllocation(backend as BackendWasm);
}

/** When its heap is full tfjs-wasm is given address 0, and would write there over its own memory. */
function withCheckedAllocation(backend: BackendWasm): BackendWasm {
  const wasm = moduleOf(backend);
  // Emscripten replaces the function at its first call.
  wasm._free(wasm._malloc(1));
  const allocate = wasm._malloc;
  wasm._malloc = (bytes) => {
    const address = bytes < 2 ** 31 ? allocate(bytes) : 0;
    if (address === 0) throw new DeviceError('out-of-memory', 'There is not enough memory for the network.');
    return address;
  };
  return backend;
}
