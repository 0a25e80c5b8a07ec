// A number or a date that is written unlike the rest of its column.
import { count } from '../../format-count';
import { spreadSample, sumOf } from '../../math';
import { defineCheck } from '../check';
import type { ColumnProfile } from '../context/column-profile';
import { dateStyleOf, reformatDate, reformatNumber } from '../explain/reformat';
import { findMinorities, MINORITY } from '../measure/minorities';
import { sortedValues } from '../measure/sorted-values';
import { byShape } from '../measure/traits';
import { quote } from '../wording';

const ASPECTS = ['date', 'unit', 'decimal mark', 'thousands', 'leading zero'] as const;

export const style = defineCheck({
  name: 'style',
  scope: 'value',
  measurements: {
    ...MINORITY,
    /** Its place in `ASPECTS`. */
    aspect: 0,
    /** The usual values have no unit, mark or separator. */
    usualIsPlain: 0,
    /** The share of the class's values that lie within the column's usual range. */
    inRange: 0,
    hasTime: 0,
    usualHasTime: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, numbers } = profile;
    for (const [aspect, traitOf] of aspectsOf(profile)) {
      const ofQuantities = (code: number): string | undefined =>
        Number.isNaN(numbers[code]) ? undefined : traitOf(code);
      for (const { codes, usual, total, measured } of findMinorities(context, column, ofQuantities)) {
        const example = values[usual.example];
        const sample = spreadSample(codes, 50);
        const inRange =
          sumOf(sample, (code) => sortedValues(profile).tailShare(numbers[code]) > 0.02) / sample.length;
        const which =
          aspect === 'thousands' ? 'values from 1,000 up' : aspect === 'decimal mark' ? 'decimals' : 'values';
        for (const code of codes) {
          const text = values[code];
          const isOfMarks = aspect === 'decimal mark' || aspect === 'thousands';
          yield {
            at: code,
            kind: 'format',
            measured: {
              ...measured,
              aspect: ASPECTS.indexOf(aspect),
              usualIsPlain: usual.trait === '',
              inRange,
              hasTime: text.includes(':'),
              usualHasTime: example.includes(':'),
            },
            reason: () =>
              `${count(usual.rows)} of ${count(total)} ${which} are written like ${quote(example)}; this one is not.`,
            fix:
              aspect === 'date'
                ? reformatDate(profile, text)
                : isOfMarks
                  ? reformatNumber(profile, text, example)
                  : undefined,
          };
        }
      }
    }
  },
});

function aspectsOf(
  profile: ColumnProfile,
): [(typeof ASPECTS)[number], (code: number) => string | undefined][] {
  const { role, values, numbers, decimalComma, shapes } = profile;
  if (role === 'date') return [['date', dateStyleOf(profile)]];
  if (role !== 'number') return [];
  const aspects: ReturnType<typeof aspectsOf> = [
    ['unit', byShape(profile, (shape) => shape.replace(/[9.,'’\s+\-−()aA]/g, ''))],
    ['leading zero', (code) => (/^-?0\d/.test(values[code]) ? '0' : '')],
  ];
  // Most columns have nothing but a point between their digits.
  if (!shapes.some((shape) => /9[,'’\s]9|\..*\./.test(shape))) return aspects;
  const whole = (code: number): string => values[code].split(decimalComma ? ',' : '.')[0];
  return [
    ...aspects,
    ['decimal mark', (code) => /[.,](?=\d{1,2}\D*$|\d{4,}\D*$)/.exec(values[code])?.[0]],
    [
      'thousands',
      (code) => (Math.abs(numbers[code]) < 1000 ? undefined : (/\d(\D)\d{3}/.exec(whole(code))?.[1] ?? '')),
    ],
  ];
}
