// Plain faults that come of counting days: a spreadsheet's number for a day among dates, and day zero for "no date".
import { dayOfSerial, isSerialDate } from '../../table/meaning/date';
import { defineCheck } from '../check';
import { reformatDate } from '../explain/reformat';
import { sortedValues } from '../measure/sorted-values';
import { quote } from '../wording';

/** A day within this many days of the column's others may be one of them. */
const NEAR = 3650;
const ZERO_DAYS = ['1970-01-01', '1900-01-01', '1899-12-31', '1899-12-30'].map(
  (day) => Date.parse(day) / 86_400_000,
);

export const dayNumbers = defineCheck({
  name: 'day-numbers',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const profile = columns[column];
    if (profile.role !== 'date') return;
    const { numbers: days, codes, standIns } = sortedValues(profile);
    for (const code of standIns.filter(
      (each) => ZERO_DAYS.includes(profile.numbers[each]) && profile.numbers[each] < days[0] - NEAR,
    )) {
      const reason = (): string =>
        `Programs write this day where they have no date. The others start at ${profile.values[codes[0]]}.`;
      yield { at: code, kind: 'sentinel', measured: {}, reason, fix: { text: '', basis: 'inferred' } };
    }
    for (const code of profile.present) {
      const text = profile.values[code].trim();
      const day = isSerialDate(text) ? dayOfSerial(text) : NaN;
      const fix =
        day > days[0] - NEAR && day < days[days.length - 1] + NEAR ? reformatDate(profile, text) : undefined;
      if (!fix) continue;
      const reason = (): string => `Among dates, this is a spreadsheet’s number for ${quote(fix.text)}.`;
      yield { at: code, kind: 'format', measured: {}, reason, fix };
    }
  },
});
