// Rewrites that read a text as a day, and write that same day in another style.
import { dayNumber, formatDateLike, parseDate, type DateParts } from '../table/meaning/date';
import type { Correction } from './template';

export interface DateRewrite {
  type: 'date';
  /** How a text such as `01/02/2024` is read. Where that is not known, such a text is left alone. */
  fromDayFirst?: boolean;
  /** A date in the wanted style, and whether that style puts the day before the month. */
  like: string;
  toDayFirst: boolean;
}

/** Its day and month have one digit, so it shows whether a style pads them. */
const SAMPLE_DAY: DateParts = { year: 2001, month: 2, day: 3 };

/** Days since 1970, or NaN where the text, read in this order, names no real day. */
export function dayOf(text: string, dayFirst: boolean): number {
  const parts = parseDate(text, dayFirst);
  return parts ? dayNumber(parts) : NaN;
}

function readDate(text: string, dayFirst: boolean | undefined): DateParts | undefined {
  const orders = [true, false].filter((order) => !Number.isNaN(dayOf(text, order)));
  const isAmbiguous = orders.length === 2 && dayOf(text, true) !== dayOf(text, false);
  const order = isAmbiguous ? dayFirst : orders[0];
  return order === undefined ? undefined : parseDate(text, order);
}

/** Nothing where the style would lose a time of day, or a two-digit year would change the century. */
export function writeDay(parts: DateParts, { like, toDayFirst }: DateRewrite): string | undefined {
  const written = parts.timeOfDay ? undefined : formatDateLike(parts, like, toDayFirst);
  return written && dayOf(written, toDayFirst) === dayNumber(parts) ? written : undefined;
}

export function rewriteDate(rewrite: DateRewrite, text: string): string | undefined {
  const parts = readDate(text, rewrite.fromDayFirst);
  return parts && writeDay(parts, rewrite);
}

/** Those that might give `to`. The order in which they read is the one that `all` the corrections show, if any. */
export function dateRewrites(to: string, all: Correction[]): DateRewrite[] {
  return [false, true].flatMap((toDayFirst): DateRewrite[] => {
    const like = formatDateLike(SAMPLE_DAY, to, toDayFirst);
    if (!like) return [];
    const shown = [true, false].filter((order) =>
      all.some(([before, after]) => {
        const day = dayOf(after, toDayFirst);
        return dayOf(before, order) === day && dayOf(before, !order) !== day;
      }),
    );
    return [{ type: 'date', fromDayFirst: shown.length === 1 ? shown[0] : undefined, like, toDayFirst }];
  });
}
