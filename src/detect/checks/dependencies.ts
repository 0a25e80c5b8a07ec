// A cell that disagrees with the other rows that share its key.
import { bestOf, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { defineCheck } from '../check';
import { strength, type Key } from '../context/keys';
import type { RowContext } from '../context/row-context';
import { recordsOfValues } from '../context/table-context';
import type { Violation } from '../context/votes';
import { COHORT, measureCohort } from '../measure/cohort';
import { editsBetween } from '../measure/likeness';
import { citeKey, measureViolation, VIOLATION } from '../measure/violations';

/** The share of a group that must hold the expected value. In a large group, less shows several right values. */
const [LEAST_HELD, LEAST_HELD_IN_LARGE] = [0.4, 0.7];
const LARGE_GROUP = 50;

export const dependencies = defineCheck({
  name: 'dependencies',
  scope: 'record',
  measurements: {
    ...VIOLATION,
    ...COHORT,
    explainedHere: -1,
    logOdds: 1,
    errorRate: 0,
    fellows: 0,
    /** The keys that expect the same other value, and how firmly any key bears the cell out. */
    agreeingKeys: 1,
    support: -1,
    /** The other columns whose key this cell is, and whose dependency breaks in this row. */
    brokenByCell: 1,
    /** The same for the key's own cell, and the doubt about that cell. If it is wrong, this one may be right. */
    brokenByKey: -1,
    keyDoubt: -1,
    keySupport: 1,
    /** The key's cell breaks a dependency on this one: its log odds. */
    counterOdds: 0,
    /** Set only for a cell that was too doubtful to vote. Any other is judged by its row alone, and so counts afresh. */
    doubt: 1,
    edits: 0,
    expectedLength: 0,
    /** The share of the other records with this value that break a dependency too. */
    valueViolations: 0,
  },
  *measure(context: RowContext, column) {
    const { votes, doubt } = context;
    const { codes, values, missing } = context.columns[column];
    const { violations, support } = votes[column];
    const rows = [...violations.keys()].filter((row) => !missing[codes[row]]).sort((a, b) => a - b);
    if (rows.length === 0) return;
    const chosen = rows.map((row) =>
      bestOf(violations.get(row)!, (each) => standing(context, column, row, each))!,
    );
    const records = recordsOfValues(context)[column];
    const violating = new Uint32Array(values.length);
    for (const row of rows) violating[codes[row]]++;
    for (const key of new Set(chosen.map((violation) => violation.key))) {
      const breaking = rows.filter((row) => violations.get(row)!.some((each) => each.key === key));
      const cohort = measureCohort(context, breaking, [column, ...key.columns]);
      const explained = new Map(breaking.map((row, at) => [row, cohort.explained[at]]));
      for (const [at, row] of rows.entries()) {
        const violation = chosen[at];
        if (violation.key !== key) continue;
        const ofViolation = measureViolation(context, column, row, violation);
        // With no majority behind it, the reason would not convince.
        const isLargeGroup = violation.voters > LARGE_GROUP && context.clean.codes[column][row] >= 0;
        if (Number(ofViolation.heldShare) < (isLargeGroup ? LEAST_HELD_IN_LARGE : LEAST_HELD)) continue;
        const [text, expected] = [values[codes[row]], values[violation.expected]];
        yield {
          at: row,
          kind: 'dependency',
          measured: Object.assign(ofViolation, cohort.measured, {
            explainedHere: explained.get(row)!,
            logOdds: violation.logOdds,
            errorRate: violation.fit.errorRate,
            fellows: violation.fellows,
            agreeingKeys: sumOf(violations.get(row)!, (each) => each.expected === violation.expected),
            support: support[row],
            brokenByCell: brokenBy(context, column, row),
            brokenByKey: brokenByKey(context, column, row, key),
            keyDoubt: Math.max(...key.columns.map((part) => doubt(part, row))),
            keySupport: Math.min(...key.columns.map((part) => votes[part].support[row])),
            counterOdds: Math.max(
              -5,
              ...key.columns
                .flatMap((part) => votes[part].violations.get(row) ?? [])
                .map((each) => each.logOdds),
            ),
            doubt: context.clean.codes[column][row] < 0 ? doubt(column, row) : 0,
            edits: editsBetween(text, expected),
            expectedLength: expected.length,
            valueViolations: (violating[codes[row]] - 1) / (records[codes[row]] + 1),
          }),
          ...citeKey(context, column, row, key, violation.expected),
        };
      }
    }
  },
});

/** By row: the columns that firmly break a dependency in it, each with the columns of those keys. */
const breaksOf = memoise(({ votes }: RowContext) => {
  const byRow = new Map<number, { column: number; keyColumns: number[] }[]>();
  for (const [column, { violations }] of votes.entries()) {
    for (const [row, found] of violations) {
      const broken = {
        column,
        keyColumns: found.flatMap(({ key, logOdds }) => (logOdds > 0 ? key.columns : [])),
      };
      if (!byRow.get(row)?.push(broken)) byRow.set(row, [broken]);
    }
  }
  return byRow;
});

/** How many columns other than `except` break a dependency on `column` in this row. */
function brokenBy(context: RowContext, column: number, row: number, except: number = -1): number {
  return sumOf(
    breaksOf(context).get(row)!,
    (other) => other.column !== except && other.keyColumns.includes(column),
  );
}

function brokenByKey(context: RowContext, column: number, row: number, key: Key): number {
  return Math.max(...key.columns.map((part) => brokenBy(context, part, row, column)));
}

/** Of a cell's violations, the one to put to the judge: a firm one whose key is not itself in trouble. */
function standing(
  context: RowContext,
  column: number,
  row: number,
  { key, logOdds, backers, voters }: Violation,
): number {
  const trouble = brokenByKey(context, column, row, key);
  return (
    Math.min(logOdds, 3) - Math.log(1.02 - strength(key)) + Math.log(backers ** 2 / voters) / 2 - 2 * trouble
  );
}
