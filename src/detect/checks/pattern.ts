// A code or a text whose pattern of letters, digits and marks is unlike the rest of its column.
import { count } from '../../format-count';
import { defineCheck, type Fix } from '../check';
import { holdsQuantities } from '../context/column-profile';
import { editsBetween } from '../measure/likeness';
import { findMinorities, MINORITY } from '../measure/minorities';
import { byShape } from '../measure/traits';
import { quote } from '../wording';

/** Runs of words count as one, so that names of any length share a pattern. */
function patternOf(shape: string): string {
  return shape
    .slice(0, 100)
    .trim()
    .replace(/[aA]+(?:[ '’.,&/-]+[aA]+)*/g, 'a')
    .replace(/(,9){1,10}(?= )|(?<=^|[ (])[-+](?=9)/g, '');
}

export const pattern = defineCheck({
  name: 'pattern',
  scope: 'value',
  measurements: {
    ...MINORITY,
    usualLength: 0,
    usualHasDigits: 0,
    usualHasLetters: 0,
    hasDigits: 0,
    hasLetters: 0,
    /** From the usual pattern to this one. */
    edits: 0,
    added: 0,
    /** It is the usual pattern and more, as with `NGC0247D`, or a part of it, as with `May 1960`. */
    extendsUsual: 0,
    partOfUsual: 0,
    /** The text's length, over that of a usual one. */
    relativeLength: 0,
    sameText: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, counts } = profile;
    if (holdsQuantities(profile)) return;
    for (const { trait, codes, rows, usual, total, measured } of findMinorities(
      context,
      column,
      byShape(profile, patternOf),
    )) {
      const example = values[usual.example];
      const ofClass = {
        ...measured,
        usualLength: usual.trait.length,
        usualHasDigits: usual.trait.includes('9'),
        usualHasLetters: usual.trait.includes('a'),
        hasDigits: trait.includes('9'),
        hasLetters: trait.includes('a'),
        edits: editsBetween(trait, usual.trait),
        added: trait.length - usual.trait.length,
        extendsUsual: trait.startsWith(usual.trait),
        partOfUsual: usual.trait.includes(trait),
      };
      const reason = (): string =>
        `${count(usual.rows)} of ${count(total)} values have the pattern of ${quote(example)}; this one does not.`;
      for (const code of codes) {
        const text = values[code];
        const own = { relativeLength: text.length / example.length, sameText: counts[code] / rows };
        yield {
          at: code,
          kind: 'format',
          measured: { ...ofClass, ...own },
          reason,
          fix: withUsualMarks(text, example),
        };
      }
    }
  },
});

/** The same digits with the usual marks between them, as with phone numbers. */
function withUsualMarks(text: string, example: string): Fix | undefined {
  const digits = text.replace(/\D/g, '');
  if (
    /\p{L}/u.test(example + text) ||
    digits.length < 5 ||
    digits.length !== example.replace(/\D/g, '').length
  )
    return undefined;
  let at = 0;
  const sign = /^[-+]?/.exec(text)![0];
  return { text: sign + example.replace(/^[-+]/, '').replace(/\d/g, () => digits[at++]), basis: 'respelt' };
}
