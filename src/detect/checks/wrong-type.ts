// A text that is no number in a column of numbers, or no real day in a column of dates.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { parseDate } from '../../table/meaning/date';
import { parseNumber } from '../../table/meaning/number';
import { defineCheck, type Fix } from '../check';
import { holdsQuantities, shareOf, type ColumnProfile } from '../context/column-profile';
import { reformatDate } from '../explain/reformat';
import { FAMILIAR } from '../knowledge/lexicon';
import { tokensOf } from '../measure/likeness';
import { findMinorities, MINORITY } from '../measure/minorities';
import { quote } from '../wording';

export const wrongType = defineCheck({
  name: 'wrong-type',
  scope: 'value',
  measurements: {
    ...MINORITY,
    isDate: 0,
    /** It is written like a date, but the calendar has no such day in the column's order. */
    isImpossible: 1,

    length: 0,
    digits: 0,
    /** Characters that have no place in a number, and real words among them. */
    strays: 0,
    words: 0,
    /** `<0.05`, `65+`, `10-20`, `~3` */
    isQualified: -1,
    /** The share of the class's rows that hold this very text. */
    sameText: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, counts, numbers, role, dayFirst } = profile;
    const isDigits = (text: string): boolean => /^\s*\d+\s*$/.test(text);
    if (!holdsQuantities(profile) && shareOf(profile, isDigits) < 0.7) return;
    const fits = (code: number): boolean =>
      holdsQuantities(profile) ? !Number.isNaN(numbers[code]) : isDigits(values[code]);
    for (const { codes, rows, usual, total, measured } of findMinorities(context, column, fits)) {
      for (const code of usual.trait ? codes : []) {
        const text = values[code].trim();
        const isDate = role === 'date';
        const isImpossible = isDate && parseDate(text, dayFirst) !== undefined;

        const fix = isImpossible
          ? reformatDate(profile, text)
          : isDate
            ? undefined
            : withoutStray(profile, text);
        const usualDo = isDate
          ? `name a real day, as ${quote(values[usual.example])} does`
          : 'read as numbers';

        yield {
          at: code,
          kind: 'format',
          measured: {
            ...measured,
            isDate,
            isImpossible,
            length: text.length,
            digits: text.replace(/\D/g, '').length,
            strays: text.replace(/[\d.,/:\s-]/g, '').length,
            words: sumOf(
              tokensOf(text),
              (word) => word.length > 2 && context.lexicon.lookUp(word).commonness >= FAMILIAR,
            ),
            isQualified: /^[<>≤≥~±]=? ?[\d.]|\d ?\+$|^[\d.]+ ?(-|–|to) ?[\d.]+$/.test(text) && !isDate,
            sameText: counts[code] / rows,
          },
          reason: () => `${count(usual.rows)} of ${count(total)} values ${usualDo}; this one does not.`,
          fix: fix && isImpossible ? { ...fix, basis: 'inferred' } : fix,
        };
      }
    }
  },
});

/** One character between two digits is a slip of the finger. At either end it may be a unit or a qualifier. */
function withoutStray({ decimalComma }: ColumnProfile, text: string): Fix | undefined {
  const mended = text.replace(/(?<=[\d.,])[^\d\s.,/:xoOlI+–-](?=[\d.,])/, '');
  return Number.isNaN(parseNumber(mended, decimalComma)) ? undefined : { text: mended, basis: 'respelt' };
}
