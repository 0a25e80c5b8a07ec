// From a cell's number to the text that Excel shows for it.
import { format, getFormatInfo, isValidFormat } from 'numfmt';
import { plainNumber } from './cell-text';

export interface NumberFormats {
  /** For each cell style, its number format. */
  patterns: string[];
  countsFrom1904: boolean;
}

export const DAYS_FROM_1900_TO_1970 = 25_569;
const DAYS_FROM_1900_TO_1904 = 1462;
const ISO_DATE = /^((?:19|[2-9]\d)\d\d-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+))?Z?$/;

/** Counted from 1900. */
export function isoDays(text: string): number | undefined {
  const [, day, time = '00:00'] = ISO_DATE.exec(text) ?? [];
  if (!day) return undefined;
  const date = new Date(`${day}T${time}Z`);
  // 30 February would roll over into March.
  return date.toJSON()?.startsWith(day) ? date.getTime() / 86_400_000 + DAYS_FROM_1900_TO_1970 : undefined;
}

export function patternOf({ patterns }: NumberFormats, style: number): string {
  const pattern = patterns[style] ?? 'General';
  // The locale beside a currency sign, as in [$€-407], does not change the separators that Excel shows.
  return isValidFormat(pattern) ? pattern.replace(/(\[\$[^\][-]+)-[\w-]+\]/g, '$1]') : 'General';
}

function showsDates(formats: NumberFormats, style: number): boolean {
  return getFormatInfo(patternOf(formats, style)).type.startsWith('date');
}

/** What to add to a cell's number to count its days from 1900. Times of day and durations have no epoch. */
export function epochShift(formats: NumberFormats, style: number): number {
  return formats.countsFrom1904 && showsDates(formats, style) ? DAYS_FROM_1900_TO_1904 : 0;
}

/** The number that stands for the first day of 1970, where the style shows dates. */
export function dayZeroOf(formats: NumberFormats, style: number): number | undefined {
  return showsDates(formats, style) ? DAYS_FROM_1900_TO_1970 - epochShift(formats, style) : undefined;
}

/** Strict workbooks store dates as ISO text. */
export function storedNumber(formats: NumberFormats, style: number, stored: string): number {
  const number = Number(stored);
  return Number.isNaN(number) ? (isoDays(stored) ?? NaN) - epochShift(formats, style) : number;
}

/** Excel shows these as 4.00638E+12, which would make different barcodes look the same. */
function isLongWholeNumber(number: number): boolean {
  return Number.isInteger(number) && Math.abs(number) >= 1e10 && Math.abs(number) < 1e15;
}

/** Returns the function that shows a stored value in one style. */
export function numberShower(formats: NumberFormats, style: number): (stored: string) => string {
  const pattern = patternOf(formats, style);
  const shift = epochShift(formats, style);
  const isGeneral = /^general$/i.test(pattern);
  return (stored) => {
    if (isGeneral && plainNumber(stored) !== undefined) return stored;
    const number = storedNumber(formats, style, stored);
    if (isGeneral && isLongWholeNumber(number)) return String(number);
    // Accounting formats pad with spaces to line the digits up.
    return Number.isNaN(number) ? stored : format(pattern, number + shift).trim();
  };
}
