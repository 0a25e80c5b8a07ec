// A value that cannot be what the rest of its column is: a latitude of 121, an email address with no dot, a bad check digit.
import { count } from '../../format-count';
import { spreadSample, sumOf } from '../../math';
import { parseNumber } from '../../table/meaning/number';
import { defineCheck } from '../check';
import type { ColumnProfile } from '../context/column-profile';
import { DOMAINS, headerWords, type Domain } from '../knowledge/domains';
import { COHORT, measureValues } from '../measure/cohort';
import { sortedValues } from '../measure/sorted-values';

/** A domain is the column's if it allows this share of a sample of its values. */
const MOSTLY = 0.8;
const FEWEST_VALUES = 8;
const SAMPLE = 40;

export const domain = defineCheck({
  name: 'domain',
  scope: 'value',
  measurements: {
    ...COHORT,
    isRange: 0,
    allowedValues: 1,
    refusedValues: 0,
    /** How far a number lies from the allowed ones, in widths of their range. */
    gap: 1,
    isNegative: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { present, counts } = profile;
    for (const each of DOMAINS) {
      const allows = testOf(profile, each);
      if (!allows) continue;
      const refused = present.filter((code) => allows(code) === false);
      if (refused.length === 0) continue;
      const allowed = present.filter((code) => allows(code) === true);
      const cohort = measureValues(context, column, refused);
      const inside = each.header
        ? sortedValues(profile).numbers.filter((number) => each.allows('', number))
        : [];
      const [low, high] = [inside[0], inside[inside.length - 1]];
      const allowedRows = sumOf(allowed, (code) => counts[code]);
      for (const code of refused) {
        const number = profile.numbers[code];
        yield {
          at: code,
          kind: each.header ? 'outlier' : 'format',
          measured: {
            ...cohort,
            isRange: each.header !== undefined,
            allowedValues: allowed.length,
            refusedValues: refused.length,
            gap: Math.max(low - number, number - high) / (high - low) || 0,
            isNegative: number < 0,
          },
          reason: () => `Unlike ${count(allowedRows)} other values, this one cannot be ${each.noun}.`,
        };
      }
    }
  },
});

/** The domain's test of the column's values, if the header and the values agree that it is the column's. */
function testOf(
  profile: ColumnProfile,
  { header, allows }: Domain,
): ((code: number) => boolean | undefined) | undefined {
  const { name, role, values, present, decimalComma } = profile;
  if (header && (role !== 'number' || !header.test(headerWords(name)))) return undefined;
  const test = (code: number): boolean | undefined =>
    allows(values[code].slice(0, 300).trim(), header ? parseNumber(values[code], decimalComma) : NaN);
  const sample = spreadSample(present, SAMPLE);
  const passed = sumOf(sample, (code) => test(code) === true);
  return passed >= Math.max(FEWEST_VALUES, MOSTLY * sample.length) ? test : undefined;
}
