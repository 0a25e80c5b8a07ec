// npm run bench:results: measures everything and writes docs/results.md from template.md.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { DEFAULT_TABLES } from '../tables';
import { CURVE_ROWS } from '../teach';
import { KEPT, measureAll } from './measure';
import { plotCurves } from './plot';
import { resultTables, teachingCurves } from './tables';

const { tables, resume, part } = parseArgs({
  options: {
    tables: { type: 'string', default: DEFAULT_TABLES },
    resume: { type: 'boolean' },
    part: { type: 'string' },
  },
}).values;
if (!resume && !part) rmSync(KEPT, { recursive: true, force: true });
const [own, parts] = (part ?? '1/1').split('/').map(Number);
const measured = await measureAll(tables, (job) => job % parts === own - 1);
if (!part) {
  const fills: Record<string, string> = {
    ...resultTables(measured),
    machine: `${cpus()[0].model}, Node ${process.versions.node}`,
  };
  const template = readFileSync(new URL('template.md', import.meta.url), 'utf8');
  writeFileSync(
    'docs/results.md',
    template.replace(/{{(\w+)}}/g, (_, name: string) => fills[name]),
  );
  writeFileSync('docs/images/teaching.svg', plotCurves(CURVE_ROWS, teachingCurves(measured)));
}
