// Starts tfjs-wasm, whose heap holds the CPU's tensors.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';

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
  return (await tf.findBackendFactory('wasm')()) as BackendWasm;
}
