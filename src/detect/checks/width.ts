// A code that is longer or shorter than the others, as one is that has lost its leading zeros.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { defineCheck } from '../check';
import { shareOf } from '../context/column-profile';
import { findMinorities, MINORITY } from '../measure/minorities';

export const width = defineCheck({
  name: 'width',
  scope: 'value',
  measurements: {
    ...MINORITY,
    usualWidth: 0,
    added: 0,
    isDigits: 0,
    hasDigits: 0,
    sameShape: 0,
    /** The share of the usual values that start with a zero, and whether this one with zeros before it is among them. */
    zeroLed: 0,
    paddedIsKnown: 1,
    /** It is near a power of ten, as is a count that has just gained a digit. */
    runsOn: -1,
    /** Its class is the only one that is longer than the usual. */
    beyondLimit: 0,
  },
  *measure(context, column) {
    const { values, role, shapeOfValue } = context.columns[column];
    if (
      role === 'date' ||
      (role === 'number' && shareOf(context.columns[column], (text) => /^0\d/.test(text)) < 0.01)
    )
      return;
    const minorities = findMinorities(context, column, (code) => values[code].trim().length);
    const zeroLed = new Set(
      Array.from(minorities[0]?.usual.codes ?? [], (code) => values[code]).filter((text) => text[0] === '0'),
    );
    for (const { trait, codes, usual, total, measured } of minorities) {
      // The width of one common word is no rule.
      if (usual.codes.length < 3 && !/\d/.test(values[usual.example])) return;
      // Names that are cut to a limit have every width below it.
      if (
        trait < usual.trait &&
        minorities.some(
          (other) => other.trait > trait && other.trait < usual.trait && other.rows > 0.05 * total,
        )
      )
        continue;
      const beyondLimit =
        sumOf(minorities, (other) => other.trait > usual.trait) === 1 && trait > usual.trait;
      for (const code of codes) {
        const text = values[code].trim();
        const isDigits = /^\d+$/.test(text);
        const padded = text.padStart(usual.trait, '0');
        const lostZeros = isDigits && trait < usual.trait && zeroLed.size > 0;
        const usualHave = `${count(usual.rows)} of ${count(total)} values have ${usual.trait} characters`;
        yield {
          at: code,
          kind: lostZeros ? 'leading-zeros' : 'format',
          measured: {
            ...measured,
            usualWidth: usual.trait,
            added: trait - usual.trait,
            isDigits,
            hasDigits: /\d/.test(text),
            sameShape: shapeOfValue[code] === shapeOfValue[usual.example],
            zeroLed: zeroLed.size / usual.codes.length,
            paddedIsKnown: zeroLed.has(padded),
            runsOn: (trait < usual.trait ? /^\D*9\d*$/ : /^\D*10\d*$/).test(text),
            beyondLimit,
          },
          reason: () => `${usualHave}${lostZeros ? ', some with leading zeros' : ''}; this one has ${trait}.`,
          fix: lostZeros ? { text: padded, basis: 'inferred' } : undefined,
        };
      }
    }
  },
});
