// All that is known against one column, check by check.
import { FAINT, type Claims } from './claim';
import type { Key } from './rows/keys';
import { emptyVotes, type Votes } from './rows/votes';
import type { Subject } from './subject';

export const VALUE_CHECKS = [
  'damage',
  'spelling',
  'words',
  'format',
  'magnitude',
  'misplaced',
  'rarity',
  'novelty',
] as const;
export const ROW_CHECKS = ['votes', 'blank', 'spill', 'relation', 'conflict', 'network'] as const;

export interface Case {
  onValues: Record<(typeof VALUE_CHECKS)[number], Claims>;
  /** Made for the first of equal rows. */
  onRows: Record<(typeof ROW_CHECKS)[number], Claims>;
  keys: Key[];
  votes: Votes;
  /** `ColumnEvidence.expected`. Every report hands on the same array. */
  expected: Int32Array;
}

function noClaims<Check extends string>(checks: readonly Check[]): Record<Check, Claims> {
  return Object.fromEntries(checks.map((check) => [check, new Map()])) as Record<Check, Claims>;
}

/** They share their arrays, which `checkRows` replaces and never writes to. */
export function emptyCases({ columns, rowCount, trustedRows }: Subject): Case[] {
  const votes = emptyVotes(rowCount);
  const expected = votes.expected.slice(trustedRows);
  return columns.map(() => ({
    onValues: noClaims(VALUE_CHECKS),
    onRows: noClaims(ROW_CHECKS),
    keys: [],
    votes,
    expected,
  }));
}

/** The strongest claim's log odds, or `FAINT`. */
export function oddsOnValue({ onValues }: Case, code: number): number {
  let odds = FAINT;
  for (const check of VALUE_CHECKS) odds = Math.max(odds, onValues[check].get(code)?.odds ?? FAINT);
  return odds;
}

export function oddsOnRow({ onRows }: Case, row: number): number {
  return Math.max(...ROW_CHECKS.map((check) => onRows[check].get(row)?.odds ?? FAINT));
}

/** The codes of the values against which some claim reaches `odds`. */
export function valuesFrom({ onValues }: Case, odds: number): Set<number> {
  const codes = new Set<number>();
  for (const check of VALUE_CHECKS) {
    for (const [code, claim] of onValues[check]) if (claim.odds >= odds) codes.add(code);
  }
  return codes;
}
