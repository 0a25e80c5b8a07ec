// What a broken dependency looks like, for the checks on values and on blanks alike.
import { count } from '../../format-count';
import type { Direction, Observation } from '../check';
import { conditionsOf } from '../conditions';
import { strength, type Key } from '../context/keys';
import type { RowContext } from '../context/row-context';
import { tallyOf } from '../context/tally';
import type { Violation } from '../context/votes';
import { describeConditions, quote } from '../wording';

export const VIOLATION = {
  keyStrength: 1,
  keyCoverage: 0,
  keyColumns: 0,
  /** Near values of a measurement share their leanings, which then look like a rule. */
  keyIsQuantity: 0,
  /** From the fit: how many right values a group tends to have, and the share of errors that are a few favourites. */
  variety: -1,
  favoured: 0,
  backers: 1,
  /** The share of the group's other rows that hold the expected value. */
  unity: 1,
  /** The same among all the rows with the key, copies and doubted cells included. */
  heldShare: 1,
  /** The share of the whole column that holds it. */
  expectedShare: 0,
} satisfies Record<string, Direction>;

export function measureViolation(
  context: RowContext,
  column: number,
  row: number,
  { key, fit, backers, voters, expected }: Violation,
): Record<keyof typeof VIOLATION, number | boolean> {
  const { columns } = context;
  const { holding, total } = tallyOf(context)(key.columns, row, column, expected);
  return {
    keyStrength: strength(key),
    keyCoverage: key.coverage,
    keyColumns: key.columns.length,
    keyIsQuantity: key.columns.some((part) => columns[part].numbers.length > 0),
    variety: fit.variety,
    favoured: fit.favoured,
    backers,
    unity: backers / voters,
    heldShare: holding / (total - 1 || 1),
    expectedShare: columns[column].counts[expected] / columns[column].filled,
  };
}

/** The reason, the evidence and the fix, which all name the value that the rows with a cell's key settle on. */
export function citeKey(
  context: RowContext,
  column: number,
  row: number,
  key: Key,
  expected: number,
  ending: string = '.',
): Pick<Observation, 'reason' | 'conditions' | 'fix'> {
  const conditions = conditionsOf(context, key.columns, row);
  const text = context.columns[column].values[expected];
  const reason = (): string => {
    const { holding, total } = tallyOf(context)(key.columns, row, column, expected);
    const rows = context.trustedRows > 0 ? 'rows, here and in the trusted file,' : 'rows';
    return `${count(holding)} of ${count(total)} ${rows} with ${describeConditions(context, conditions)} say ${quote(text)}${ending}`;
  };
  return { reason, conditions, fix: { text, basis: 'inferred' } };
}
