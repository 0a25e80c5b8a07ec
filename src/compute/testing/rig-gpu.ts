// Makes a browser's software adapter pass for a real GPU, and fail on demand, with no hook in the product.
import type { DeviceFault } from '../device';

interface Rigging {
  /** Strikes every device that is opened. `nan` fills whatever is read back from the GPU with NaN. */
  fault?: DeviceFault | 'nan';
  /** How many submits succeed first. With none, a fault other than `nan` strikes before any shader is compiled. */
  afterSubmits?: number;
}

/**
 * Call it in the worker before a device is opened: `await worker.evaluate(rigGpu, { fault: 'lost' })`. It is sent as
 * text, so it refers to nothing outside itself. Losses and validation errors are real ones, raised by WebGPU.
 */
export function rigGpu(
  { fault, afterSubmits = 0 }: Rigging,
  gpu: Pick<GPU, 'requestAdapter'> = navigator.gpu,
): void {
  const requestAdapter = gpu.requestAdapter.bind(gpu);
  gpu.requestAdapter = async (options) => {
    const adapter = await requestAdapter(options);
    const info = {
      vendor: 'rigged',
      architecture: '',
      device: '',
      description: '',
      isFallbackAdapter: false,
    };
    const requestDevice = async (): Promise<GPUDevice> => rig(await adapter!.requestDevice());
    return adapter && ({ info, requestDevice } as unknown as GPUAdapter);
  };

  function rig(device: GPUDevice): GPUDevice {
    const { queue } = device;
    const submit = queue.submit.bind(queue);
    const createBuffer = device.createBuffer.bind(device);
    const popErrorScope = device.popErrorScope.bind(device);
    const pushErrorScope = device.pushErrorScope.bind(device);
    const filters: GPUErrorFilter[] = [];
    let submits = 0;
    const strike = (): void => {
      if (submits < afterSubmits) return;
      if (fault === 'lost') device.destroy();
      if (fault === 'invalid') createBuffer({ size: 4, usage: 0 });
    };

    queue.submit = (commands) => {
      strike();
      submits++;
      return submit(commands);
    };
    device.createBuffer = (descriptor) => {
      strike();
      const buffer = createBuffer(descriptor);
      if (fault === 'nan' && submits >= afterSubmits) {
        buffer.getMappedRange = () => new Float32Array(descriptor.size / 4).fill(NaN).buffer;
      }
      return buffer;
    };
    device.pushErrorScope = (filter) => {
      filters.push(filter);
      return pushErrorScope(filter);
    };
    device.popErrorScope = async () => {
      const isShort =
        filters.pop() === 'out-of-memory' && fault === 'out-of-memory' && submits >= afterSubmits;
      const error = await popErrorScope();
      return isShort ? ({ message: 'as the test asked' } as GPUError) : error;
    };
    return device;
  }
}
