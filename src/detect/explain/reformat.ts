// Makes the rewrites that put a date or a number in the usual style of its column, and says which lose nothing.
import { memoise } from '../../memoise';
import { writeDay, type DateRewrite } from '../../rewrite/date';
import { marksLike } from '../../rewrite/number';
import { applyRewrite } from '../../rewrite/rewrite';
import {
  countDateOrders,
  datePartsOf,
  dayOfSerial,
  isSerialDate,
  type DateParts,
} from '../../table/meaning/date';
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

const dateRewriteOf = memoise((profile: ColumnProfile): DateRewrite | undefined => {
  const standard = standardOf(profile);
  const [usual] = traitClasses(standard, dateStyleOf(standard));
  const texts = Array.from(usual?.codes.subarray(0, 500) ?? [], (code) => profile.values[code].trim());
  // The best example shows whether the style pads days and months.
  const like = texts.find((text) => /(^|\D)0?\d(\D|$)/.test(text)) ?? texts[0];
  // `01/02/2024` could be either of two days, unless the column's other such dates all have one order.
  const { dayFirst, monthFirst } = countDateOrders(profile.values);
  const fromDayFirst = dayFirst > 0 === monthFirst > 0 ? undefined : dayFirst > 0;
  return like ? { type: 'date', fromDayFirst, like, toDayFirst: profile.dayFirst } : undefined;
});

/** A day, written as the column writes its dates. */
export function writeDate(profile: ColumnProfile, parts: DateParts): string | undefined {
  const rewrite = dateRewriteOf(profile);
  return rewrite && writeDay(parts, rewrite);
}

export function reformatDate(profile: ColumnProfile, text: string): Fix | undefined {
  const rewrite = dateRewriteOf(profile);
  if (!rewrite) return undefined;
  const isSerial = isSerialDate(text.trim());
  const written = isSerial ? writeDay(datePartsOf(dayOfSerial(text)), rewrite) : applyRewrite(rewrite, text);
  if (!written) return undefined;
  // To spell out a two-digit year guesses its century, and to shorten one loses it.
  const isGuess = isSerial || /\d{4}/.test(written) !== /\d{4}/.test(text);
  return { text: written, basis: isGuess ? 'inferred' : 'same' };
}

export function reformatNumber(profile: ColumnProfile, text: string, example: string): Fix | undefined {
  const written = applyRewrite(marksLike(example, profile.decimalComma), text);
  // `1,234` among decimals could be a thousand times less.
  const isAmbiguous = /^\D*\d{1,3}[.,]\d{3}\D*$/.test(text);
  return written ? { text: written, basis: isAmbiguous ? 'respelt' : 'same' } : undefined;
}
