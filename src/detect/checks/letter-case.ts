// A text in another letter case than the rest of its column.
import { count } from '../../format-count';
import { defineCheck } from '../check';
import { holdsQuantities } from '../context/column-profile';
import { FAMILIAR } from '../knowledge/lexicon';
import { tokensOf } from '../measure/likeness';
import { findMinorities, MINORITY } from '../measure/minorities';
import { byShape } from '../measure/traits';

/** A longer text is a remark, whose case is its writer's affair. */
const LONGEST = 40;
const CASES = ['lower', 'mixed', 'upper'] as const;

function caseOf(shape: string): (typeof CASES)[number] | undefined {
  if (!/[aA]/.test(shape)) return undefined;
  return !shape.includes('a') ? 'upper' : shape.includes('A') ? 'mixed' : 'lower';
}

export const letterCase = defineCheck({
  name: 'letter-case',
  scope: 'value',
  measurements: {
    ...MINORITY,
    /** Places in `CASES`. */
    ownCase: 0,
    usualCase: 0,
    letters: 0,
    hasDigits: 0,
    /** Its letters make real words, as those of an acronym do not. */
    isWords: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    if (holdsQuantities(profile)) return;
    for (const { trait, codes, usual, total, measured } of findMinorities(
      context,
      column,
      byShape(profile, caseOf),
      0.8,
    )) {
      for (const code of codes) {
        const text = profile.values[code];
        if (text.length > LONGEST) continue;
        const recased = usual.trait === 'upper' ? text.toUpperCase() : text.toLowerCase();
        yield {
          at: code,
          kind: 'case',
          measured: {
            ...measured,
            ownCase: CASES.indexOf(trait),
            usualCase: CASES.indexOf(usual.trait),
            letters: text.replace(/\P{L}/gu, '').length,
            hasDigits: /\d/.test(text),
            isWords: tokensOf(text).every((word) => context.lexicon.lookUp(word).commonness >= FAMILIAR),
          },
          reason: () =>
            `${count(usual.rows)} of ${count(total)} values with letters are in ${usual.trait} case; this one is not.`,
          fix: usual.trait === 'mixed' ? undefined : { text: recased, basis: 'inferred' },
        };
      }
    }
  },
});
