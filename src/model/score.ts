// Scores every cell of a table, in streamed batches and once for each distinct row.
import type { Forward, Values } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import { distinctRows } from '../table/distinct-rows';
import type { Design } from './design';
import { allocateRowBatch, requireFinite } from './forward';
import type { ColumnScores } from './outputs';
import type { Pace } from './pace';
import type { MaskedTable } from './sample';
import { attentionByColumn, openTableRows } from './table-rows';
import { OTHER } from './vocabulary';

/** A compiled `scoringSpec`, and the rows of its batch. */
export interface Scorer {
  design: Design;
  forward: Forward;
  rows: number;
}

export interface TableScores {
  columns: ColumnScores[];
  attentionMap: number[][][];
}

/** 40 MB of embeddings. */
const CACHED_VALUES = 100_000;
/** A GPU works on these while the next batch is embedded. */
const BATCHES_IN_FLIGHT = 3;
const CELLS_PER_PAUSE = 2048;

export async function scoreTable(
  scorer: Scorer,
  fastText: FastText,
  source: MaskedTable,
  pace: Pace,
): Promise<TableScores> {
  const { design, forward } = scorer;
  const { table, hidden = [] } = source;
  const count = design.columns.length;
  const { known, put } = openTableRows(design, fastText, source, CACHED_VALUES);
  const { firstRows, kindOfRow } = distinctRows(
    [...table.columns.map(({ codes }) => codes), ...hidden],
    table.rowCount,
  );
  const columns = known.map((column) =>
    neutralScores(design.columns[column]?.candidates ?? [], table.rowCount),
  );
  const attention = new Float64Array(2 * count * count);
  const batch = allocateRowBatch(design, scorer.rows);
  const rowsPerPause = Math.ceil(CELLS_PER_PAUSE / count);

  const scoreBatch = async (rows: Uint32Array): Promise<void> => {
    const held = { classes: batch.classes.slice(), judged: batch.judged.slice() };
    const outputs = await forward.run(batch);
    Object.values(outputs).forEach(requireFinite);
    known.forEach(
      (column, at) => column >= 0 && record(columns[at], rows, column, count, { ...outputs, ...held }),
    );
    outputs.attention.forEach(
      (weight, pair) => (attention[pair] += (weight * rows.length) / firstRows.length),
    );
  };

  const inFlight: Promise<void>[] = [];
  try {
    for (let start = 0; start < firstRows.length; start += scorer.rows) {
      const rows = firstRows.subarray(start, start + scorer.rows);
      // Shapes are fixed, so a short batch repeats its rows.
      for (let place = 0; place < scorer.rows; place++) {
        if (place % rowsPerPause === 0) await pace(start, firstRows.length);
        put(batch, place, rows[place % rows.length]);
      }
      const scoring = scoreBatch(rows);
      scoring.catch(() => {}); // Its failure is thrown when its turn comes, and is not unhandled until then.
      if (inFlight.push(scoring) === BATCHES_IN_FLIGHT) await inFlight.shift();
    }
    await Promise.all(inFlight);
  } finally {
    await Promise.allSettled(inFlight);
  }

  for (const scores of firstRows.length < table.rowCount ? columns : []) {
    copyToRepeats(scores, firstRows, kindOfRow);
    await pace(firstRows.length, firstRows.length);
  }
  return { columns, attentionMap: attentionByColumn(attention, known) };
}

function neutralScores(candidates: string[], rowCount: number): ColumnScores {
  return {
    candidates,
    other: new Uint8Array(rowCount).fill(1),
    surprise: new Float32Array(rowCount),
    shapeSurprise: new Float32Array(rowCount),
    distance: new Float32Array(rowCount),
    misfit: new Float32Array(rowCount),
    best: new Int16Array(rowCount).fill(-1),
    bestProbability: new Float32Array(rowCount),
  };
}

function record(
  scores: ColumnScores,
  rows: Uint32Array,
  column: number,
  count: number,
  { classes, judged, surprise, best, bestProbability, distance, misfit }: Record<string, Values>,
): void {
  rows.forEach((row, place) => {
    const cell = place * count + column;
    const head = cell + place * count;
    scores.other[row] = Number(classes[head] === OTHER);
    scores.distance[row] = distance[cell];
    if (judged[cell]) {
      scores.surprise[row] = surprise[head];
      scores.shapeSurprise[row] = surprise[head + count];
      scores.misfit[row] = misfit?.[cell] ?? 0;
    }
    if (scores.candidates.length > 0) {
      scores.best[row] = best[head] - 1;
      scores.bestProbability[row] = bestProbability[head];
    }
  });
}

function copyToRepeats(scores: ColumnScores, firstRows: Uint32Array, kindOfRow: Uint32Array): void {
  for (const values of Object.values(scores).filter(ArrayBuffer.isView) as Values[]) {
    for (let row = 0; row < kindOfRow.length; row++) values[row] = values[firstRows[kindOfRow[row]]];
  }
}
