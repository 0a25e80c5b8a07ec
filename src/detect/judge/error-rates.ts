// How many errors the judge's first layer finds in each column, which shows how carefully the table was made.
import { sumOf } from '../../math';
import type { TableContext } from '../context/table-context';
import { rareCellsBeside } from '../measure/rare-rows';
import type { Candidate } from './candidates';

export interface ColumnErrors {
  /** The share of the column's records that are likely wrong, leaving one value out. */
  rateWithout(code: number): number;
  /** How many different checks found them. */
  checks: number;
  /** Of the errors that show carelessness: their rate, and whether they hold several values. */
  carelessRate: number;
  isDirty: boolean;
  /** The same for misspellings alone. */
  typoRate: number;
  isMistyped: boolean;
}

/** From this chance up, a cell counts as an error here. */
const LIKELY = 0.5;
/** From this `rareCellsBeside` up, a row is a rare thing's. */
const RARE_THING = 2;
const SEVERAL = 3;
/** A rate is taken over this many more records, so that a short table needs more than one error to look careless. */
const EXTRA_RECORDS = 50;
/** One ruined column does not make a table careless. */
const HIGHEST_RATE = 0.03;

/** Plain faults say little about how careful the rest of a table is. */
export function isLikely({ judged }: Candidate): boolean {
  return judged[0].chance >= LIKELY && !judged.some((each) => each.isPlain);
}

function isTypo({ judged }: Candidate): boolean {
  return judged.some(
    ({ observation, chance, fixChance }) =>
      observation.fix?.basis === 'respelt' && chance * fixChance >= LIKELY,
  );
}

export function countErrors(
  context: TableContext,
  column: number,
  candidates: Candidate[],
  records: number,
): ColumnErrors {
  const { codes, missing } = context.columns[column];
  const rateOf = (errors: number): number => errors / (records + EXTRA_RECORDS);
  const valuesOf = (among: Candidate[]): number => new Set(among.map(({ row }) => codes[row])).size;
  const likely = candidates.filter(isLikely);
  const ofValue = new Map<number, number>();
  for (const { row } of likely) ofValue.set(codes[row], (ofValue.get(codes[row]) ?? 0) + 1);
  // One value that fills many rows is one decision, so it counts for the root of its rows.
  const errors = sumOf(ofValue.values(), Math.sqrt);
  const careless = likely.filter(
    ({ row }) => !missing[codes[row]] && rareCellsBeside(context, column, row) < RARE_THING,
  );
  const typos = valuesOf(careless.filter(isTypo));
  return {
    rateWithout: (code) => rateOf(errors - Math.sqrt(ofValue.get(code) ?? 0)),
    checks: new Set(likely.map(({ judged }) => judged[0].check)).size,
    carelessRate: Math.min(HIGHEST_RATE, rateOf((errors * careless.length) / (likely.length || 1))),
    isDirty: valuesOf(careless) >= SEVERAL,
    typoRate: Math.min(HIGHEST_RATE, rateOf(Math.max(0, typos - 1))),
    isMistyped: typos >= SEVERAL,
  };
}
