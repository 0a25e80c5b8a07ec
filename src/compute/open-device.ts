// Chooses where the network runs.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import type { Device, DeviceOptions, Workspace } from './device';
import { createEagerStore } from './eager';
import { createWorkspace } from './workspace';

export async function openDevice(options: DeviceOptions = {}): Promise<Device> {
  const { wasmUrl } = options;
  if (wasmUrl) {
    setWasmPaths({
      'tfjs-backend-wasm.wasm': wasmUrl,
      'tfjs-backend-wasm-simd.wasm': wasmUrl,
      'tfjs-backend-wasm-threaded-simd.wasm': wasmUrl,
    });
  }
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  await tf.setBackend('wasm');
  const workspaces: Workspace[] = [];
  return {
    kind: 'wasm',
    label: 'CPU (WebAssembly)',
    whyNotGpu: options.avoidGpu ?? 'WebGPU is not available here.',
    async load(contents) {
      const workspace = await createWorkspace(createEagerStore, contents);
      workspaces.push(workspace);
      return workspace;
    },
    dispose: () => workspaces.forEach((workspace) => workspace.dispose()),
  };
}
