// Reads a cell's text as a calendar date, and writes a date in the style of another.

export interface DateParts {
  year: number;
  month: number;
  day: number;
  /** As a share of a day, where the text has one. */
  timeOfDay?: number;
}

type Field = 'year' | 'month' | 'day';

export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const TIME =
  /(?:[T ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?))?)?$/i.source;
const dateStyle = (date: string): RegExp => new RegExp(`^${date}${TIME}`, 'i');
const YEAR_FIRST = dateStyle('(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)');
const YEAR_LAST = dateStyle('(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)');
const DAY_THEN_NAME = dateStyle(`(\\d\\d?)[- ](${MONTH})[- ,]+(\\d{4}|\\d\\d)`);
const NAME_THEN_DAY = dateStyle(`(${MONTH})\\.? (\\d\\d?),? (\\d{4})`);
const COMPACT = /^((?:19|20)\d\d)([01]\d)([0-3]\d)$/;
const CLOCK = /(\d\d?):(\d\d)(?::(\d\d))?[\d.]* ?([ap])?/i;
const MS_A_DAY = 86_400_000;
/** What a spreadsheet calls the first day of 1970. */
const SERIAL_OF_1970 = 25_569;
/** Two-digit years below this are in the 2000s, as in spreadsheets' own reading. */
const CENTURY_PIVOT = 50;

function splitDate(text: string, dayFirst: boolean): { texts: string[]; fields: Field[] } | undefined {
  if (text.length < 6 || text.length > 40) return undefined;
  let match;
  if ((match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text)))
    return { texts: match.slice(1), fields: ['year', 'month', 'day'] };
  if ((match = YEAR_LAST.exec(text))) {
    return { texts: match.slice(1), fields: dayFirst ? ['day', 'month', 'year'] : ['month', 'day', 'year'] };
  }
  if ((match = DAY_THEN_NAME.exec(text))) return { texts: match.slice(1), fields: ['day', 'month', 'year'] };
  if ((match = NAME_THEN_DAY.exec(text))) return { texts: match.slice(1), fields: ['month', 'day', 'year'] };
  return undefined;
}

/** The parts as written, which need not name a real day. A time of day may follow. */
export function parseDate(text: string, dayFirst: boolean): DateParts | undefined {
  const split = splitDate(text.trim(), dayFirst);
  if (!split) return undefined;
  const parts: DateParts = { year: 0, month: 0, day: 0 };
  split.fields.forEach((field, at) => {
    const written = split.texts[at];
    parts[field] = Number(written);
    if (Number.isNaN(parts[field])) {
      parts.month = 1 + MONTHS.findIndex((name) => name.toLowerCase().startsWith(written.toLowerCase()));
    } else if (field === 'year' && written.length === 2) {
      parts.year += parts.year < CENTURY_PIVOT ? 2000 : 1900;
    }
  });
  const clock = text.includes(':') && CLOCK.exec(text);
  if (!clock) return parts;
  const [, hour, minute, second = 0, half] = clock;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  parts.timeOfDay = (hours + Number(minute) / 60 + Number(second) / 3600) / 24;
  return parts;
}

/** Days since 1970, or NaN where the calendar has no such day. */
export function dayNumber({ year, month, day }: DateParts): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / MS_A_DAY : NaN;
}

export function datePartsOf(day: number): DateParts {
  const date = new Date(Math.floor(day) * MS_A_DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Whether a text could be the number that a spreadsheet keeps for a day from 1954 to 2064. */
export function isSerialDate(text: string): boolean {
  return /^[2-5]\d{4}$/.test(text);
}

export function dayOfSerial(text: string): number {
  return Number(text) - SERIAL_OF_1970;
}

/** How many of a column's dates read only with the day first, and how many only with the month first. */
export function countDateOrders(values: string[]): { dayFirst: number; monthFirst: number } {
  const orders = { dayFirst: 0, monthFirst: 0 };
  for (const text of values) {
    const match = text.length <= 40 && YEAR_LAST.exec(text.trim());
    if (!match) continue;
    if (Number(match[1]) > 12) orders.dayFirst++;
    if (Number(match[2]) > 12) orders.monthFirst++;
  }
  return orders;
}

export function usesDayFirst(values: string[]): boolean {
  const { dayFirst, monthFirst } = countDateOrders(values);
  return dayFirst > monthFirst;
}

/** Writes `parts` in the style of the date `example`. Undefined where the example has a time of day. */
export function formatDateLike(parts: DateParts, example: string, dayFirst: boolean): string | undefined {
  const split = splitDate(example, dayFirst);
  if (!split || example.includes(':')) return undefined;
  const padded = split.fields[0] === 'year' || split.texts.some((text) => /^0\d$/.test(text));
  let at = 0;
  return example.replace(COMPACT.test(example) ? /^\d{4}|\d\d/g : /\d+|[a-z]+/gi, (written) => {
    const field = split.fields[at++];
    if (field === 'year') return String(parts.year).slice(-written.length);
    if (/\d/.test(written)) return String(parts[field]).padStart(padded ? 2 : 1, '0');
    return MONTHS[parts.month - 1].slice(0, written.length > 3 ? undefined : 3);
  });
}
