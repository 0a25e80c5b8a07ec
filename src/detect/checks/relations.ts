// A number or a date that is far from what other columns of its row predict.
import { sumOf } from '../../math';
import { datePartsOf } from '../../table/meaning/date';
import { defineCheck } from '../check';
import { rowsWhere } from '../context/groups';
import type { RowContext } from '../context/row-context';
import { writeDate } from '../explain/reformat';
import { COHORT, measureCohort } from '../measure/cohort';
import { editsBetween } from '../measure/likeness';
import { numberAt, relationsOf } from '../measure/relations';
import { sortedValues } from '../measure/sorted-values';
import { columnName } from '../wording';

/** In typical misses. */
const SMALLEST_MISS = 4;
const LARGEST_MISS = 1000;

export const relations = defineCheck({
  name: 'relations',
  scope: 'record',
  measurements: {
    ...COHORT,
    explainedHere: -1,
    isDate: 0,
    isExact: 0,
    isLogged: 0,
    inputs: 0,
    tightness: 0,
    strays: 0,
    miss: 1,
    /** The miss over the expected value, and over the width of the column's middle half. */
    relativeMiss: 0,
    missInSpreads: 1,
    /** One wrong number throws off every line that uses it, and its own line the most. */
    brokenByCell: 1,
    missLead: 1,
    /** How central the cell's value and the expected one are in the column, and the least central input. */
    centrality: 0,
    expectedCentrality: 1,
    inputCentrality: 1,
    /** Between the cell's digits and the expected ones. */
    edits: 0,
    doubt: 1,
    inputDoubt: -1,
    /** The inputs that stand to its left. A total comes after its parts. */
    inputsBefore: 0,
  },
  *measure(context: RowContext, column) {
    const all = relationsOf(context);
    const relation = all[column];
    if (!relation) return;
    const { line, inputs } = relation;
    const profile = context.columns[column];
    const { numbers, rankAt, tailShare } = sortedValues(profile);
    const rows = rowsWhere(context.firstRows, (row) => relation.missAt(row) > SMALLEST_MISS);
    if (rows.length > 0.15 * context.firstRows.length) return;
    const cohort = measureCohort(context, rows, [column]);
    const missOf = (other: number, row: number): number =>
      Math.min(LARGEST_MISS, all[other]?.missAt(row) || 1);
    const isDate = profile.role === 'date';
    for (const [at, row] of rows.entries()) {
      const [number, text] = [numberAt(context, column, row), profile.values[profile.codes[row]]];
      const expected = Number(relation.expectedAt(row).toPrecision(line.exact || isDate ? 10 : 3));
      const written = isDate ? writeDate(profile, datePartsOf(Math.round(expected))) : String(expected);
      const isWritable = written !== undefined && (isDate || /^-?\d+(\.\d+)?$/.test(text));
      yield {
        at: row,
        kind: 'outlier',
        measured: {
          ...cohort.measured,
          explainedHere: cohort.explained[at],
          isDate,
          isExact: line.exact,
          isLogged: relation.isLogged,
          inputs: inputs.length,
          tightness: line.tightness,
          strays: line.strays,
          miss: missOf(column, row),
          relativeMiss: Math.abs(number / expected - 1),
          missInSpreads: Math.abs(number - expected) / (numbers[rankAt(0.75)] - numbers[rankAt(0.25)]) || 0,
          brokenByCell: sumOf(
            all.entries(),
            ([other, each]) => Boolean(each?.inputs.includes(column)) && missOf(other, row) > SMALLEST_MISS,
          ),
          missLead: missOf(column, row) / Math.max(...inputs.map((input) => missOf(input, row))),
          centrality: tailShare(number),
          expectedCentrality: tailShare(expected),
          inputCentrality: Math.min(
            ...inputs.map((input) =>
              sortedValues(context.columns[input]).tailShare(numberAt(context, input, row)),
            ),
          ),
          edits: editsBetween(isDate ? text : String(number), written ?? ''),
          doubt: context.doubt(column, row),
          inputDoubt: Math.max(...inputs.map((input) => context.doubt(input, row))),
          inputsBefore: sumOf(inputs, (input) => input < column) / inputs.length,
        },
        reason: () => {
          const names = inputs.map((input) => columnName(context, input)).join(', ');
          const amount = `${line.exact ? '' : 'about '}${written ?? 'another time'}`;
          return `In most rows this follows ${line.exact ? 'exactly' : 'closely'} from ${names}, which here would give ${amount}.`;
        },
        fix: line.exact && isWritable ? { text: written, basis: 'inferred' } : undefined,
      };
    }
  },
});
