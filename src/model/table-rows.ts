// Feeds a table's rows to a network, which may have been trained on another table with other columns.
import type { Forward, Values, Workspace } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import { matchColumns } from '../table/match-trusted';
import { type Table, takeRows } from '../table/table';
import { allocateBatch, putCell } from './batch';
import type { Design } from './design';
import { requireFinite } from './forward';
import type { MaskedTable } from './sample';
import { createValueCache } from './value-cache';

/** Runs the rows of `part` in batches, and gives each batch's outputs. Several calls may be in flight. */
export type Feeder = (part: MaskedTable) => Promise<Record<string, Values>[]>;

/** A pass whose inputs are a `Batch`, on a workspace whose `vectors` has more `slots` than a part has values. */
export interface Pass {
  design: Design;
  workspace: Workspace;
  forward: Forward;
  sizes: { batchRows: number; slots: number };
}

/** For each of the table's columns, the network's column of the same name, or -1. */
export function knownColumns(design: Design, table: Table): number[] {
  const names = (named: { name: string }[]): string[] => named.map(({ name }) => name);
  return matchColumns(names(table.columns), names(design.columns));
}

export function takePart({ table, hidden }: MaskedTable, rows: Uint32Array): MaskedTable {
  return {
    table: takeRows(table, rows),
    hidden: hidden?.map((column) => new Uint8Array(rows.length).map((_, at) => column[rows[at]])),
  };
}

export function createFeeder(
  { design, workspace, forward, sizes: { batchRows, slots } }: Pass,
  fastText: FastText,
  pause?: () => Promise<void>,
): Feeder {
  const { cells, load } = createValueCache(design, fastText, workspace, slots, pause);
  const queue = async ({ table, hidden }: MaskedTable): Promise<ReturnType<Forward['run']>[]> => {
    const known = knownColumns(design, table);
    const slotsOfValues = await load(table, known);
    // A column that the table lacks stays masked.
    const batch = allocateBatch(batchRows, design.columns.length);
    const runs = [];
    for (let start = 0; start < table.rowCount; start += batchRows) {
      await pause?.();
      const length = Math.min(batchRows, table.rowCount - start);
      table.columns.forEach(({ codes }, at) => {
        for (let place = 0; place < batchRows && known[at] >= 0; place++) {
          // Shapes are fixed, so a short batch repeats its rows.
          const row = start + (place % length);
          putCell(design, batch, place, known[at], cells, slotsOfValues[at][codes[row]], !hidden?.[at][row]);
        }
      });
      const run = forward.run(batch);
      run.catch(() => {}); // Its failure is thrown below, and is not unhandled until then.
      runs.push(run);
    }
    return runs;
  };

  // A part may write over the embeddings of the one before, so they take turns. A GPU works on one meanwhile.
  let turn: ReturnType<typeof queue> = Promise.resolve([]);
  return async (part) => {
    turn = turn.then(() => queue(part));
    const batches = await Promise.all(await turn);
    batches.flatMap(Object.values).forEach(requireFinite);
    return batches;
  };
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
