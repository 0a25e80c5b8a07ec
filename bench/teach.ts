// Raha's protocol, through the same code as the page: Sharpen picks rows in turn, and is told the truth of each.
import type { Findings } from '../src/detect/findings';
import { createRandom, randomBelow } from '../src/random';
import { answerRow } from '../src/review/decide';
import { forEachDecided } from '../src/review/log';
import { createReview, type Review } from '../src/review/review';
import { openFindings } from '../src/review/summary';
import { sharpen } from '../src/review/teach/sharpen';
import { cellText, rowTexts, type Table } from '../src/table/table';
import { scoreDetection, scoreRepair, type Flag, type Score } from './score';
import type { Pair } from './tables';

export const CURVE_ROWS = [0, 1, 2, 5, 10, 20];

export interface TeachPoint {
  rows: number;
  all: Score;
  findable: Score;
  repair: Score;
}

export interface Taught {
  /** One point for each of `CURVE_ROWS`. */
  curve: TeachPoint[];
  /** The last point again, where one of the answers was wrong. */
  withMistake: TeachPoint;
  /** For the run with no mistake. */
  seconds: number;
}

/** `seed` chooses which answer is the wrong one. */
export function runTeach(pair: Pair, findings: Findings, seed: number): Taught {
  const start = performance.now();
  const curve = teach(pair, findings, (row) => rowTexts(pair.clean, row));
  const seconds = (performance.now() - start) / 1000;
  const random = createRandom(seed);
  const mistakenTurn = randomBelow(random, CURVE_ROWS.at(-1)!);
  const mistaken = teach(pair, findings, (row, turn) => {
    const truth = rowTexts(pair.clean, row);
    if (turn !== mistakenTurn) return truth;
    // The row is passed with all of its errors in it, and one cell is given another row's value.
    const column = randomBelow(random, truth.length);
    const other = cellText(pair.clean, randomBelow(random, pair.clean.rowCount), column);
    return rowTexts(pair.dirty, row).with(column, other);
  });
  return { curve, withMistake: mistaken.at(-1)!, seconds };
}

export function reviewOf(table: Table, findings: Findings): Review {
  return createReview({
    table,
    findings,
    rowNumbers: new Uint32Array(table.rowCount).map((_, row) => row + 2),
  });
}

function teach(
  pair: Pair,
  findings: Findings,
  answer: (row: number, turn: number) => string[],
): TeachPoint[] {
  const review = reviewOf(pair.dirty, findings);
  let turn = 0;
  return CURVE_ROWS.map((rows) => {
    for (; turn < rows; turn++) {
      const row = sharpen(review)?.row.row;
      if (row !== undefined) answerRow(review, row, answer(row, turn));
    }
    const flags = flagsAndChanges(review);
    const [all, findable] = [scoreDetection(pair, 'all', flags), scoreDetection(pair, 'findable', flags)];
    return { rows, all, findable, repair: scoreRepair(pair, 'all', flags) };
  });
}

/** The open flags, and the cells that were corrected: the answered rows count in the score, as in Raha's paper. */
function flagsAndChanges(review: Review): Flag[] {
  const flags = openFindings(review).cells.map(({ row, column, suggestions }): Flag => ({
    row,
    column,
    fix: suggestions[0],
  }));
  for (const column of review.table.columns.keys()) {
    forEachDecided(review.log, column, (row, { decision: { text } }) => {
      if (text !== undefined) flags.push({ row, column, fix: text });
    });
  }
  return flags;
}
