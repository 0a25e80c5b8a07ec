// Measures detection and repair on pairs of tables, and false alarms on clean ones.
import { LOWEST_SCORE } from '../src/detect/findings';
import { checkTable } from '../src/pipeline/check';
import { cellText, type Table } from '../src/table/table';
import { flagsOf, runPlain, runTrusted, type Trial, type TrialOptions } from './protocols';
import { changesOnlySpaceOrCase } from './real-errors';
import { isWrong, mean, meanResult, scoreDetection, scoreRepair, type Flag, type Result } from './score';
import type { Pair } from './tables';

/** Repair is scored over findable cells. */
export interface Accuracy extends Result {
  /** How many of the 20 highest-scored findable flags are right. */
  topRight: number;
  /** For each band of scores, the findable cells in it and how many of them are wrong. */
  bands: { cells: number; wrong: number }[];
}

export interface FalseAlarms {
  /** The share of cells that are flagged, other than for spacing or case. */
  share: number;
  /** Findings about columns, rows or the table. */
  others: number;
}

export const BAND_FLOORS = [LOWEST_SCORE, 0.3, 0.5, 0.7, 0.9, 0.98];
const TOP = 20;

export function measureTrial({ pair, findings, seconds }: Trial): Accuracy {
  const flags = flagsOf(findings);
  const judged = findings.cells
    .map(({ row, column, score }) => ({ score, wrong: isWrong(pair, 'findable', row, column) }))
    .filter(({ wrong }) => wrong !== undefined)
    .sort((a, b) => b.score - a.score);
  const bands = BAND_FLOORS.map((floor, band) => {
    const inside = judged.filter(
      ({ score }) => score >= floor && score < (BAND_FLOORS[band + 1] ?? Infinity),
    );
    return { cells: inside.length, wrong: inside.filter(({ wrong }) => wrong).length };
  });
  return {
    all: scoreDetection(pair, 'all', flags),
    findable: scoreDetection(pair, 'findable', flags),
    repair: scoreRepair(pair, 'findable', flags),
    topRight: judged.slice(0, TOP).filter(({ wrong }) => wrong).length,
    bands,
    seconds,
  };
}

export function meanAccuracy(runs: Accuracy[]): Accuracy {
  const of = (pick: (run: Accuracy) => number): number => mean(runs.map(pick));
  return {
    ...meanResult(runs),
    topRight: of((run) => run.topRight),
    bands: BAND_FLOORS.map((_, band) => ({
      cells: of((run) => run.bands[band].cells),
      wrong: of((run) => run.bands[band].wrong),
    })),
  };
}

/** Runs `measure` with seeds 1 to `seeds`, one after another. */
export async function overSeeds<Result>(
  seeds: number,
  measure: (seed: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let seed = 1; seed <= seeds; seed++) results.push(await measure(seed));
  return results;
}

export async function measureAccuracy(
  pair: Pair,
  mode: 'plain' | 'trusted',
  seeds: number,
  options: Omit<TrialOptions, 'seed'>,
): Promise<Accuracy> {
  const run = mode === 'plain' ? runPlain : runTrusted;
  return meanAccuracy(
    await overSeeds(seeds, async (seed) => measureTrial(await run(pair, { ...options, seed }))),
  );
}

export async function measureFalseAlarms(
  table: Table,
  seeds: number,
  options: Omit<TrialOptions, 'seed'>,
): Promise<FalseAlarms> {
  const runs = await overSeeds(
    seeds,
    async (seed) => (await checkTable(table, { ...options, seed })).findings,
  );
  const isOfSubstance = ({ row, column, fix }: Flag): boolean =>
    !changesOnlySpaceOrCase({ value: cellText(table, row, column), suggestion: fix });
  return {
    share:
      mean(runs.map((findings) => flagsOf(findings).filter(isOfSubstance).length)) /
      (table.rowCount * table.columns.length),
    others: mean(
      runs.map(
        ({ columns, blocks = [], rows, table }) =>
          columns.length + blocks.length + rows.length + (table ? 1 : 0),
      ),
    ),
  };
}
