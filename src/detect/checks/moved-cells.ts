// Cells that stand in the wrong columns, because their row is shifted or two of them changed places.
import { memoise } from '../../memoise';
import { cellText } from '../../table/table';
import { defineCheck } from '../check';
import type { TableContext } from '../context/table-context';
import { COHORT, measureCohort } from '../measure/cohort';
import { movedRowsOf, type Move } from '../measure/moves';
import { columnName, quote } from '../wording';

export const movedCells = defineCheck({
  name: 'moved-cells',
  scope: 'record',
  measurements: { ...COHORT, isSwap: 0, cells: 0, gain: 1, leastGain: 1, misfits: 0, blanks: 0 },
  *measure(context, column) {
    for (const { row, move, gain, leastGain, misfits } of movedRowsOf(context)) {
      const from = move.from[move.columns.indexOf(column)];
      if (from === undefined || cellText(context, row, from) === cellText(context, row, column)) continue;
      const text = cellText(context, row, from);
      const blanks = move.columns.filter((each) => cellText(context, row, each) === '').length;
      const fault =
        move.type === 'swap'
          ? 'Two cells of this row seem to have changed places'
          : 'This row seems to be shifted by one column';
      yield {
        at: row,
        kind: 'misplaced',
        measured: {
          ...cohortsOf(context).get(move)!,
          isSwap: move.type === 'swap',
          cells: move.columns.length,
          gain,
          leastGain,
          misfits,
          blanks,
        },
        reason: () => `${fault}: ${quote(text)}, in ${columnName(context, from)}, belongs here.`,
        fix: { text, basis: 'moved' },
      };
    }
  },
});

const cohortsOf = memoise((context: TableContext) => {
  const rowsOfMove = new Map<Move, number[]>();
  for (const { row, move } of movedRowsOf(context))
    if (!rowsOfMove.get(move)?.push(row)) rowsOfMove.set(move, [row]);
  return new Map(
    [...rowsOfMove].map(([move, rows]) => [move, measureCohort(context, rows, move.columns).measured]),
  );
});
