// What the checks on rows may read besides the table: the doubts so far, the clean view, and the dependencies.
import { distinctRows } from '../../table/distinct-rows';
import type { CleanView } from './groups';
import { findKeys, type Key } from './keys';
import { pollSources } from './sources';
import type { Steps, TableContext } from './table-context';
import { takeVotes, type Votes } from './votes';

/** The chance that a cell is wrong, going by its column alone. */
export type Doubt = (column: number, row: number) => number;

export interface CleanContext extends TableContext {
  readonly doubt: Doubt;
  readonly clean: CleanView;
}

export interface RowContext extends CleanContext {
  /** For each column, the keys that predict it, best first, and what they say. */
  readonly keys: Key[][];
  readonly votes: Votes[];
}

/** From this doubt up a cell is kept from serving as evidence about others. */
const UNFIT = 0.8;

export function* createRowContext(table: TableContext, doubt: Doubt): Steps<RowContext> {
  const codes = table.columns.map(({ codes: own, missing }, column) => {
    const fit = new Int32Array(own);
    for (let row = 0; row < fit.length; row++)
      if (missing[own[row]] || doubt(column, row) >= UNFIT) fit[row] = -1;
    return fit;
  });
  const context: CleanContext = { ...table, doubt, clean: { codes, ...distinctRows(codes, table.rowCount) } };
  yield;
  const keys = findKeys(context);
  yield;
  const polled = pollSources(context, keys);
  const votes: Votes[] = [];
  for (const column of table.columns.keys()) {
    votes.push(polled.get(column) ?? takeVotes(context, column, keys[column]));
    yield;
  }
  return Object.freeze({ ...context, keys, votes });
}
