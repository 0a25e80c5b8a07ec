// Keeps the embeddings of recent values on the device, so that a batch names its cells by number.
import type { Workspace } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import type { Table } from '../table/table';
import { allocateCells, type Cells, createCentrer, createCoder, WIDTH } from './cells';
import type { Design } from './design';
import { HIDDEN_SLOT, VALUES_PER_PAUSE } from './sample';

interface ValueCache {
  cells: Cells;
  /** Embeds the values that are not held yet, and gives each value's slot. `known` is from `knownColumns`. */
  load(table: Table, known: number[]): Promise<Int32Array[]>;
}

const NOT_HELD = -1;

/** It fills the first `slots` rows of the constant `vectors`, and starts afresh when a table's values would not fit. */
export function createValueCache(
  design: Design,
  fastText: FastText,
  workspace: Workspace,
  slots: number,
  breathe?: () => Promise<void>,
): ValueCache {
  const cells = allocateCells(slots);
  const columns = design.columns.map((vocabulary, column) => ({
    code: createCoder(fastText, vocabulary),
    finish: createCentrer(column, vocabulary.centre),
    slotOfText: new Map<string, number>(),
  }));
  let used = HIDDEN_SLOT + 1;

  const load: ValueCache['load'] = async (table, known) => {
    const found = table.columns.map(({ values }, at) => {
      const held = columns[known[at]]?.slotOfText;
      return new Int32Array(held ? values.length : 0).map((_, code) => held.get(values[code]) ?? NOT_HELD);
    });
    const fresh = found.reduce(
      (sum, column) => column.reduce((n, slot) => n + Number(slot === NOT_HELD), sum),
      0,
    );
    if (used + fresh > slots) {
      for (const { slotOfText } of columns) slotOfText.clear();
      for (const column of found) column.fill(NOT_HELD);
      used = HIDDEN_SLOT + 1;
    }
    const start = used * WIDTH;
    for (const [at, { values }] of table.columns.entries()) {
      for (let value = 0; value < found[at].length; value++) {
        if (found[at][value] !== NOT_HELD) continue;
        const { code, finish, slotOfText } = columns[known[at]];
        code(values[value], cells, used);
        finish(cells, used);
        slotOfText.set(values[value], (found[at][value] = used++));
        if (used % VALUES_PER_PAUSE === 0) await breathe?.();
      }
    }
    if (fresh > 0) workspace.writeConstant('vectors', start, cells.vectors.subarray(start, used * WIDTH));
    return found;
  };
  return { cells, load };
}
