// Gathers the fixes that the evidence offers for a cell, and keeps those that are better than a guess.
import { looksLikeFormula } from '../table/safe-csv';
import { sigmoid, type Claim } from './claim';
import type { Case } from './case';
import type { Kind } from './findings';
import { standardOf } from './profile';
import { createReformat, type Reformat } from './reformat';
import type { Subject } from './subject';
import { editLimit, editsBetween } from './values/likeness';

/** The network's likeliest value for a row, and its probability. */
export type Guess = (row: number) => [value: string, probability: number] | undefined;

/** The first suggestion must be at least this likely; the others half as much. */
const WORTH_OFFERING = 0.6;
const REWRITABLE: Kind[] = ['format', 'case', 'encoding'];

export function createSuggester(
  subject: Subject,
  found: Case,
  column: number,
  guess?: Guess,
): (row: number, claims: Claim[]) => string[] {
  const profile = subject.columns[column];
  const { values, codes } = profile;
  const { expected, confidence } = found.votes;
  const unfit = new Set<string>();
  for (const claims of Object.values(found.onValues)) {
    for (const [code, { odds, kind }] of claims)
      if (odds > (kind === 'sentinel' ? -1 : 0.5)) unfit.add(values[code]);
  }
  let reformat: Reformat | undefined;
  return (row, claims) => {
    const text = values[codes[row]];
    const first = subject.firstRows[subject.kindOfRow[row]];
    const chances = new Map<string, number>();
    const offer = (value: string | undefined, chance: number): void => {
      if (value === undefined || value === text || unfit.has(value) || looksLikeFormula(value)) return;
      chances.set(value, 1 - (1 - (chances.get(value) ?? 0)) * (1 - chance));
    };
    const offerFromRow = (value: string, chance: number): void => {
      const near = text !== '' && editsBetween(text, value) <= editLimit(value.length);
      offer(value, near && profile.role !== 'number' ? Math.sqrt(chance) : chance);
    };
    if (expected[first] >= 0) offerFromRow(values[expected[first]], confidence[first]);
    const guessed = guess?.(row);
    if (guessed) offerFromRow(guessed[0], 0.8 * guessed[1] ** 2);
    for (const { suggestion, odds, kind } of claims) {
      offer(
        suggestion,
        suggestion === '' ? WORTH_OFFERING + 0.01 : (kind === 'typo' ? 0.8 : 0.9) * sigmoid(odds + 3),
      );
    }
    const kinds = claims.filter(({ odds }) => odds > -1.5).map(({ kind }) => kind);
    if (!kinds.includes('misplaced') && kinds.some((kind) => REWRITABLE.includes(kind))) {
      offer((reformat ??= createReformat(standardOf(profile)))(text), 0.65);
    }
    const ranked = [...chances].sort((a, b) => b[1] - a[1]);
    if (ranked.length === 0 || ranked[0][1] < WORTH_OFFERING) return [];
    return ranked
      .filter(([, chance]) => chance >= WORTH_OFFERING / 2)
      .slice(0, 3)
      .map(([value]) => value);
  };
}
