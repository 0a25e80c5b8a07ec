// The columns that are worked out from others: a sum of the columns beside it, or a date's year, month or day.
import { spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { datePartsOf } from '../../table/meaning/date';
import { countWhere, rowsWhere } from '../context/groups';
import type { CleanContext } from '../context/row-context';
import { columnName } from '../wording';
import { numberAt } from './relations';

interface Candidate {
  inputs: number[];
  isSum: boolean;
  /** Completes "this is …". */
  words: string;
  /** NaN where it cannot be worked out. */
  resultAt(row: number): number;
}

export interface Formula extends Candidate {
  target: number;
  /** How many records obey it, and those that do not. */
  holds: number;
  breaking: Uint32Array;
}

const SAMPLE = 40;
const FEWEST_ROWS = 15;
const MOSTLY = 0.8;
const MOST_TERMS = 30;

export const formulasOf = memoise((context: CleanContext): Formula[] =>
  [...context.columns.keys()].flatMap((target) => findFormula(context, target) ?? []),
);

const dateColumnsOf = memoise(({ columns }: CleanContext) =>
  [...columns.keys()].filter((column) => columns[column].role === 'date').slice(0, MOST_TERMS),
);

function findFormula(context: CleanContext, target: number): Formula | undefined {
  const { role, present } = context.columns[target];
  if (role !== 'number' || present.length < 2) return undefined;
  const missOf = ({ resultAt }: Candidate, row: number): number =>
    Math.abs(numberAt(context, target, row) - resultAt(row));
  const isMet = (candidate: Candidate, row: number): boolean =>
    missOf(candidate, row) <= 1e-9 * Math.abs(numberAt(context, target, row));
  // Zeros sum to zero in any columns.
  const sample = spreadSample(context.firstRows, 5 * SAMPLE).filter(
    (row) => Math.abs(numberAt(context, target, row)) > 0,
  );
  const probes = spreadSample(sample, SAMPLE);
  const firstProbes = spreadSample(probes, 4);
  for (const candidate of probes.length < FEWEST_ROWS ? [] : candidatesFor(context, target)) {
    if (!firstProbes.some((row) => isMet(candidate, row))) continue;
    if (sumOf(probes, (row) => isMet(candidate, row)) < MOSTLY * probes.length) continue;
    const breaking = rowsWhere(
      context.firstRows,
      (row) => missOf(candidate, row) > 0 && !isMet(candidate, row),
    );
    return {
      ...candidate,
      target,
      breaking,
      holds: countWhere(context.firstRows, (row) => isMet(candidate, row)),
    };
  }
  return undefined;
}

function* candidatesFor(context: CleanContext, target: number): Iterable<Candidate> {
  const { columns } = context;
  const termAt = (input: number, row: number): number =>
    columns[input].missing[columns[input].codes[row]] ? 0 : numberAt(context, input, row);
  for (const step of [-1, 1]) {
    const terms: number[] = [];
    for (
      let next = target + step;
      columns[next]?.role === 'number' && terms.length < MOST_TERMS;
      next += step
    ) {
      if (terms.push(next) < 2) continue;
      const inputs = terms.toSorted((a, b) => a - b);
      const [first, last] = [inputs[0], inputs.at(-1)!].map((input) => columnName(context, input));
      const words = `the sum of ${first} ${inputs.length > 2 ? 'to' : 'and'} ${last}`;
      yield {
        inputs,
        isSum: true,
        words,
        resultAt: (row) => inputs.reduce((sum, input) => sum + termAt(input, row), 0),
      };
    }
  }
  for (const input of dateColumnsOf(context)) {
    for (const field of ['year', 'month', 'day'] as const) {
      const words = `the ${field} of ${columnName(context, input)}`;
      yield {
        inputs: [input],
        isSum: false,
        words,
        resultAt: (row) => datePartsOf(numberAt(context, input, row))[field],
      };
    }
  }
}
