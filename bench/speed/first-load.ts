// How much a first visit downloads before the start screen shows, and how much behind it.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { gzipSync } from 'node:zlib';

export function firstLoadReport(folder: string): string {
  const html = readFileSync(join(folder, 'index.html'), 'utf8');
  // The build lists every script and style that the entry imports statically.
  const linked = [...html.matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path]) => normalize(path));
  const first = ['index.html', ...linked];
  const rest = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (path) => statSync(join(folder, path)).isFile() && !first.includes(path),
  );
  const gzipped = (paths: string[]): string => {
    const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(folder, path))).length, 0);
    return `${Math.round(bytes / 1000).toLocaleString('en')} KB`;
  };
  return `First load, gzipped: ${gzipped(first)} for the start screen, and ${gzipped(rest)} behind it.`;
}
