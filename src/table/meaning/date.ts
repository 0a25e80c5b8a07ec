// Reads a cell's text as a calendar date, and writes a date in the style of another.

export interface DateParts {
  year: number;
  month: number;
  day: number;
}

type Field = keyof DateParts;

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
/** Two-digit years below this are in the 2000s, as in spreadsheets' own reading. */
const CENTURY_PIVOT = 50;

function splitDate(text: string, dayFirst: boolean): { texts: string[]; fields: Field[] } | undefined {
  if (text.length < 6 || text.length > 40) return undefined;
  let match;
  if ((match = YEAR_FIRST.exec(text))) return { texts: match.slice(1), fields: ['year', 'month', 'day'] };
  if ((match = YEAR_LAST.exec(text))) {
    return { texts: match.slice(1), fields: dayFirst ? ['day', 'month', 'year'] : ['month', 'day', 'year'] };
  }
  if ((match = DAY_THEN_NAME.exec(text))) return { texts: match.slice(1), fields: ['day', 'month', 'year'] };
  if ((match = NAME_THEN_DAY.exec(text))) return { texts: match.slice(1), fields: ['month', 'day', 'year'] };
  return undefined;
}

/** The parts as written, which need not name a real day. A time of day may follow, and is passed over. */
export function parseDate(text: string, dayFirst: boolean): DateParts | undefined {
  const split = splitDate(text.trim(), dayFirst);
  if (!split) return undefined;
  const parts = { year: 0, month: 0, day: 0 };
  split.fields.forEach((field, at) => {
    const written = split.texts[at];
    parts[field] = Number(written);
    if (Number.isNaN(parts[field])) {
      parts.month = 1 + MONTHS.findIndex((name) => name.toLowerCase().startsWith(written.toLowerCase()));
    } else if (field === 'year' && written.length === 2) {
      parts.year += parts.year < CENTURY_PIVOT ? 2000 : 1900;
    }
  });
  return parts;
}

/** Days since 1970, or NaN where the calendar has no such day. */
export function dayNumber({ year, month, day }: DateParts): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 86_400_000 : NaN;
}

/** Whether more of a column's dates read only with the day first than only with the month first. */
export function usesDayFirst(values: string[]): boolean {
  let lead = 0;
  for (const text of values) {
    const match = text.length <= 40 && YEAR_LAST.exec(text);
    if (match) lead += Number(Number(match[1]) > 12) - Number(Number(match[2]) > 12);
  }
  return lead > 0;
}

/** Writes `parts` in the style of the date `example`. Undefined where the example has a time of day. */
export function formatDateLike(parts: DateParts, example: string, dayFirst: boolean): string | undefined {
  const split = splitDate(example, dayFirst);
  if (!split || example.includes(':')) return undefined;
  const padded = split.fields[0] === 'year' || split.texts.some((text) => /^0\d$/.test(text));
  let at = 0;
  return example.replace(/\d+|[a-z]+/gi, (written) => {
    const field = split.fields[at++];
    if (field === 'year') return String(parts.year).slice(-written.length);
    if (/\d/.test(written)) return String(parts[field]).padStart(padded ? 2 : 1, '0');
    return MONTHS[parts.month - 1].slice(0, written.length > 3 ? undefined : 3);
  });
}
