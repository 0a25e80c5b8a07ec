// Whether the rows that share an oddity have something else in common. Slips fall at random. Blanks, exceptions and
// formats that are meant come in runs, or go with a value of another column.
import type { Direction } from '../check';
import { rowsOfValue } from '../context/column-profile';
import { rowsWhere } from '../context/groups';
import type { Doubt } from '../context/row-context';
import {
  columnsNear,
  recordOf,
  recordsOfValues,
  onceForTable,
  type TableContext,
} from '../context/table-context';

export const COHORT = {
  /** How many records share the oddity, and what share of all records they are. */
  cohortSize: 0,
  cohortShare: 0,
  /** The share of them that follow another, beyond chance. */
  inRuns: 0,
  /** The largest share of them, beyond chance, that hold one value of another column. */
  concentration: -1,
  /** How surely another cell of the row foretells the oddity, beyond chance. */
  explained: -1,
} satisfies Record<string, Direction>;

export interface Cohort {
  /** With the mean of `explained`. */
  measured: Record<keyof typeof COHORT, number>;
  /** By position in the rows. */
  explained: Float32Array;
}

const MOST_EXPLAINERS = 50;

/**
 * How far `hits` in `trials` go from `chance` towards certainty. Among many values of many columns some do well by luck,
 * so two standard errors are taken off. What is nearly certain by chance shows little.
 */
function beyondChance(hits: number, trials: number, chance: number): number {
  const luck = 2 * Math.sqrt((chance * (1 - chance)) / trials);
  return Math.max(0, (hits / (trials + 1) - chance - luck) / (1.1 - chance));
}

/** For each column whose values recur: how many records hold each value, and scratch space. */
const explainersOf = onceForTable((context) =>
  context.columns.map(({ codes, values }, column) => {
    if (values.length < 2 || values.length > 0.9 * context.firstRows.length) return undefined;
    const records = recordsOfValues(context)[column];
    return { column, codes, records, members: new Uint32Array(values.length) };
  }),
);

/** `rows` stand for their records, and are in order. The columns in `except` explain nothing. */
export function measureCohort(
  context: TableContext & { doubt?: Doubt },
  rows: ArrayLike<number>,
  except: number[],
): Cohort {
  const size = rows.length;
  const total = context.firstRows.length;
  const share = size / total;

  const explained = new Float32Array(size);
  let concentration = 0;
  for (const explainer of size < 2 ? [] : columnsNear(explainersOf(context), except[0], MOST_EXPLAINERS)) {
    if (!explainer || except.includes(explainer.column)) continue;
    const { column, codes, records, members } = explainer;
    for (let at = 0; at < size; at++) members[codes[rows[at]]]++;
    for (let at = 0; at < size; at++) {
      // Each row is judged by the others alone.
      const code = codes[rows[at]];
      const others = members[code] - 1;
      // A cell that is itself wrong explains nothing.
      if (others === 0 || (context.doubt?.(column, rows[at]) ?? 0) > 0.5) continue;
      explained[at] = Math.max(explained[at], beyondChance(others, records[code], share));
      concentration = Math.max(concentration, beyondChance(others, size, records[code] / total));
    }
    for (let at = 0; at < size; at++) members[codes[rows[at]]] = 0;
  }
  let following = 0;
  for (let at = 1; at < size; at++) following += Number(rows[at] === rows[at - 1] + 1);
  const measured = {
    cohortSize: size,
    cohortShare: share,
    inRuns: Math.max(0, (following / (size || 1) - share) / (1.001 - share)),
    concentration,
    explained: explained.reduce((sum, each) => sum + each, 0) / (size || 1),
  };
  return { measured, explained };
}

/** The records that hold any of some values, in order. */
export function recordsWith(context: TableContext, column: number, codes: Iterable<number>): Uint32Array {
  const parts = Array.from(codes, (code) => rowsOfValue(context.columns[column], code));
  const rows = parts.length === 1 ? parts[0] : Uint32Array.from(parts.flatMap((part) => [...part])).sort();
  return context.firstRows.length === context.rowCount
    ? rows
    : rowsWhere(rows, (row) => recordOf(context, row) === row);
}

export function measureValues(
  context: TableContext,
  column: number,
  codes: Iterable<number>,
): Cohort['measured'] {
  return measureCohort(context, recordsWith(context, column, codes), [column]).measured;
}
