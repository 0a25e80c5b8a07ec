import { defineConfig } from 'vitest/config';
import { softwareGpuEnvironment } from './src/compute/testing/software-gpu.ts';

export default defineConfig({
  test: {
    include: ['{src,bench,scripts}/**/*.test.{ts,tsx}'],
    env: softwareGpuEnvironment(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
