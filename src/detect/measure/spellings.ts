// The values of a column that are one text but for letter case and space.
import { memoise } from '../../memoise';
import { holdsQuantities, type ColumnProfile } from '../context/column-profile';
import { tidySpace } from './text-damage';

const LONGEST = 200;

export function caselessKey(text: string): string {
  return text.length > LONGEST ? text : tidySpace(text).toLowerCase();
}

/** For each value that has one, a commoner value in another case. */
export const preferredCase = memoise((profile: ColumnProfile): Map<number, number> => {
  const { present, values, counts, openness } = profile;
  const preferred = new Map<number, number>();
  if (holdsQuantities(profile) || openness === 1) return preferred;
  const leaders = new Map<string, number>();
  for (const code of present) {
    if (counts[code] < 2) continue;
    const key = caselessKey(values[code]);
    if (counts[code] > (counts[leaders.get(key) ?? -1] ?? 0)) leaders.set(key, code);
  }
  for (const code of present) {
    const leader = leaders.get(caselessKey(values[code]));
    if (
      leader !== undefined &&
      counts[leader] > counts[code] &&
      tidySpace(values[leader]) !== tidySpace(values[code])
    )
      preferred.set(code, leader);
  }
  return preferred;
});

/** Whether another case would be another thing, as with `a` and `A`, `Mb` and `MB`, or `SBc` and `Sbc`. */
export function caseMatters(text: string): boolean {
  return text.trim().length < 2 || /^[kmg]i?[bwv]$/i.test(text.trim()) || /^[A-Z]{2,3}[a-z]{1,2}$/.test(text);
}

/** Whoever wrote `Joanna` or `JoAnna` chose its capitals, and may have been right. */
export function isMixedCase(text: string): boolean {
  return text !== text.toLowerCase() && text !== text.toUpperCase();
}

/** Whether a value is so much rarer than the same text in another case that it is a slip, and no second habit. */
export function isSlipOfCase({ values, counts }: ColumnProfile, code: number, leader: number): boolean {
  return (
    counts[leader] / counts[code] >=
    ([values[code], values[leader]].some(caseMatters)
      ? 30
      : counts[code] > 3
        ? 8
        : isMixedCase(values[code])
          ? 3
          : 1.3)
  );
}
