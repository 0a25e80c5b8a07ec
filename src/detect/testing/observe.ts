// Runs one check by itself on a small table, for tests.
import { readFileSync } from 'node:fs';
import { mixBits } from '../../random';
import { tableFromRows, type Table } from '../../table/table';
import type { Check } from '../check';
import { createRowContext, type RowContext } from '../context/row-context';
import { createTableContext, finish } from '../context/table-context';
import { readLexicon } from '../knowledge/lexicon';

/** Each column's cells, by its name. */
export type Columns = Record<string, (string | number)[]>;

export interface Seen {
  /** The text that was observed, and its row unless the check looks at values. */
  text: string;
  row?: number;
  kind: string;
  measured: Record<string, number | boolean>;
  reason: string;
  fix?: string;
}

export const lexicon = readLexicon(
  readFileSync(new URL('../../../public/words/english.bin', import.meta.url)),
);

export function tableOf(columns: Columns): Table {
  const cells = Object.values(columns);
  return tableFromRows(
    Object.keys(columns),
    cells[0].map((_, row) => cells.map((column) => String(column[row]))),
  );
}

/** No cell is in doubt. */
export function contextOf(columns: Columns, trusted?: Columns): RowContext {
  const table = finish(
    createTableContext(tableOf(columns), { lexicon, trusted: trusted && tableOf(trusted) }),
  );
  return finish(createRowContext(table, () => 0));
}

export function observeIn<Context extends RowContext>(
  check: Check<Context>,
  context: Context,
  name: string,
): Seen[] {
  const column = context.columns.findIndex((profile) => profile.name === name);
  const { values, codes } = context.columns[column];
  return Array.from(check.measure(context, column), ({ at, kind, measured, reason, fix }) => ({
    text: values[check.scope === 'value' ? at : codes[at]],
    row: check.scope === 'value' ? undefined : at,
    kind,
    measured,
    reason: reason(),
    fix: fix?.text,
  }));
}

/** What a check sees in the column `name`, or else in the first. */
export function observe(
  check: Check<RowContext>,
  columns: Columns,
  name: string = Object.keys(columns)[0],
): Seen[] {
  return observeIn(check, contextOf(columns), name);
}

export function times<Cell>(length: number, cellAt: (row: number) => Cell): Cell[] {
  return Array.from({ length }, (_, row) => cellAt(row));
}

/** The cells in turn, again and again. */
export function cycle<Cell>(length: number, cells: Cell[]): Cell[] {
  return times(length, (row) => cells[row % cells.length]);
}

/** Whole numbers from `low`, over a range of `width`, in no order. */
export function scattered(length: number, low: number, width: number, seed: number = 1): number[] {
  return times(length, (row) => low + (mixBits(1000 * seed + row) % width));
}
