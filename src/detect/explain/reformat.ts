// Rewrites a date or a number in the usual style of its column, where that loses nothing.
import { memoise } from '../../memoise';
import {
  countDateOrders,
  datePartsOf,
  dayNumber,
  dayOfSerial,
  formatDateLike,
  isSerialDate,
  parseDate,
  type DateParts,
} from '../../table/meaning/date';
import { parseNumber } from '../../table/meaning/number';
import type { Fix } from '../check';
import { standardOf, type ColumnProfile } from '../context/column-profile';
import { byShape, traitClasses } from '../measure/traits';

/** A date's style: its shape, whatever the case of a month's name. */
export function dateStyleOf(profile: ColumnProfile): (code: number) => string | undefined {
  const style = byShape(profile, (shape) => shape.replace(/[Aa]+/g, 'a').trim());
  // `2024/03/09` and `03/09/2024` have one shape.
  const yearFirst = (code: number): boolean => /^\s*\d{4}/.test(profile.values[code]);
  return (code) => (Number.isNaN(profile.numbers[code]) ? undefined : `${style(code)} ${yearFirst(code)}`);
}

/** A date in the usual style which shows whether that style pads days and months. */
const exampleDate = memoise((profile: ColumnProfile): string | undefined => {
  const standard = standardOf(profile);
  const [usual] = traitClasses(standard, dateStyleOf(standard));
  const texts = Array.from(usual?.codes.subarray(0, 500) ?? [], (code) => profile.values[code].trim());
  return texts.find((text) => /(^|\D)0?\d(\D|$)/.test(text)) ?? texts[0];
});

const dateOrdersOf = memoise(({ values }: ColumnProfile) => countDateOrders(values));

/** A day, written as the column writes its dates. */
export function writeDate(profile: ColumnProfile, parts: DateParts): string | undefined {
  const example = exampleDate(profile);
  return example && formatDateLike(parts, example, profile.dayFirst);
}

/** The day that a text names. `01/02/2024` could be either of two, unless the column's other such dates settle it. */
function readDate(profile: ColumnProfile, text: string): DateParts | undefined {
  if (isSerialDate(text)) return datePartsOf(dayOfSerial(text));
  const [dayFirst, monthFirst] = [true, false].map((order) => {
    const parts = parseDate(text, order);
    return parts && !Number.isNaN(dayNumber(parts)) ? parts : undefined;
  });
  if (!dayFirst || !monthFirst || dayNumber(dayFirst) === dayNumber(monthFirst))
    return dayFirst ?? monthFirst;
  const orders = dateOrdersOf(profile);
  if (orders.dayFirst > 0 === orders.monthFirst > 0) return undefined;
  return orders.dayFirst > 0 ? dayFirst : monthFirst;
}

export function reformatDate(profile: ColumnProfile, text: string): Fix | undefined {
  const parts = readDate(profile, text.trim());
  const written = parts && !parts.timeOfDay ? writeDate(profile, parts) : undefined;
  if (!parts || !written) return undefined;
  // A two-digit year must not change the century, and guesses it where it is spelt out.
  if (dayNumber(parseDate(written, profile.dayFirst)!) !== dayNumber(parts)) return undefined;
  const isGuess = isSerialDate(text.trim()) || /\d{4}/.test(written) !== /\d{4}/.test(text);
  return { text: written, basis: isGuess ? 'inferred' : 'same' };
}

/** Changes only the marks between the digits. A unit, a sign and every digit stay. */
export function reformatNumber(profile: ColumnProfile, text: string, example: string): Fix | undefined {
  const { decimalComma } = profile;
  const [point, otherPoint] = decimalComma ? [',', '.'] : ['.', ','];
  const digits = /\d[\d.,'’ ]*\d/.exec(text)?.[0];
  if (!digits || Number.isNaN(parseNumber(digits, decimalComma))) return undefined;
  // The last mark is the decimal one, unless it may be setting off thousands.
  const [, whole = digits, fraction] =
    /^(.*)[.,](\d+)$/.exec(digits.endsWith(`${otherPoint}${digits.slice(-3)}`) ? '' : digits) ?? [];
  const separator = /\d([,.'’ ])\d{3}/.exec(example.split(point)[0])?.[1] ?? '';
  const grouped = whole.replace(/\D/g, '').replace(/\B(?=(\d{3})+$)/g, separator);
  const written = text.replace(digits, fraction === undefined ? grouped : grouped + point + fraction);
  if (parseNumber(written, decimalComma) !== parseNumber(text, decimalComma)) return undefined;
  // `1,234` among decimals could be a thousand times less.
  const isAmbiguous = /^\d{1,3}[.,]\d{3}$/.test(digits);
  return { text: written, basis: isAmbiguous ? 'respelt' : 'same' };
}
