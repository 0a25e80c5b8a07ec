// Times the built command line on one table: a check, and then the export of its findings.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { megabytes, seconds, stageFigures, type Figures } from './figures';

export function timeCommandLine(build: string, table: string, scratch: string): Figures {
  const findings = join(scratch, 'findings.csv');
  const run = (args: string[], output: string): { wall: number; lines: string[] } => {
    const stdout = openSync(output, 'w');
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [join(build, 'cli', 'main.js'), ...args], {
      stdio: ['ignore', stdout, 'pipe'],
      encoding: 'utf8',
    });
    const wall = (performance.now() - start) / 1000;
    closeSync(stdout);
    if (status !== 0) throw new Error(`oddcell ${args[0]} failed: ${stderr}`);
    return { wall, lines: stderr.trim().split('\n') };
  };
  const check = run(['check', table, '--timings', '--save-profile', join(scratch, 'profile')], findings);
  const apply = run(['apply', table, findings], join(scratch, 'cleaned.csv'));
  const timings = JSON.parse(check.lines.at(-1)!);
  return {
    ...stageFigures(timings.seconds),
    '**`check`, start to exit**': seconds(check.wall),
    '`apply`, start to exit': seconds(apply.wall),
    'peak memory of `check`': megabytes(timings.peakBytes),
    device: timings.device,
  };
}
