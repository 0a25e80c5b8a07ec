// Measures the network alone on the errors that it is there for: wrong cells whose value is right in another row.
//
//   npx tsx bench/network.ts [--tables DIR] [--only NAME,NAME] [--config '{"errorShare":0.01}']
import { parseArgs } from 'node:util';
import { nodeRuntime } from '../src/cli/runtime';
import type { ColumnScores } from '../src/model/outputs';
import { learn } from '../src/pipeline/learn';
import { isMissing } from '../src/table/meaning/missing';
import { cellText } from '../src/table/table';
import { figure, markdownTable } from './markdown';
import { isWrong, mean } from './score';
import { DEFAULT_TABLES, listPairs, type Pair } from './tables';

interface Cell {
  row: number;
  column: number;
  wrong: boolean;
}

/** With fewer such errors than this, a table's figures are noise. */
const FEWEST_ERRORS = 100;

/** The right cells, and the wrong ones that look right by themselves. */
function plausibleCells(pair: Pair): Cell[] {
  return pair.dirty.columns.flatMap(({ values, codes }, column) => {
    const rightValues = new Set(pair.clean.columns[column].values.filter((text) => !isMissing(text)));
    return [...codes].flatMap((code, row) => {
      const wrong = isWrong(pair, 'findable', row, column);
      return wrong !== undefined && rightValues.has(values[code]) ? [{ row, column, wrong }] : [];
    });
  });
}

function averagePrecision(cells: Cell[], scoreOf: (cell: Cell) => number): number {
  const ranked = cells.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  let found = 0;
  return mean(ranked.flatMap(({ wrong }, rank) => (wrong ? [++found / (rank + 1)] : [])));
}

function measure(pair: Pair, cells: Cell[], scores: ColumnScores[]): string[] {
  const precisions = (['distance', 'misfit'] as const).map((output) =>
    averagePrecision(cells, ({ row, column }) => scores[column][output][row]),
  );
  const repairs = cells
    .filter(({ wrong }) => wrong)
    .map(({ row, column }) => {
      const { candidates, best } = scores[column];
      return Number(candidates[best[row]] === cellText(pair.clean, row, column));
    });
  return [...precisions, mean(repairs)].map((value) => figure(value, 2));
}

const { tables, only, config } = parseArgs({
  options: {
    tables: { type: 'string', default: DEFAULT_TABLES },
    only: { type: 'string' },
    config: { type: 'string', default: '{}' },
  },
}).values;
const runtime = nodeRuntime();
const rows: string[][] = [];
for (const { name, load } of listPairs(tables, only)) {
  const pair = await load();
  const cells = plausibleCells(pair);
  const errors = cells.filter(({ wrong }) => wrong).length;
  if (errors < FEWEST_ERRORS) continue;
  const source = { table: pair.dirty };
  const { scores } = await learn(runtime, { source, score: [source], config: JSON.parse(config) });
  rows.push([name, `${errors} of ${cells.length}`, ...measure(pair, cells, scores[0])]);
}
console.log(markdownTable(['Table', 'Wrong cells', '`distance`', '`misfit`', '`best` is right'], rows));
