// Installs a browser for the tests if there is none: Debian's where this user may, and otherwise Playwright's own.
import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from './browser';

function succeeds(command: string): boolean {
  console.error(`Installing a browser: ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

function installFromDebian(): boolean {
  if (!existsSync('/etc/debian_version')) return false;
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  return succeeds(`${apt} update && ${apt} install -y chromium`) && findBrowser() !== undefined;
}

const hasBrowser = findBrowser() !== undefined || existsSync(chromium.executablePath());
if (!hasBrowser && !installFromDebian() && !succeeds('npx playwright install chromium')) {
  console.error('No browser could be installed. Put Chromium on PATH, or its path in CHROMIUM.');
  process.exit(1);
}
