// A number or a date that stands for "no value": 0 as a blood pressure, -1, 9999, 1900-01-01.
import { counted } from '../../format-count';
import { sumOf } from '../../math';
import { memoise } from '../../memoise';
import { defineCheck } from '../check';
import { holdsQuantities, type ColumnProfile } from '../context/column-profile';
import { columnsNear } from '../context/table-context';
import { COHORT, measureCohort, recordsWith } from '../measure/cohort';
import { sortedValues } from '../measure/sorted-values';
import { quote } from '../wording';

/** A value that looks like a stand-in and lies apart from the ordinary ones, which run from rank `first` to `last`. */
interface Apart {
  code: number;
  first: number;
  last: number;
  gap: number;
  gapInSteps: number;
  gapInTails: number;
}

const FEWEST_ROWS = 10;
const MOST_COMPARED = 100;
/** A stray value or two beside the stand-in must not hide the gap. */
const STRAYS = 0.004;
/** What can be counted down to this can be none. */
const SMALL_COUNT = 4;
/** A zero that is this well explained fills a category of another column, and is a real amount. */
const WHOLE_CATEGORY = 0.6;

export const standIns = defineCheck({
  name: 'stand-ins',
  scope: 'record',
  measurements: {
    ...COHORT,
    explainedHere: -1,
    isDate: 0,
    isZero: 0,
    isNegative: 0,
    digits: 0,
    /** To the nearest ordinary value: in half widths of their range, in their usual steps, and in widths of their tail. */
    gap: 1,
    gapInSteps: 1,
    gapInTails: 1,
    /** The lowest tenth's upper end, over the median. Real zeros have values crowding down towards them. */
    thinning: 0,
    /** The column piles up at 1 or 100, the other end of a scale that starts at zero. */
    isScale: -1,
    /** The ordinary values that lie beyond it. */
    valuesBeyond: -1,
    /** The other columns in which the same number lies well apart, and the widest of their gaps. */
    otherColumns: 1,
    otherGap: 1,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, counts, filled } = profile;
    for (const { code, first, last, ...gaps } of apartIn(profile)) {
      const { codes, numbers, rankAt } = sortedValues(profile);
      const value = profile.numbers[code];
      const alike = columnsNear([...context.columns.entries()], column, MOST_COMPARED).flatMap(
        ([at, other]) =>
          apartIn(other)
            .filter((each) => at !== column && other.numbers[each.code] === value && each.gapInTails > 0.3)
            .map(({ gap }) => ({ at, gap })),
      );
      const rows = recordsWith(context, column, [code]);
      // One stand-in does not explain another.
      const cohort = measureCohort(context, rows, [column, ...alike.map(({ at }) => at)]);
      const measured = {
        ...cohort.measured,
        ...gaps,
        isDate: profile.role === 'date',
        isZero: value === 0,
        isNegative: value < 0,
        digits: values[code].replace(/\D/g, '').length,
        thinning: numbers[rankAt(0.1)] / numbers[rankAt(0.5)] || 0,
        isScale: [1, 100].includes(numbers[last]) && counts[codes[last]] > 2 + 0.005 * filled,
        valuesBeyond: sumOf(numbers, (other) => (value < numbers[first] ? other < value : other > value)),
        otherColumns: alike.length,
        otherGap: Math.max(0, ...alike.map(({ gap }) => gap)),
      };
      const reason = (): string =>
        `${quote(values[code])}, in ${counted(counts[code], 'row')}, seems to stand for “no value”: nearly all the rest run from ${values[codes[first]]} to ${values[codes[last]]}.`;
      const fix = { text: '', basis: 'inferred' } as const;
      for (const [at, row] of rows.entries())
        if (value !== 0 || cohort.explained[at] < WHOLE_CATEGORY)
          yield {
            at: row,
            kind: 'sentinel',
            measured: { ...measured, explainedHere: cohort.explained[at] },
            reason,
            fix,
          };
    }
  },
});

const apartIn = memoise((profile: ColumnProfile): Apart[] => {
  if (!holdsQuantities(profile)) return [];
  const { numbers, total, rankAt, standIns: found } = sortedValues(profile);
  const median = numbers[rankAt(0.5)];
  const [first, last] = [rankAt(STRAYS), rankAt(1 - STRAYS)];
  return (total < FEWEST_ROWS ? [] : found).flatMap((code) => {
    const value = profile.numbers[code];
    const [edge, tenth] =
      value < median ? [numbers[first], numbers[rankAt(0.1)]] : [numbers[last], numbers[rankAt(0.9)]];
    const gap = value < median ? edge - value : value - edge;
    const isBetween = (number: number): boolean => (number - value) * (number - edge) < 0;
    const steps = (gap * (last - first)) / (numbers[last] - numbers[first] || 1);
    const gapInSteps = steps / (1 + sumOf(profile.numbers, isBetween));
    const isNextStep = gapInSteps < 1.5 && (last > first || value === 0);
    const isSmallCount = Number.isInteger(edge) && Math.abs(edge) <= SMALL_COUNT;
    // Few things are measured in per cent that cannot be none, unless all the rest are far from it.
    const isShare = profile.values[code].includes('%') && edge < median / 2;
    const isAmount =
      value === 0 &&
      (isSmallCount || isShare || tenth < 0.1 * median || profile.counts[code] > 0.7 * profile.filled);
    const halfWidth = Math.abs(median - edge) || Math.abs(median) || 1;
    // Among amounts of about that size, 99 or 999 is one more.
    const isNear = value > median && gap < 0.1 * halfWidth;
    if (gap <= 0 || isNextStep || isAmount || isNear || profile.trusted?.[code]) return [];
    return { code, first, last, gap: gap / halfWidth, gapInSteps, gapInTails: gap / Math.abs(tenth - edge) };
  });
});
