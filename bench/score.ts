// Scores flagged cells and their fixes against the truth.
import { cellText } from '../src/table/table';
import type { Pair } from './tables';

export type Cells = 'all' | 'findable';

export interface Flag {
  row: number;
  column: number;
  /** The fix offered, if any. */
  fix?: string;
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** What every trial reports. */
export interface Result {
  all: Score;
  findable: Score;
  repair: Score;
  seconds: number;
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Whether a cell is wrong, or undefined where this way of scoring leaves it out. */
export function isWrong(pair: Pair, cells: Cells, row: number, column: number): boolean | undefined {
  const dirty = cellText(pair.dirty, row, column);
  const clean = cellText(pair.clean, row, column);
  if (cells === 'findable') {
    const respelt =
      dirty !== clean && NUMBER.test(dirty) && NUMBER.test(clean) && Number(dirty) === Number(clean);
    if (respelt || pair.conventions.includes(column)) return undefined;
  }
  return dirty !== clean;
}

function countWrong(pair: Pair, cells: Cells): number {
  let wrong = 0;
  for (let column = 0; column < pair.dirty.columns.length; column++) {
    for (let row = 0; row < pair.dirty.rowCount; row++) if (isWrong(pair, cells, row, column)) wrong++;
  }
  return wrong;
}

function toScore(right: number, offered: number, wrong: number): Score {
  const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
  return {
    precision: share(right, offered),
    recall: share(right, wrong),
    f1: share(2 * right, offered + wrong),
  };
}

export function scoreDetection(pair: Pair, cells: Cells, flags: Flag[]): Score {
  const outcomes = flags
    .map(({ row, column }) => isWrong(pair, cells, row, column))
    .filter((wrong) => wrong !== undefined);
  return toScore(outcomes.filter(Boolean).length, outcomes.length, countWrong(pair, cells));
}

export function scoreRepair(pair: Pair, cells: Cells, flags: Flag[]): Score {
  const offered = flags.filter(
    ({ row, column, fix }) => fix !== undefined && isWrong(pair, cells, row, column) !== undefined,
  );
  const right = offered.filter(
    ({ row, column, fix }) => isWrong(pair, cells, row, column) && fix === cellText(pair.clean, row, column),
  );
  return toScore(right.length, offered.length, countWrong(pair, cells));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The mean of each column. */
export function columnMeans(rows: number[][]): number[] {
  return (rows[0] ?? []).map((_, at) => mean(rows.map((row) => row[at])));
}

function meanScore(scores: Score[]): Score {
  const of = (field: keyof Score): number => mean(scores.map((score) => score[field]));
  return { precision: of('precision'), recall: of('recall'), f1: of('f1') };
}

export function meanResult(runs: Result[]): Result {
  const of = (way: Cells | 'repair'): Score => meanScore(runs.map((run) => run[way]));
  const seconds = mean(runs.map((run) => run.seconds));
  return { all: of('all'), findable: of('findable'), repair: of('repair'), seconds };
}
