// Recognises what a spreadsheet makes of a text when it opens a CSV and saves it again.
import { dateFromSerial, parseValue } from 'numfmt';
import { currencyOf, parseNumber } from './number';

const LOCALES = ['en-US', 'en-GB', 'de'];
/** No longer text is a number or a date to a spreadsheet. */
const LONGEST = 60;
const A_MINUTE = 1 / 1440;

/** `01730` comes back as `1730`, `true` as `TRUE`, `12.50` as `12.5`, and `2024-01-02` as `1/2/2024`. */
export function isResaved(original: string, saved: string): boolean {
  if (original.length > LONGEST || saved.length > LONGEST || currencyOf(original) !== currencyOf(saved))
    return false;
  // The General format has room for 11 characters, and rounds the rest away.
  const rounding = /e/i.test(saved) ? 1e-4 : saved.length >= 10 ? 1e-7 : 0;
  const isRounded = (a: number, b: number): boolean => Math.abs(a - b) <= rounding * Math.abs(a);
  if (/^\d{12,}$/.test(original) && /e/i.test(saved))
    return isRounded(Number(original), parseNumber(saved.replace(',', '.')));
  return LOCALES.some((locale) => {
    const [before, after] = [original.replace(/(?<=\d)T(?=\d)/, ' '), saved].map((text) =>
      parseValue(text.trim(), { locale }),
    );
    if (!before || !after) return false;
    const [a, b] = [before.value, after.value];
    if (typeof a !== 'number' || typeof b !== 'number') return a === b;
    const isDate = [before, after].every(({ formatId = 0 }) => formatId >= 14 && formatId <= 22);
    if (!isDate) return a === b || (original.includes('.') && isRounded(a, b));
    // Seconds are cut off, and so is the century of a year in two digits.
    const day = (serial: number): string => {
      const [year, month, dayOfMonth] = dateFromSerial(serial);
      return `${/\d{4}/.test(saved) ? year : year % 100}-${month}-${dayOfMonth}`;
    };
    return day(a) === day(b) && Math.abs((a % 1) - (b % 1)) < A_MINUTE;
  });
}
