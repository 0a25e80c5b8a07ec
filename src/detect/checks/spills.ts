// A blank whose value was typed into the cell before or after it: `Reno NV` beside an empty state.
import { defineCheck, type Observation } from '../check';
import { conditionsOf } from '../conditions';
import { rowsWhere } from '../context/groups';
import type { TableContext } from '../context/table-context';
import { columnName, quote } from '../wording';

const MEASUREMENTS = {
  spills: 0,
  /** The share of the cells with such an ending that stand beside a blank, and of the blanks that stand beside one. */
  ofEndings: 1,
  ofBlanks: 1,
} as const;
const AT_THE_END = /^(?<rest>.*\S)[,\s]\s*(?<spilt>[^,\s]+)$/;
const AT_THE_START = /^(?<spilt>[^,\s]+)[,\s]+(?<rest>.+)$/;

export const spills = defineCheck({
  name: 'spills',
  scope: 'record',
  measurements: MEASUREMENTS,
  *measure(context, column) {
    for (const other of [column - 1, column + 1].filter((at) => context.columns[at])) {
      yield* spillsBetween(context, column, other, column);
      yield* spillsBetween(context, other, column, column);
    }
  },
});

/** What there is to say of `column`, which is the `emptied` one or the `host` that took its value. */
function* spillsBetween(
  context: TableContext,
  emptied: number,
  host: number,
  column: number,
): Iterable<Observation<keyof typeof MEASUREMENTS>> {
  const { codes, values, missing, counts, present, role, filled } = context.columns[emptied];
  const taker = context.columns[host];
  if (role !== 'category' || filled < 0.6 * context.rowCount || filled === context.rowCount) return;
  const known = new Set(
    Array.from(
      present.filter((code) => counts[code] > 1 && values[code].length > 1),
      (code) => values[code],
    ),
  );
  const split = (row: number): Record<string, string> | undefined => {
    const text = taker.values[taker.codes[row]];
    const parts =
      text.length < 200 ? (host < emptied ? AT_THE_END : AT_THE_START).exec(text)?.groups : undefined;
    return parts && known.has(parts.spilt) ? parts : undefined;
  };
  const gaps = rowsWhere(context.firstRows, (row) => missing[codes[row]]);
  const found = rowsWhere(gaps, split);
  if (found.length === 0) return;
  const endings = rowsWhere(context.firstRows, split).length;
  const measured = {
    spills: found.length,
    ofEndings: found.length / endings,
    ofBlanks: found.length / gaps.length,
  };
  for (const row of found) {
    const { rest, spilt } = split(row)!;
    const reason = (): string =>
      `${quote(spilt)} was typed into ${columnName(context, host)}, and ${columnName(context, emptied)} was left empty.`;
    yield column === host
      ? {
          at: row,
          kind: 'misplaced',
          measured,
          reason,
          fix: { text: rest.replace(/,$/, ''), basis: 'moved' },
        }
      : {
          at: row,
          kind: 'missing',
          measured,
          reason,
          fix: { text: spilt, basis: 'moved' },
          conditions: conditionsOf(context, [host], row),
        };
  }
}
