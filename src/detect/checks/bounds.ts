// A row in which one column is above another that it is otherwise never above: an end before its start, a part over its whole.
import { count } from '../../format-count';
import { quantile, spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { defineCheck } from '../check';
import { conditionsOf } from '../conditions';
import { countWhere, rowsWhere } from '../context/groups';
import type { RowContext } from '../context/row-context';
import { COHORT, measureCohort } from '../measure/cohort';
import { numberAt, quantityColumns } from '../measure/relations';
import { sortedValues } from '../measure/sorted-values';
import { columnName } from '../wording';

interface Bound {
  low: number;
  high: number;
  /** The share of rows that would break it if the two columns were shuffled apart. */
  byChance: number;
  /** The share of rows in which the two are equal. */
  ties: number;
  breaking: Uint32Array;
}

const SAMPLE = 200;
const FEWEST_ROWS = 30;
const MOST_BREAKING = 0.01;
/** Rows crowd up to a real limit, and thin out before one that is only a tendency. This share must lie close to it. */
const LEAST_CLOSE = 0.04;
/** A bound that chance would nearly keep says nothing. */
const LEAST_BY_CHANCE = 0.1;
const MOST_BOUNDS = 40;

export const bounds = defineCheck({
  name: 'bounds',
  scope: 'record',
  measurements: {
    ...COHORT,
    isDate: 0,
    byChance: 1,
    ties: 0,
    columnsApart: 0,
    /** By how much it is broken, in widths of the column's middle half. */
    excess: 1,
    /** The bounds that this cell breaks in this row, less those that the other cell does. */
    blame: 1,
    /** How much farther it lies than the other cell: from the rows beside it, and from its column's middle. */
    jumpLead: 1,
    tailLead: 1,
    doubtLead: 1,
    isHigh: 0,
  },
  *measure(context: RowContext, column) {
    const all = boundsOf(context);
    const sorted = sortedValues(context.columns[column]);
    const isDate = context.columns[column].role === 'date';
    const brokenBy = (of: number, row: number): number =>
      sumOf(
        all,
        ({ low, high }) =>
          (low === of || high === of) && numberAt(context, low, row) > numberAt(context, high, row),
      );
    const jumpOf = (of: number, row: number): number =>
      Math.min(
        ...[row - 1, row + 1]
          .map((near) => Math.abs(numberAt(context, of, row) - numberAt(context, of, near)))
          .filter(Number.isFinite),
      );
    const tailOf = (of: number, row: number): number =>
      sortedValues(context.columns[of]).tailShare(numberAt(context, of, row));
    for (const { low, high, byChance, ties, breaking } of all.filter((bound) =>
      [bound.low, bound.high].includes(column),
    )) {
      const other = low === column ? high : low;
      const cohort = measureCohort(context, breaking, [column, other]).measured;
      const spread = sorted.numbers[sorted.rankAt(0.75)] - sorted.numbers[sorted.rankAt(0.25)];
      let holds: number | undefined;
      const reason = (): string => {
        holds ??= countWhere(
          context.firstRows,
          (row) => numberAt(context, low, row) <= numberAt(context, high, row),
        );
        const [relation, lowName, highName] = [
          isDate ? 'after' : 'above',
          columnName(context, low),
          columnName(context, high),
        ];
        return `In ${count(holds)} different rows ${lowName} is not ${relation} ${highName}; here it is.`;
      };
      for (const row of breaking) {
        const blame = brokenBy(column, row) - brokenBy(other, row);
        const doubtLead = context.doubt(column, row) - context.doubt(other, row);
        const jumpLead = jumpOf(column, row) / jumpOf(other, row) || 0;
        // Where nothing tells the two apart, the later column is likelier to have been typed last.
        const lead =
          blame ||
          (Math.abs(doubtLead) > 0.1 ? doubtLead : 0) ||
          (jumpLead > 3 ? 1 : jumpLead > 0 && jumpLead < 1 / 3 ? -1 : column - other);
        if (lead < 0) continue;
        yield {
          at: row,
          kind: 'outlier',
          measured: {
            ...cohort,
            isDate,
            byChance,
            ties,
            columnsApart: Math.abs(column - other),
            excess: (numberAt(context, low, row) - numberAt(context, high, row)) / spread || 0,
            blame,
            jumpLead,
            tailLead: tailOf(other, row) / tailOf(column, row) || 0,
            doubtLead,
            isHigh: column === high,
          },
          reason,
          conditions: conditionsOf(context, [other], row),
          orElse: other,
        };
      }
    }
  },
});

/** The share of the rows that keep a bound by under a tenth of the usual margin. */
function closeShare(lows: Float64Array, highs: Float64Array): number {
  const margins = highs
    .map((high, at) => high - lows[at])
    .filter((margin, at) => margin >= 0 && highs[at] !== 0);
  const usual = quantile(margins, 0.5);
  return sumOf(margins, (margin) => margin <= usual / 10) / margins.length;
}

/** The bounds that some row breaks, the most telling first. */
const boundsOf = memoise((context: RowContext): Bound[] => {
  const { columns, firstRows } = context;
  const sample = spreadSample(firstRows, SAMPLE);
  const measured = quantityColumns(context).map((column) => ({
    column,
    numbers: Float64Array.from(sample, (row) => numberAt(context, column, row)),
  }));
  const found: Omit<Bound, 'breaking'>[] = [];
  for (const { column: low, numbers: lows } of measured) {
    for (const { column: high, numbers: highs } of measured) {
      if (low === high || columns[low].role !== columns[high].role) continue;
      let [below, above, equal, shuffled] = [0, 0, 0, 0];
      for (let at = 0; at < sample.length; at++) {
        if (lows[at] < highs[at]) below++;
        else if (lows[at] > highs[at]) above++;
        else if (lows[at] === highs[at]) equal++;
        if (lows[at] > highs[(at * 61 + 17) % sample.length]) shuffled++;
      }
      const rows = below + above + equal;
      if (
        below >= FEWEST_ROWS &&
        above <= MOST_BREAKING * below + 1 &&
        shuffled >= LEAST_BY_CHANCE * rows &&
        (columns[low].role === 'date' || closeShare(lows, highs) >= LEAST_CLOSE)
      )
        found.push({ low, high, byChance: shuffled / rows, ties: equal / rows });
    }
  }
  return found
    .sort((a, b) => b.byChance - a.byChance)
    .slice(0, MOST_BOUNDS)
    .map((bound) => ({
      ...bound,
      breaking: rowsWhere(
        firstRows,
        (row) => numberAt(context, bound.low, row) > numberAt(context, bound.high, row),
      ),
    }))
    .filter(({ breaking }) => breaking.length > 0 && breaking.length <= MOST_BREAKING * firstRows.length + 1);
});
