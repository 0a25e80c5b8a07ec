// Times the WebGPU path with the GPU left out, which needs none and gives a floor for the time on any GPU.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { seconds, stageFigures, type Figures } from './figures';

const SCRIPT = fileURLToPath(new URL('null-gpu-check.ts', import.meta.url));

export function timeHost(table: string): Figures {
  const output = execFileSync(process.execPath, ['--import', 'tsx', SCRIPT, table], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const timings = JSON.parse(output);
  return { ...stageFigures(timings), '**bytes to final findings**': seconds(timings.whole) };
}
