// Gives tests a WebGPU adapter on a machine with no GPU.
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';

// Debian's Chromium and Google Chrome each bring SwiftShader and a Vulkan loader.
const BROWSER_FOLDERS = ['/usr/lib/chromium', '/opt/google/chrome'];
const DRIVER = 'vk_swiftshader_icd.json';

/** What a process must start with for Dawn to find SwiftShader. Set `VK_DRIVER_FILES` to test another driver. */
export function softwareGpuEnvironment(): Record<string, string> {
  const folder = BROWSER_FOLDERS.find((candidate) => existsSync(`${candidate}/${DRIVER}`));
  if (!folder) return {};
  return {
    VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? `${folder}/${DRIVER}`,
    LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH, folder].filter(Boolean).join(delimiter),
  };
}

/**
 * For Dawn's `enable-dawn-features`. Zeroing workgroup memory makes SwiftShader compile ten times more slowly, and
 * no shader should depend on it.
 */
export const QUICK_COMPILE = 'disable_workgroup_init';
