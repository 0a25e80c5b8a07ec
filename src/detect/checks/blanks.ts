// Blanks and placeholders. Most are meant, so what counts is whether anything says that a value belongs there.
import { count } from '../../format-count';
import { bestOf, spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { isBlank, isErrorValue } from '../../table/meaning/missing';
import { defineCheck } from '../check';
import type { ColumnProfile } from '../context/column-profile';
import { strength } from '../context/keys';
import type { RowContext } from '../context/row-context';
import { columnsNear, type TableContext } from '../context/table-context';
import { COHORT, measureCohort, recordsWith } from '../measure/cohort';
import { citeKey, measureViolation, VIOLATION } from '../measure/violations';

/** Where more of a column has one sort of gap, a gap is a candidate only if a key expects a value. */
const MOST_GAPS = 0.2;
const LEAST_FILLED = 0.4;
const MOST_COMPARED = 100;
/** With this much `company`, the gaps are those of records that were never taken. */
const ALWAYS = 0.9;
const NO_VIOLATION = Object.fromEntries(Object.keys(VIOLATION).map((name) => [name, 0])) as Record<
  keyof typeof VIOLATION,
  number
>;

export const blanks = defineCheck({
  name: 'blanks',
  scope: 'record',
  measurements: {
    ...COHORT,
    ...VIOLATION,
    explainedHere: -1,
    isPlaceholder: 0,
    /** A word such as "None" or "NA" may be one of a category's real values. */
    isWord: 0,
    /** The rows with another sort of gap in this column, and with this very text in other columns. */
    otherGaps: 0,
    elsewhere: 0,
    /** The row's other gaps, and how far this column's gaps come with another's: a record that was never taken. */
    gapsInRow: -1,
    company: -1,
    /** The share of the other columns that have a few gaps too. */
    gappyColumns: 0,
    /** The share of the columns that hold several plainly wrong values. In a careful table, gaps are meant. */
    carelessColumns: 1,
    /** The share of the column's gaps for which a key expects a value. */
    expectedGaps: 1,
    inTrusted: -1,
    /** The column comes first, and no value repeats in it. */
    isId: 1,
    atEnd: 0,
  },
  *measure(context: RowContext, column) {
    const { columns, rowCount } = context;
    const { values, missing, counts, filled, trusted } = columns[column];
    const { violations, sources } = context.votes[column];
    if (filled === rowCount || filled < LEAST_FILLED * rowCount) return;
    const near = columnsNear(columns, column, MOST_COMPARED);
    const gappyColumns =
      sumOf(near, (other) => other.filled < rowCount && other.filled > 0.85 * rowCount) / near.length;
    const reason = (): string => `${count(filled)} of ${count(rowCount)} rows have a value here.`;
    for (const [code, text] of values.entries()) {
      if (!missing[code]) continue;
      const rows = recordsWith(context, column, [code]);
      const isFew = counts[code] <= Math.max(1, MOST_GAPS * rowCount) && !sources;
      const expectedGaps = sumOf(rows, (row) => violations.has(row)) / rows.length;
      const company = companyOf(context, column, rows);
      const isMeant = rows.length > 3 && !trusted && (company > ALWAYS || carelessShareOf(context) === 0);
      // A failed formula is a plain fault, and is here only for the value that a key can give it.
      const isOdd = isFew && !isMeant && !isErrorValue(text);
      if (!isOdd && expectedGaps === 0) continue;
      const cohort = measureCohort(context, rows, [column]);
      const ofText = {
        ...cohort.measured,
        isPlaceholder: !isBlank(text),
        isWord: /^[\p{L} ]{2,}$/u.test(text),
        otherGaps: rowCount - filled - counts[code],
        elsewhere: (gapRowsOf(context).get(text) ?? 0) - counts[code],
        company,
        gappyColumns,
        carelessColumns: carelessShareOf(context),
        expectedGaps,
        inTrusted: trusted?.[code] ?? 0,
        isId: column === 0 && columns[column].openness === 1,
      };
      const kind = isBlank(text) ? 'missing' : isErrorValue(text) ? 'error-value' : 'placeholder';
      for (const [at, row] of rows.entries()) {
        const violation = bestOf(
          (violations.get(row) ?? []).filter(({ backers, voters }) => backers > Math.max(1, voters / 2)),
          (each) => (strength(each.key) * each.backers) / (each.voters + 1),
        );
        if (!violation && !isOdd) continue;
        yield {
          at: row,
          kind,
          measured: {
            ...ofText,
            ...(violation ? measureViolation(context, column, row, violation) : NO_VIOLATION),
            explainedHere: cohort.explained[at],
            gapsInRow: gapsByRow(context)[row] - 1,
            atEnd: row === 0 || row === rowCount - 1,
          },
          ...(violation ? citeKey(context, column, row, violation.key, violation.expected) : { reason }),
        };
      }
    }
  },
});

const carelessShareOf = memoise(({ columns, clean }: RowContext) => {
  const isCareless = ([column, { codes, missing }]: [number, ColumnProfile]): boolean => {
    const wrong = new Set<number>();
    for (let row = 0; row < codes.length && wrong.size < 3; row++)
      if (clean.codes[column][row] < 0 && !missing[codes[row]]) wrong.add(codes[row]);
    return wrong.size >= 3;
  };
  return sumOf(columns.entries(), isCareless) / columns.length;
});

/** The rows of the whole table that hold each blank or placeholder. */
const gapRowsOf = memoise(({ columns }: TableContext) => {
  const rows = new Map<string, number>();
  for (const { values, counts, missing } of columns)
    missing.forEach(
      (isGap, code) => isGap && rows.set(values[code], (rows.get(values[code]) ?? 0) + counts[code]),
    );
  return rows;
});

/** Counts only the columns that are mostly filled. */
const gapsByRow = memoise(({ columns, rowCount }: TableContext) => {
  const gaps = new Uint16Array(rowCount);
  for (const { codes, missing, filled } of columns) {
    if (filled < rowCount && filled >= LEAST_FILLED * rowCount)
      for (let row = 0; row < rowCount; row++) gaps[row] += missing[codes[row]];
  }
  return gaps;
});

function companyOf({ columns, rowCount }: TableContext, column: number, rows: Uint32Array): number {
  const sample = spreadSample(rows, 200);
  const excesses = columnsNear(columns, column, MOST_COMPARED).map((other) => {
    const { codes, missing, filled } = other;
    const rate = 1 - filled / rowCount;
    if (other === columns[column] || rate === 0 || rate > 0.7) return 0;
    return (sumOf(sample, (row) => missing[codes[row]]) / (sample.length + 1) - rate) / (1 - rate);
  });
  return Math.max(0, ...excesses);
}
