// Feeds a table's rows to a network, which may have been trained on another table with other columns.
import type { FastText } from '../embedding/fasttext-file';
import { matchColumns } from '../table/match-trusted';
import { allocateCells, createCentrer, createCoder } from './cells';
import type { Design } from './design';
import { putRowCell, type RowBatch } from './forward';
import type { MaskedTable } from './sample';

export interface TableRows {
  /** For each of the table's columns, the network's column of the same name, or -1. */
  known: number[];
  /** Puts the table's `row` at `place` in the batch. A column that the table lacks stays masked. */
  put(batch: RowBatch, place: number, row: number): void;
}

/** Up to `cached` distinct values are kept embedded, at 400 bytes each, so that common ones are embedded once. */
export function openTableRows(
  design: Design,
  fastText: FastText,
  source: MaskedTable,
  cached: number,
): TableRows {
  const { columns } = source.table;
  const names = (named: { name: string }[]): string[] => named.map(({ name }) => name);
  const known = matchColumns(names(columns), names(design.columns));
  const share = Math.ceil(cached / columns.length);

  const feeders = columns.flatMap(({ values, codes }, at) => {
    const column = known[at];
    if (column < 0) return [];
    const code = createCoder(fastText, design.columns[column]);
    const finish = createCentrer(column, design.columns[column].centre);
    const codeInSlot = new Int32Array(Math.min(values.length, share)).fill(-1);
    const cells = allocateCells(codeInSlot.length);
    const hidden = source.hidden?.[at];
    return (batch: RowBatch, place: number, row: number): void => {
      const slot = codes[row] % codeInSlot.length;
      if (codeInSlot[slot] !== codes[row]) {
        codeInSlot[slot] = codes[row];
        code(values[codes[row]], cells, slot);
        finish(cells, slot);
      }
      putRowCell(design, batch, place, column, cells, slot, Boolean(hidden?.[row]));
    };
  });
  return { known, put: (batch, place, row) => feeders.forEach((feed) => feed(batch, place, row)) };
}

/** The network's attention, [2, C, C], as `[head][column][seen column]` in the table's columns. */
export function attentionByColumn(weights: ArrayLike<number>, known: number[]): number[][][] {
  const count = Math.sqrt(weights.length / 2);
  return [0, 1].map((head) =>
    known.map((column) =>
      known.map((seen) => (column < 0 || seen < 0 ? 0 : weights[(head * count + column) * count + seen])),
    ),
  );
}
