// Chooses where the network runs: on a real GPU if there is one, and otherwise on the CPU.
import { startWasm } from './cpu/backend';
import { createCpuMachine } from './cpu/machine';
import type { Device, DeviceOptions } from './device';
import { findGpu, type GpuSearch } from './gpu/adapter';
import { createGpuMachine } from './gpu/machine';
import { recordedStore, type Machine } from './recorded';
import { createWorkspace } from './workspace';

export async function openDevice(options: DeviceOptions = {}): Promise<Device> {
  const { gpu, avoidGpu, allowSoftwareGpu = false, wasmUrl } = options;
  const found: GpuSearch =
    avoidGpu === undefined ? await findGpu(gpu, allowSoftwareGpu) : { whyNot: avoidGpu };
  if (found.device) {
    const { device, label } = found;
    return { kind: 'webgpu', label, ...runOn(createGpuMachine(device), () => device.destroy()) };
  }
  const machine = createCpuMachine(await startWasm(wasmUrl));
  return { kind: 'wasm', label: 'CPU (WebAssembly)', whyNotGpu: found.whyNot, ...runOn(machine) };
}

/** Keeps track of every page, so that even a load that failed half-way leaves nothing behind. */
function runOn<Page>(machine: Machine<Page>, close?: () => void): Pick<Device, 'load' | 'dispose'> {
  const pages = new Set<Page>();
  const tracked: Machine<Page> = {
    ...machine,
    allocate(size) {
      const page = machine.allocate(size);
      pages.add(page);
      return page;
    },
    free(page) {
      if (pages.delete(page)) machine.free(page);
    },
  };
  return {
    load: (contents) => createWorkspace(recordedStore(tracked), contents),
    dispose() {
      pages.forEach(tracked.free);
      close?.();
    },
  };
}
