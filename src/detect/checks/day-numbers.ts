// A spreadsheet's number for a day, in a column of dates, which is a plain fault. Where many are, that is one question.
import { dayOfSerial, isSerialDate } from '../../table/meaning/date';
import { defineCheck } from '../check';
import { reformatDate } from '../explain/reformat';
import { sortedValues } from '../measure/sorted-values';
import { quote } from '../wording';

/** The day must lie within this many days of the column's others. Any other number is merely no date. */
const NEAR = 3650;

export const dayNumbers = defineCheck({
  name: 'day-numbers',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const profile = columns[column];
    if (profile.role !== 'date') return;
    const { numbers: days } = sortedValues(profile);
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
