// An id that two different rows hold, where nearly every other row has its own. The first two columns may be one id.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { distinctRows } from '../../table/distinct-rows';
import { defineCheck } from '../check';
import { conditionsOf } from '../conditions';
import type { TableContext } from '../context/table-context';
import { headerWords } from '../knowledge/domains';
import { describeConditions } from '../wording';

const FEWEST_ROWS = 30;
/** The share of the records that may repeat an id. */
const MOST_REPEATS = 0.02;
const ID_WORDS = /\b(id|key|code|no|num|number|ref|sku|isbn|serial|uuid|guid)\b|id$/;

export const repeatedId = defineCheck({
  name: 'repeated-id',
  scope: 'record',
  measurements: {
    repeats: -1,
    repeatShare: -1,
    isPair: 0,
    position: -1,
    namedId: 1,
    /** The share of the whole numbers in its range that the column uses. */
    density: 0,
    /** The rows between the two, and the share of their other cells that agree. */
    apart: 0,
    agreement: 0,
  },
  *measure(context, column) {
    const { columns, firstRows, trustedRows } = context;
    const key = idOf(context, column);
    if (!key) return;
    const { missing, codes, numbers, present, name } = columns[column];
    const rows = firstRows.filter((row) => row >= trustedRows && !missing[codes[row]]);
    const ids = distinctRows(
      key.map((part) => rows.map((row) => columns[part].codes[row])),
      rows.length,
    );
    const repeats = rows.length - ids.firstRows.length;
    if (repeats === 0 || rows.length < FEWEST_ROWS || repeats > Math.max(1, MOST_REPEATS * rows.length))
      return;
    // Numbers that are drawn at random, as phone numbers nearly are, meet now and then.
    const byChance =
      rows.length ** 2 / 2 / 10 ** columns[column].values[present[0]].replace(/\D/g, '').length;
    if (repeats > 2 && repeats > byChance / 3 && repeats < 3 * byChance) return;
    const whole = numbers.filter(Number.isInteger).sort();
    for (const [at, row] of rows.entries()) {
      const earlier = rows[ids.firstRows[ids.distinctOfRow[at]]];
      if (earlier === row) continue;
      const conditions = conditionsOf(context, key, row);
      yield {
        at: row,
        kind: 'sequence',
        measured: {
          repeats,
          repeatShare: repeats / rows.length,
          isPair: key.length > 1,
          position: column,
          namedId: ID_WORDS.test(headerWords(name)),
          density: present.length / (whole[whole.length - 1] - whole[0] + 1) || 0,
          apart: row - earlier,
          agreement: sumOf(columns, (other) => other.codes[row] === other.codes[earlier]) / columns.length,
        },
        reason: () =>
          `An earlier row has ${describeConditions(context, conditions)} too, and only ${count(repeats)} of ${count(rows.length)} different rows repeat one.`,
        conditions,
      };
    }
  },
});

/** The columns that may name each row, ending with `column`. */
function idOf({ columns, firstRows }: TableContext, column: number): number[] | undefined {
  const { role, present, numbers, name } = columns[column];
  const isNearlyUnique = (at: number): boolean =>
    columns[at].present.length >= 0.9 * Math.min(firstRows.length, columns[at].filled);
  const isWhole =
    role === 'number' &&
    Number.isInteger(numbers[present[0]]) &&
    Number.isInteger(numbers[present[present.length - 1]]);
  const mayName =
    role === 'identifier' ||
    (column === 0 && (isWhole || role === 'date')) ||
    ID_WORDS.test(headerWords(name));
  if (columns.length < 2 || !mayName) return undefined;
  if (isNearlyUnique(column)) return [column];
  return column === 1 && columns.length > 2 && !isNearlyUnique(0) ? [0, 1] : undefined;
}
