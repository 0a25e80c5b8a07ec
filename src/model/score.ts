// Scores every cell of a table, once for each distinct row, and shares its parts among the threads that are free.
import type { Values } from '../compute/device';
import { distinctRows } from '../table/distinct-rows';
import { sortByCode } from '../table/sort-by-code';
import type { Table } from '../table/table';
import type { ColumnScores } from './outputs';
import type { ReportProgress } from './progress';
import type { MaskedTable } from './sample';
import type { Scorer } from './scorer';
import { type Crew, shareOut } from './share-out';
import { attentionByColumn, type Feeder, knownColumns, takePart } from './table-rows';

export interface TableScores {
  columns: ColumnScores[];
  attentionMap: number[][][];
}

/** Attention is summed in whole multiples of one over this, so that the order of the parts changes nothing. */
const ATTENTION_STEPS = 2 ** 24;

export async function scoreTable(
  { design, sizes: { batchRows, partRows, slots } }: Scorer,
  crew: Crew<Feeder>,
  source: MaskedTable,
  reportProgress: ReportProgress,
): Promise<TableScores> {
  const { table, hidden = [] } = source;
  const count = design.columns.length;
  const known = knownColumns(design, table);
  const { firstRows, distinctOfRow } = distinctRows(
    [...table.columns.map(({ codes }) => codes), ...hidden],
    table.rowCount,
  );
  const columns = known.map((column) =>
    neutralScores(design.columns[column]?.candidates ?? [], table.rowCount),
  );
  const attention = new Float64Array(2 * count * count);
  let done = 0;

  const order = inScoringOrder(table, firstRows, slots);
  const rowsOf = (part: number): Uint32Array => order.subarray(part * partRows, (part + 1) * partRows);
  await shareOut(crew, Math.ceil(firstRows.length / partRows), {
    async work(score, part) {
      await reportProgress(done, firstRows.length);
      return score(takePart(source, rowsOf(part)));
    },
    keep(batches, part) {
      batches.forEach((outputs, batch) => {
        const rows = rowsOf(part).subarray(batch * batchRows, (batch + 1) * batchRows);
        known.forEach((column, at) => column >= 0 && record(columns[at], rows, column, count, outputs));
        for (let pair = 0; pair < attention.length; pair++)
          attention[pair] += Math.round(outputs.attention[pair] * ATTENTION_STEPS) * rows.length;
        done += rows.length;
      });
    },
  });

  for (const scores of firstRows.length < table.rowCount ? columns : []) {
    copyToRepeats(scores, firstRows, distinctOfRow);
    await reportProgress(firstRows.length, firstRows.length);
  }
  const mean = attention.map((sum) => sum / ATTENTION_STEPS / Math.max(1, firstRows.length));
  return { columns, attentionMap: attentionByColumn(mean, known) };
}

/**
 * Where the device cannot keep every value, rows go in the order of the column with the most values that repeat, such
 * as a customer's number. Those values, and the ones that follow from them, are then embedded once.
 */
function inScoringOrder({ columns }: Table, rows: Uint32Array, slots: number): Uint32Array {
  if (columns.reduce((sum, { values }) => sum + values.length, 0) < slots) return rows;
  const repeating = columns.map(({ counts }) => counts.reduce((sum, count) => sum + Number(count > 2), 0));
  const { codes, values } = columns[repeating.indexOf(Math.max(...repeating))];
  return sortByCode(rows, codes, values.length).sorted;
}

function neutralScores(candidates: string[], rowCount: number): ColumnScores {
  return {
    candidates,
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
  { distance, misfit, best, bestProbability }: Record<string, Values>,
): void {
  for (let place = 0, cell = column; place < rows.length; place++, cell += count) {
    const row = rows[place];
    scores.distance[row] = distance[cell];
    scores.misfit[row] = misfit[cell];
    if (scores.candidates.length === 0) continue;
    scores.best[row] = best[cell] - 1;
    scores.bestProbability[row] = bestProbability[cell];
  }
}

function copyToRepeats(scores: ColumnScores, firstRows: Uint32Array, distinctOfRow: Uint32Array): void {
  for (const values of Object.values(scores).filter(ArrayBuffer.isView) as Values[]) {
    for (let row = 0; row < distinctOfRow.length; row++) values[row] = values[firstRows[distinctOfRow[row]]];
  }
}
