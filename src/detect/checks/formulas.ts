// A cell that breaks a row's sum, or a year, month or day that its date contradicts.
import { count } from '../../format-count';
import { cellText } from '../../table/table';
import { defineCheck } from '../check';
import type { RowContext } from '../context/row-context';
import { COHORT, measureCohort } from '../measure/cohort';
import { formulasOf, type Formula } from '../measure/formulas';
import { editsBetween } from '../measure/likeness';
import { numberAt } from '../measure/relations';
import { sortedValues } from '../measure/sorted-values';
import { columnName } from '../wording';

/** What one cell would have to be for its row to obey the formula, and how believable that is. */
interface Mend {
  column: number;
  needed: number;
  edits: number;
  /** How much nearer that is than the cell's value: to the rows beside it, and to the middle of its column. In nats. */
  nearer: number;
  moreCentral: number;
  doubt: number;
}

/** Where more rows break it, a formula is only part of the story. */
const MOST_BREAKING = 500;

export const formulas = defineCheck({
  name: 'formulas',
  scope: 'record',
  measurements: {
    ...COHORT,
    explainedHere: -1,
    inputs: 0,
    isResult: 0,
    miss: 0,
    relativeMiss: 0,
    /** The cell's `Mend`, and then its lead in each respect over the best of the row's other cells. */
    edits: -1,
    nearer: 1,
    moreCentral: 1,
    doubt: 1,
    editsLead: 1,
    nearerLead: 1,
    centralLead: 1,
    doubtLead: 1,
  },
  *measure(context: RowContext, column) {
    for (const formula of formulasOf(context)) {
      const { target, inputs, isSum, breaking, holds, words } = formula;
      const members = isSum ? [target, ...inputs] : [target];
      if (!members.includes(column) || breaking.length > MOST_BREAKING) continue;
      const cohort = measureCohort(context, breaking, [column, target]);
      for (const [at, row] of breaking.entries()) {
        const mends = members.flatMap((member) => mendOf(context, formula, member, row) ?? []);
        const own = mends.find((mend) => mend.column === column);
        if (!own) continue;
        const lead = (of: (mend: Mend) => number): number =>
          mends.length > 1 ? of(own) - Math.max(...mends.filter((mend) => mend !== own).map(of)) : 0;
        const { needed, edits, nearer, moreCentral, doubt } = own;
        const miss = Math.abs(needed - numberAt(context, column, row));
        yield {
          at: row,
          kind: 'outlier',
          measured: {
            ...cohort.measured,
            explainedHere: cohort.explained[at],
            inputs: inputs.length,
            isResult: column === target,
            miss,
            relativeMiss: miss / Math.abs(needed),
            edits,
            nearer,
            moreCentral,
            doubt,
            editsLead: lead((mend) => -mend.edits),
            nearerLead: lead((mend) => mend.nearer),
            centralLead: lead((mend) => mend.moreCentral),
            doubtLead:
              doubt -
              Math.max(
                ...[target, ...inputs].map((other) => (other === column ? 0 : context.doubt(other, row))),
              ),
          },
          reason: () =>
            `In ${count(holds)} different rows ${columnName(context, target)} is ${words}, which here would make this ${needed}.`,
          fix: /^-?\d+(\.\d+)?$/.test(cellText(context, row, column))
            ? { text: String(needed), basis: 'inferred' }
            : undefined,
        };
      }
    }
  },
});

function mendOf(
  context: RowContext,
  { target, resultAt }: Formula,
  column: number,
  row: number,
): Mend | undefined {
  const number = numberAt(context, column, row);
  if (Number.isNaN(number)) return undefined;
  const excess = numberAt(context, target, row) - resultAt(row);
  const needed = Number((column === target ? number - excess : number + excess).toPrecision(12));
  const beside = [row - 1, row + 1].map((near) => numberAt(context, column, near)).filter(Number.isFinite);
  const distanceOf = (amount: number): number =>
    beside.reduce((sum, other) => sum + Math.abs(amount - other), Math.abs(excess) / 10);
  const { tailShare, numbers } = sortedValues(context.columns[column]);
  const isImpossible = needed < 0 && !(numbers[0] < 0);
  return {
    column,
    needed,
    edits: editsBetween(String(number), String(needed)),
    nearer: Math.log(distanceOf(number) / distanceOf(needed)),
    moreCentral: isImpossible ? -10 : Math.log(tailShare(needed) / tailShare(number)) || 0,
    doubt: context.doubt(column, row),
  };
}
