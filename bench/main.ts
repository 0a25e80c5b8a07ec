// npm run bench: scores every table of a folder, as Markdown or as one JSON line for each table and way of scoring.
import { parseArgs } from 'node:util';
import { nodeRuntime } from '../src/cli/runtime';
import type { Findings } from '../src/detect/findings';
import { checkTable } from '../src/pipeline/check';
import { measureAccuracy, overSeeds } from './accuracy';
import { figure, markdownTable } from './markdown';
import { runPlain, type TrialOptions } from './protocols';
import { listLabelled, scoreFixed, scoreMessy, type Labelled } from './real-errors';
import { fixedTable, messyTable } from './real-tables';
import { columnMeans, meanResult, type Result } from './score';
import { DEFAULT_TABLES, listPairs, named, type Pair } from './tables';
import { runTeach } from './teach';

const USAGE =
  'npm run bench -- [--mode plain|trusted|teach] [--tables DIR] [--only NAME,NAME] [--seeds N] [--json]';

async function measureTeaching(
  pair: Pair,
  seeds: number,
  options: Omit<TrialOptions, 'seed'>,
): Promise<Result> {
  const runs = await overSeeds(seeds, async (seed) => {
    const { findings, seconds } = await runPlain(pair, { ...options, seed });
    const taught = runTeach(pair, findings, seed);
    return { ...taught.curve.at(-1)!, seconds: seconds + taught.seconds };
  });
  return meanResult(runs);
}

async function main(): Promise<void> {
  const { mode, tables, only, json, ...rest } = parseArgs({
    options: {
      mode: { type: 'string', default: 'plain' },
      tables: { type: 'string', default: DEFAULT_TABLES },
      only: { type: 'string' },
      seeds: { type: 'string', default: '3' },
      json: { type: 'boolean' },
    },
  }).values;
  const seeds = Number(rest.seeds);
  if ((mode !== 'plain' && mode !== 'trusted' && mode !== 'teach') || !(seeds >= 1))
    throw new Error(`Usage: ${USAGE}`);
  const options = { runtime: nodeRuntime() };
  const rows: [string, number[]][] = [];
  for (const { name, load } of listPairs(tables, only)) {
    if (!json) console.error(`Checking ${name}…`);
    const pair = await load();
    const result = await (mode === 'teach'
      ? measureTeaching(pair, seeds, options)
      : measureAccuracy(pair, mode, seeds, options));
    const { all, findable, repair, seconds } = result;
    rows.push([name, [findable.precision, findable.recall, findable.f1, all.f1, repair.f1, seconds]]);
    for (const cells of json ? (['all', 'findable'] as const) : []) {
      console.log(JSON.stringify({ table: name, mode, cells, ...result[cells], seconds }));
    }
  }
  const scoreReal = async <Score>(
    kind: 'fixed' | 'messy',
    score: (labelled: Labelled, findings: Findings) => Score,
  ): Promise<Record<string, Score>> => {
    const scores: Record<string, Score> = {};
    for (const { name, load } of mode === 'plain' ? named(listLabelled(tables, kind), only) : []) {
      if (!json) console.error(`Checking ${kind}/${name}…`);
      const labelled = await load();
      scores[name] = score(labelled, (await checkTable(labelled.table, options)).findings);
      if (json) console.log(JSON.stringify({ table: name, mode: kind, ...scores[name] }));
    }
    return scores;
  };
  const [fixed, messy] = [await scoreReal('fixed', scoreFixed), await scoreReal('messy', scoreMessy)];
  const sections = [
    ...(rows.length > 0 ? [pairsTable(rows)] : []),
    ...(Object.keys(fixed).length > 0 ? [fixedTable(fixed)] : []),
    ...(Object.keys(messy).length > 0 ? [messyTable(messy)] : []),
  ];
  if (sections.length === 0) throw new Error(`There is no such table in ${tables}.`);
  if (!json) console.log(sections.join('\n\n'));
}

function pairsTable(rows: [string, number[]][]): string {
  const withMean: typeof rows = [...rows, ['mean', columnMeans(rows.map(([, figures]) => figures))]];
  return markdownTable(
    ['Table', 'Precision', 'Recall', 'F1, findable', 'F1, all', 'Repair F1', 'Seconds'],
    withMean.map(([name, figures]) => [name, ...figures.map((value, at) => figure(value, at < 5 ? 3 : 1))]),
  );
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
