// Stray space, which is a plain fault. Where much of a column is padded, that is one question instead.
import { defineCheck } from '../check';
import { shareOf } from '../context/column-profile';
import { tidySpace } from '../measure/text-damage';
import { padding } from '../questions/habits';

const WORTH_A_LOOK = /^\s|\s$| {2}|[\t\u00a0\u00ad\u2000-\u200b\u202f\u2060\ufeff]/;
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200b\u202f\u2060\ufeff]/;

export const spacing = defineCheck({
  name: 'spacing',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const profile = columns[column];
    const { values, present } = profile;
    const untidy = present.filter((code) => WORTH_A_LOOK.test(values[code]));
    if (untidy.length === 0) return;
    const padded = profile.trusted ? undefined : padding.changesIn(profile);
    const known = new Set(values);
    const isProse = shareOf(profile, (text) => text.length > 40) > 0.1;
    const isHabit = shareOf(profile, (text) => text.trim() !== tidySpace(text)) > 0.1;
    for (const code of untidy) {
      const [text, tidy] = [values[code], tidySpace(values[code])];
      const atEnds = text !== text.trim();
      // Space inside a text is a fault only where the column mostly does without it.
      if (tidy === text || padded?.has(code) || (!atEnds && (isProse || isHabit) && !known.has(tidy)))
        continue;
      const space = INVISIBLE.test(text)
        ? 'a no-break or invisible space'
        : atEnds
          ? 'a space'
          : 'extra space';
      const reason = (): string => `This value ${atEnds ? 'starts or ends with' : 'holds'} ${space}.`;
      yield { at: code, kind: 'spacing', measured: {}, reason, fix: { text: tidy, basis: 'same' } };
    }
  },
});
