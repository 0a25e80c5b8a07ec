// Finds the browsers that the tests and the speed benchmark drive.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The path in `CHROMIUM`, or of a Chromium on PATH. Given undefined, Playwright uses the one that it installs. */
export function findBrowser(): string | undefined {
  return (
    process.env.CHROMIUM ??
    findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable')
  );
}

/** The path in `FIREFOX`, or of a Firefox on PATH. */
export function findFirefox(): string | undefined {
  return process.env.FIREFOX ?? findOnPath('firefox-esr', 'firefox');
}
