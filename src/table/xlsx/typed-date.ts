// The days that a text may stand for, typed into a column of dates or times. All count from 1900.
import { dateFromSerial, dateToSerial, parseValue } from 'numfmt';
import { dayNumber, parseDate } from '../meaning/date';
import { regionPutsDayFirst } from '../meaning/region';
import { DAYS_FROM_1900_TO_1970, isoDays } from './number-formats';

/** The column's own dates, which settle a year that the text leaves open. */
export interface NearbyDates {
  /** That of the cell itself, or else of the nearest row. */
  nearest(): number | undefined;
  median(): number | undefined;
}

/** The built-in format that numfmt names for a day and a month with no year. */
const DAY_AND_MONTH = 16;
/** Spreadsheets count a 29 February 1900, so the days before March of that year are one lower. */
const FIRST_TRUE_DAY = 61;

/** Likeliest first. `pattern` is the column's number format. */
export function typedDays(text: string, pattern: string, nearby: NearbyDates): number[] {
  const iso = isoDays(text);
  if (iso !== undefined) return [iso < FIRST_TRUE_DAY ? iso - 1 : iso];
  const dayFirst = putsDayFirst(pattern);
  const locales = dayFirst ? ['en-GB', 'de', 'en-US'] : ['en-US', 'en-GB', 'de'];
  const parsed = locales.flatMap((locale) => parseValue(text, { locale }) ?? []);
  const days = [dayFirst, !dayFirst].map((order) => fullDate(text, order));
  const settled = days.map((day) => inLikelyCentury(day, text, nearby));
  for (const { value, formatId = 0 } of parsed) {
    const isDateOrTime = (formatId >= 14 && formatId <= 22) || (formatId >= 45 && formatId <= 47);
    if (typeof value !== 'number' || !isDateOrTime) continue;
    // `Jun-23` is a month of 2023 where the column shows no days.
    if (formatId === DAY_AND_MONTH && !/d/i.test(pattern)) continue;
    const year = formatId === DAY_AND_MONTH ? yearOf(nearby.nearest()) : undefined;
    const isTimeAlone = formatId > 17 && formatId !== 22;
    settled.push(year ? inYear(value, year) : isTimeAlone ? value : inLikelyCentury(value, text, nearby));
  }
  return settled.filter((day) => day >= 0);
}

/** A format that starts with the year does not say, and then the user's own region does, as in a spreadsheet. */
function putsDayFirst(pattern: string): boolean {
  const first = /[ymd]/i.exec(pattern.replace(/\[[^\][]*\]|"[^"]*"|d{3,}/gi, ''))?.[0].toLowerCase();
  if (first === 'd' || first === 'm') return first === 'd';
  return regionPutsDayFirst();
}

/** NaN where the text is no date, or has a time zone, which a cell cannot hold. */
function fullDate(text: string, dayFirst: boolean): number {
  const parts = /:.*[+-]\d/.test(text.slice(0, 40)) ? undefined : parseDate(text, dayFirst);
  if (!parts) return NaN;
  const day = dayNumber(parts) + DAYS_FROM_1900_TO_1970;
  return (day < FIRST_TRUE_DAY ? day - 1 : day) + (parts.timeOfDay ?? 0);
}

function inLikelyCentury(day: number, text: string, nearby: NearbyDates): number {
  const [year, usual] = /\d{4}/.test(text) ? [] : [yearOf(day), yearOf(nearby.median())];
  if (!year || !usual) return day;
  const likely = year + 100 * Math.round((usual - year) / 100);
  return inYear(day, likely < 1900 ? likely + 100 : likely);
}

function yearOf(day: number | undefined): number | undefined {
  return day !== undefined && day >= 1 ? dateFromSerial(day)[0] : undefined;
}

function inYear(day: number, year: number): number {
  const [, month, dayOfMonth] = dateFromSerial(day);
  return (dateToSerial([year, month, dayOfMonth]) ?? NaN) + (day % 1);
}
