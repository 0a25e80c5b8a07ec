// The browser tests drive the built page in dist/page, which `npm test` builds first.
import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser';
import { QUICK_COMPILE } from './src/compute/testing/software-gpu';

export default defineConfig({
  testDir: 'e2e',
  // Training keeps one core busy, and the browser another.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    // The offline cache would copy the whole site for every test. Its own tests turn it on.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    // The flag offers a software adapter where there is no GPU, which the page declines unless a test rigs it.
    launchOptions: {
      executablePath: findBrowser(),
      args: ['--enable-unsafe-webgpu', `--enable-dawn-features=${QUICK_COMPILE}`],
    },
  },
});
