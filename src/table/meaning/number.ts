// Reads a cell's text as a number, the ways people write them.

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECORATED = /^([+\-−(]?)\p{Sc}?\s?(-?)([\d.,'’\s]*\d)\s?[%\p{Sc}]?\)?$/u;
const POINT_STYLE = /^(\d{1,3}([,'’\s]\d{3})+|\d{1,2}(,\d\d)+,\d{3}|\d*)(\.\d+)?$/;
const COMMA_STYLE = /^(\d{1,3}([.'’\s]\d{3})+|\d*)(,\d+)?$/;
/** Longer texts are never numbers that anyone means, and skipping them bounds the patterns' work. */
const LONGEST = 40;

/**
 * The number that `text` stands for, or NaN. Allows digit groups, a currency sign, a per cent sign and an
 * accountant's brackets. `decimalComma` settles texts such as `1,234` that read both ways.
 */
export function parseNumber(text: string, decimalComma: boolean = false): number {
  if (text.length > LONGEST) return NaN;
  const trimmed = text.trim();
  const parts = decimalComma || !PLAIN.test(trimmed) ? DECORATED.exec(trimmed) : null;
  if (!parts) return PLAIN.test(trimmed) && Number.isFinite(Number(trimmed)) ? Number(trimmed) : NaN;
  const [, sign, innerSign, digits] = parts;
  const readsWithPoint = POINT_STYLE.test(digits);
  const readsWithComma = COMMA_STYLE.test(digits);
  if ((!readsWithPoint && !readsWithComma) || (sign === '(') !== trimmed.endsWith(')')) return NaN;
  const plain =
    readsWithComma && (decimalComma || !readsWithPoint)
      ? digits.replace(/[^\d,]/g, '').replace(',', '.')
      : digits.replace(/[^\d.]/g, '');
  return innerSign || (sign && sign !== '+') ? -Number(plain) : Number(plain);
}

/** Whether more of a column's texts read only with a decimal comma than only with a decimal point. */
export function usesDecimalComma(values: string[]): boolean {
  let lead = 0;
  // The first few thousand distinct values settle it.
  for (const text of values.slice(0, 5000)) {
    if (text.length > LONGEST) continue;
    if (/\d,(\d{1,2}|\d{4,})\D*$|\.\d{3},|^\D*0,\d/.test(text)) lead++;
    else if (/\d\.(\d{1,2}|\d{4,})\D*$|,\d{3}\.|^\D*0\.\d/.test(text)) lead--;
  }
  return lead > 0;
}

/** The number that `text` is, where a spreadsheet would lose nothing of it: a leading zero, or a digit past the fifteenth. */
export function typedNumber(text: string): number | undefined {
  const number = parseNumber(text);
  if (Number.isNaN(number) || /^[^\d.,]*0\d/.test(text)) return undefined;
  return Math.abs(number) < 1e15 || /e/i.test(text) ? number : undefined;
}

export function currencyOf(text: string): string | undefined {
  return /\p{Sc}/u.exec(text)?.[0];
}
