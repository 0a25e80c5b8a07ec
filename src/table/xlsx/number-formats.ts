// From a cell's number to the text that Excel shows for it, and back.
import { format, getFormatInfo, isValidFormat, parseValue } from 'numfmt';
import { plainNumber } from './cell-text';

export interface NumberFormats {
  /** For each cell style, its number format. */
  patterns: string[];
  countsFrom1904: boolean;
}

const DAYS_FROM_1900_TO_1904 = 1462;
/** A spreadsheet rounds away any digit past the fifteenth, and a leading zero. */
const EXACT_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
/** Excel shows these as 4.00638E+12, which would make different barcodes, and so their rows, look the same. */
const LONG_WHOLE_NUMBER = /^-?[1-9]\d{10,14}$/;
const DAYS_FROM_1900_TO_1970 = 25_569;
const ISO_DATE = /^((?:19|[2-9]\d)\d\d-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+))?Z?$/;

function isoDays(text: string): number | undefined {
  const [, day, time = '00:00'] = ISO_DATE.exec(text) ?? [];
  if (!day) return undefined;
  const date = new Date(`${day}T${time}Z`);
  // 30 February would roll over into March.
  return date.toJSON()?.startsWith(day) ? date.getTime() / 86_400_000 + DAYS_FROM_1900_TO_1970 : undefined;
}

function patternOf({ patterns }: NumberFormats, style: number): string {
  const pattern = patterns[style] ?? 'General';
  // The locale beside a currency sign, as in [$€-407], does not change the separators that Excel shows.
  return isValidFormat(pattern) ? pattern.replace(/(?<=\[\$[^\]-]+)-[\w-]+(?=\])/g, '') : 'General';
}

/** What to add to a cell's number to count its days from 1900. Times of day and durations have no epoch. */
function epochShift(formats: NumberFormats, pattern: string): number {
  return formats.countsFrom1904 && getFormatInfo(pattern).type.startsWith('date')
    ? DAYS_FROM_1900_TO_1904
    : 0;
}

/** Returns the function that shows a stored value in one style. */
export function numberShower(formats: NumberFormats, style: number): (stored: string) => string {
  const pattern = patternOf(formats, style);
  const shift = epochShift(formats, pattern);
  const isGeneral = /^general$/i.test(pattern);
  return (stored) => {
    if (isGeneral && (plainNumber(stored) !== undefined || LONG_WHOLE_NUMBER.test(stored))) return stored;
    // Strict workbooks store dates as ISO text.
    const value = isoDays(stored) ?? Number(stored) + shift;
    // Accounting formats pad with spaces to line the digits up.
    return Number.isNaN(value) ? stored : format(pattern, value).trim();
  };
}

/** The number that this style shows as exactly `text`. */
export function numberShownAs(formats: NumberFormats, style: number, text: string): number | undefined {
  const pattern = patternOf(formats, style);
  const digits = Number(text.replace(/[^\d.]/g, ''));
  // The same date may be written with its day or its month first.
  const parsed = ['en-US', 'en-GB', 'de'].map((locale) => parseValue(text, { locale })?.value);
  const value = [...parsed, digits, -digits].find(
    (value) => typeof value === 'number' && Number.isFinite(value) && format(pattern, value).trim() === text,
  );
  return typeof value === 'number' ? value - epochShift(formats, pattern) : undefined;
}

/** The number that `text` plainly is, typed into a cell of this style: `12.5` among amounts, or an ISO date. */
export function numberTypedAs(formats: NumberFormats, style: number, text: string): number | undefined {
  const pattern = patternOf(formats, style);
  const { isDate, isPercent, isText } = getFormatInfo(pattern);
  if (!isDate) return !isPercent && !isText && EXACT_NUMBER.test(text) ? Number(text) : undefined;
  const days = isoDays(text);
  return days && days - epochShift(formats, pattern);
}
