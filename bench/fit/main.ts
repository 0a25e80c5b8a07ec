// npm run fit -- --tables DIR: fits the judge on DIR/corpus and on generated tables, and writes its weights.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { nodeRuntime } from '../../src/cli/runtime';
import { lexiconFor } from '../../src/pipeline/runtime';
import { DEFAULT_TABLES } from '../tables';
import { fitJudge } from './fit-judge';
import { buildTrainingSet } from './training-set';

const { values } = parseArgs({
  options: {
    tables: { type: 'string', default: DEFAULT_TABLES },
    'network-tables': { type: 'string', default: '48' },
  },
});
const tell = (message: string): void => console.error(`${Math.round(process.uptime())} s: ${message}`);
const runtime = nodeRuntime();
const set = await buildTrainingSet(values.tables, await lexiconFor(runtime));
tell(`${set.length} tables`);
const weights = await fitJudge(set, { runtime, networkTables: Number(values['network-tables']), tell });
writeFileSync('src/detect/judge/weights.json', `${JSON.stringify(weights)}\n`);
