// Chooses where the network runs: on a real GPU if there is one, and otherwise on the CPU.
import { startWasm } from './cpu/backend';
import { createCpuMachine } from './cpu/machine';
import type { Device, DeviceOptions } from './device';
import { findGpu, type GpuSearch } from './gpu/adapter';
import { createGpuMachine } from './gpu/machine';
import { replayOn } from './recorded';

export async function openDevice(options: DeviceOptions = {}): Promise<Device> {
  const { gpu, avoidGpu, allowSoftwareGpu = false, wasmUrl } = options;
  const found: GpuSearch =
    avoidGpu === undefined ? await findGpu(gpu, allowSoftwareGpu) : { whyNot: avoidGpu };
  if (found.device) {
    const { device, label } = found;
    return { kind: 'webgpu', label, ...replayOn(createGpuMachine(device)) };
  }
  const machine = createCpuMachine(await startWasm(wasmUrl));
  return { kind: 'wasm', label: 'CPU (WebAssembly)', whyNotGpu: found.whyNot, ...replayOn(machine) };
}
