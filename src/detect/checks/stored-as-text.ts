// A number or a date that a worksheet stores as text, which is a plain fault: sums, sorts and filters pass it over.
import { countDateOrders, dayNumber, parseDate } from '../../table/meaning/date';
import { currencyOf, typedNumber } from '../../table/meaning/number';
import { regionPutsDayFirst } from '../../table/meaning/region';
import { isTextAmongNumbers } from '../../table/stored';
import { defineCheck, type Observation } from '../check';

type Fault = Pick<Observation, 'reason' | 'fix'>;

const NUMBER = 'This number is stored as text, so a spreadsheet leaves it out of sums.';
const DATE = 'This date is stored as text, so a spreadsheet does not sort or filter it with the others.';

export const storedAsText = defineCheck({
  name: 'stored-as-text',
  scope: 'row',
  measurements: {},
  *measure({ columns, trustedRows, rowCount }, column) {
    const profile = columns[column];
    const { stored, values, codes, missing } = profile;
    if (stored?.type !== 'number' || !stored.numbers) return;
    const example = values[codes[stored.numbers.findIndex((number) => !Number.isNaN(number))]];
    if (example === undefined) return;
    const faultOf = stored.dayZero === undefined ? numberAsText : datesAsText(values, example);
    const faults = new Map<number, Fault | undefined>();
    for (let row = trustedRows; row < rowCount; row++) {
      const code = codes[row];
      if (!isTextAmongNumbers(profile, row) || missing[code]) continue;
      // Removing a stray space stores the number properly too.
      if (!faults.has(code))
        faults.set(code, /^\s|\s$/.test(values[code]) ? undefined : faultOf(values[code], example));
      const fault = faults.get(code);
      if (fault) yield { at: row, kind: 'stored-as-text', measured: {}, ...fault };
    }
  },
});

/** `example` is how the column shows a real number. `5%` among plain numbers could mean 5 or 0.05. */
function numberAsText(text: string, example: string): Fault | undefined {
  const isPadded = /^\d+$/.test(text) && /^0\d+$/.test(example) && text.length === example.length;
  const isAlike =
    text.includes('%') === example.includes('%') &&
    [undefined, currencyOf(example)].includes(currencyOf(text)) &&
    !example.includes(':');
  if (!isAlike || (!isPadded && typedNumber(text) === undefined)) return undefined;
  // `1,200` and `1.200` are each 1200 in some countries, and 1.2 in others.
  const isSure = !/^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(text);
  return { reason: () => NUMBER, fix: { text, basis: isSure ? 'same' : 'respelt', retypes: true } };
}

/**
 * Dates often end up as text because their day and month stand in another order. So where they could be swapped, a fix
 * is safe only if the whole column has one order, and it is the user's own: the usual format follows the user's region.
 */
function datesAsText(values: string[], example: string): (text: string) => Fault | undefined {
  const { dayFirst, monthFirst } = countDateOrders(values);
  const [own, other] = regionPutsDayFirst() ? [dayFirst, monthFirst] : [monthFirst, dayFirst];
  const hasOneOrder = own > 0 && other === 0 && /^\d\d?\D\d\d?\D/.test(example);
  return (text) => dateAsText(text, hasOneOrder);
}

function dateAsText(text: string, hasOneOrder: boolean): Fault | undefined {
  const readings = [false, true].flatMap((dayFirst) => parseDate(text, dayFirst) ?? []);
  const days = new Set(readings.map(dayNumber).filter((day) => !Number.isNaN(day)));
  // A cell holds no time zone, and no day before 1904 in every workbook.
  if (days.size === 0 || readings[0].year < 1904 || /:.*[+-]\d/.test(text)) return undefined;
  if (days.size === 1 || hasOneOrder)
    return { reason: () => DATE, fix: { text, basis: 'same', retypes: true } };
  return {
    reason: () => `${DATE} Check that its day and month stand in the column’s order.`,
    fix: { text, basis: 'respelt', retypes: true },
  };
}
