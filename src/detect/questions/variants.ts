// Common variants of one value, as with `USA`, `usa`, `US` and `United States`. The commonest spelling stands.
import { bestOf, sumOf } from '../../math';
import { holdsQuantities } from '../context/column-profile';
import { nameKey, vocabularyOf } from '../knowledge/vocabularies';
import { looseKey } from '../measure/likeness';
import { caselessKey, caseMatters, isSlipOfCase } from '../measure/spellings';
import { tidySpace } from '../measure/text-damage';
import type { Habit } from './columns';

const LONGEST = 100;
/** A variant in fewer rows than this is left to the checks on cells. */
const FEWEST_ROWS = 4;

export const variants: Habit = {
  kind: 'variant',
  does: 'spell a value in another way than most do',
  changesIn(profile) {
    const { present, values, counts, openness } = profile;
    const changes = new Map<number, string>();
    if (holdsQuantities(profile) || openness > 0.95) return changes;
    const vocabulary = vocabularyOf(profile);
    const groups = new Map<string, number[]>();
    for (const code of present) {
      const text = values[code];
      if (text.length > LONGEST) continue;
      const key = vocabulary?.things.get(nameKey(text)) ?? (caseMatters(text) ? text : looseKey(text));
      if (!groups.get(key)?.push(code)) groups.set(key, [code]);
    }
    for (const codes of groups.values()) {
      if (codes.length < 2) continue;
      const leader = bestOf(codes, (code) => counts[code])!;
      const to = tidySpace(values[leader]);
      // Stray space and a rare slip of case have a safe fix of their own.
      const others = codes.filter(
        (code) =>
          tidySpace(values[code]) !== to &&
          !(caselessKey(values[code]) === caselessKey(to) && isSlipOfCase(profile, code, leader)),
      );
      const isCommon = (code: number): boolean =>
        counts[code] >= FEWEST_ROWS && 30 * counts[code] >= counts[leader];
      const isOtherName = (code: number): boolean =>
        looseKey(values[code]) !== looseKey(to) && nameKey(values[code]) !== nameKey(to);
      if (others.some((code) => isCommon(code) || isOtherName(code)))
        for (const code of others) changes.set(code, to);
    }
    return sumOf(changes.keys(), (code) => counts[code]) >= FEWEST_ROWS ? changes : new Map();
  },
};
