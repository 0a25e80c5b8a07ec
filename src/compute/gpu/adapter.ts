// Finds a GPU that is worth using, or says why there is none.

// Older browsers mark no adapter as a fallback, and Dawn under Node marks only SwiftShader.
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|software/i;

export type GpuSearch = { device: GPUDevice; label: string } | { device?: undefined; whyNot: string };

/** The device has WebGPU's default limits and no optional feature, so every GPU runs the same plan. */
export async function findGpu(gpu: GPU | undefined, allowSoftware: boolean): Promise<GpuSearch> {
  if (!gpu) return { whyNot: 'WebGPU is not available here.' };
  try {
    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) return { whyNot: 'WebGPU found no GPU that it can use.' };
    const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
    const isSoftware = isFallbackAdapter || SOFTWARE.test([vendor, architecture, device, description].join());
    if (isSoftware && !allowSoftware) {
      return { whyNot: 'WebGPU offers only a software adapter, which is slower than WebAssembly.' };
    }
    const name = [vendor, architecture].filter(Boolean).join(' ');
    return { device: await adapter.requestDevice(), label: name ? `GPU: ${name} (WebGPU)` : 'GPU (WebGPU)' };
  } catch (error) {
    return { whyNot: `The GPU could not be started: ${(error as Error).message}` };
  }
}
