// A dependency on whether a cell has an amount at all: a row with a child allowance has children.
import { count } from '../../format-count';
import { bestOf, sumOf } from '../../math';
import { defineCheck } from '../check';
import { conditionsOf } from '../conditions';
import { commonest } from '../context/column-profile';
import { rowsWhere } from '../context/groups';
import type { RowContext } from '../context/row-context';
import { measureCohort } from '../measure/cohort';
import { columnName, quote } from '../wording';

const FEWEST_ROWS = 50;
/** Exceptions above this share make the rule a tendency. */
const MOST_EXCEPTIONS = 0.05;

export const presence = defineCheck({
  name: 'presence',
  scope: 'record',
  measurements: { inRuns: -1, explained: -1, ruleRows: 1, exceptions: 0, usualShare: -1 },
  // Only the column's keys are tried: zero's mixed group leaves such a key too weak for its own vote.
  *measure(context: RowContext, column) {
    const { values, counts, filled, present, codes } = context.columns[column];
    for (const key of context.keys[column].filter(({ columns }) => columns.length === 1)) {
      const amounts = context.columns[key.columns[0]];
      const zero = commonest(amounts);
      if (amounts.numbers[zero] !== 0 || amounts.present.length < 5) continue;
      const hasAmount = (row: number): boolean => Math.abs(amounts.numbers[amounts.codes[row]]) > 0;
      const everyRow = codes.map((_, row) => row);
      const rows = rowsWhere(everyRow, hasAmount);
      const tally = new Uint32Array(values.length);
      for (const row of rows) tally[codes[row]]++;
      const usual = bestOf(present, (code) => tally[code])!;
      const exceptions = 1 - tally[usual] / sumOf(present, (code) => tally[code]);
      if (rows.length < FEWEST_ROWS || exceptions > MOST_EXCEPTIONS || counts[usual] > 0.75 * filled)
        continue;
      const breaking = rowsWhere(
        context.firstRows,
        (row) => hasAmount(row) && codes[row] !== usual && context.clean.codes[column][row] >= 0,
      );
      // Rows with an amount have much in common, so that the exceptions among them do too shows nothing.
      const { inRuns, explained } = measureCohort(context, breaking, [column, ...key.columns]).measured;
      const measured = {
        inRuns,
        explained,
        ruleRows: rows.length,
        exceptions,
        usualShare: counts[usual] / filled,
      };
      const reason = (): string =>
        `${count(tally[usual])} of ${count(rows.length)} rows with an amount in ${columnName(context, key.columns[0])} say ${quote(values[usual])}.`;
      const fix = { text: values[usual], basis: 'inferred' } as const;
      for (const row of breaking)
        yield {
          at: row,
          kind: 'dependency',
          measured,
          reason,
          fix,
          conditions: conditionsOf(context, key.columns, row),
        };
    }
  },
});
