// Rewrites of the one number in a text: to the plain number (`12.0 oz` to `12`), or to other marks between its digits.
import { parseNumber } from '../table/meaning/number';

export interface NumberRewrite {
  type: 'number';
  /** The first character of what stands beside the number, in lower case. Its forms hold the whole unit. */
  unit: string;
  /** Whether the text has a decimal comma. The result has a point. */
  decimalComma: boolean;
  /** As many decimals as the text has, as few as the number needs, or this many. */
  decimals: 'same' | 'fewest' | number;
  scale: number;
}

/** Changes only the marks between the digits. A unit, a sign and every digit stay. */
export interface MarksRewrite {
  type: 'marks';
  /** Whether the result has a decimal comma. A text such as `1,234` is read the same way. */
  decimalComma: boolean;
  /** What sets off thousands, if anything. */
  separator: string;
}

/** A text around its one number. `whole` and `fraction` are digits alone, and `point` is the mark between them. */
interface NumberParts {
  before: string;
  whole: string;
  point: string;
  fraction: string;
  after: string;
}

const ONE_NUMBER = /^(\D*?)([.,]?\d(?:[\d.,'’\s]*\d)?)(\D*)$/;
/** What may stand before a number that is written plainly: a currency's sign or code, and a minus. */
const PREFIX = /^([^.,-]{0,4})(-?)$/;
const LONGEST = 60;
/** A double holds this many digits for certain. More, after the point, are the noise of binary fractions. */
const SURE_DIGITS = 15;
const SCALES = [1, 100, 0.01, 1000, 0.001, 1e6];

function partsOf(text: string, decimalComma: boolean): NumberParts | undefined {
  const [, before, digits, after] = (text.length <= LONGEST && ONE_NUMBER.exec(text)) || [];
  const value = digits === undefined ? NaN : parseNumber(digits, decimalComma);
  if (Number.isNaN(value)) return undefined;
  const bare = (marked: string): string => marked.replace(/\D/g, '');
  // The last mark is the decimal one if reading it so gives the number's value.
  const [, head = '', point, fraction] = /^(.*)([.,])(\d+)$/.exec(digits) ?? [];
  const parts =
    Number(`${bare(head)}.${fraction}`) === value
      ? { before, whole: bare(head), point, fraction, after }
      : { before, whole: bare(digits), point: '', fraction: '', after };
  // Leading zeros and long runs of digits mark a code, which is not a quantity.
  return /^(0\d|\d{16})/.test(parts.whole) ? undefined : parts;
}

function split(text: string, decimalComma: boolean): { unit: string; plain: string } | undefined {
  const parts = partsOf(text, decimalComma);
  const prefix = parts && PREFIX.exec(parts.before);
  if (!parts || !prefix || parts.point === (decimalComma ? '.' : ',')) return undefined;
  const { whole, fraction, after } = parts;
  const unit = (prefix[1] + after).trim().slice(0, 1).toLowerCase();
  return { unit, plain: prefix[2] + whole + (fraction && `.${fraction}`) };
}

/** The rewrite that gives numbers the marks of `example`. */
export function marksLike(example: string, decimalComma: boolean): MarksRewrite {
  const [whole] = example.split(decimalComma ? ',' : '.');
  return { type: 'marks', decimalComma, separator: /\d([,.'’\s])\d{3}/.exec(whole)?.[1] ?? '' };
}

export function rewriteMarks({ decimalComma, separator }: MarksRewrite, text: string): string | undefined {
  const parts = partsOf(text, decimalComma);
  if (!parts) return undefined;
  const { before, whole, fraction, after } = parts;
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, separator);
  return before + grouped + (fraction && (decimalComma ? ',' : '.') + fraction) + after;
}

export function rewriteNumber(
  { unit, decimalComma, decimals, scale }: NumberRewrite,
  text: string,
): string | undefined {
  const found = split(text, decimalComma);
  if (found?.unit !== unit) return undefined;
  if (decimals === 'same' && found.plain.length <= SURE_DIGITS + 2) return found.plain;
  const value = Number((Number(found.plain) * scale).toPrecision(SURE_DIGITS));
  const written = typeof decimals === 'number' ? value.toFixed(decimals) : String(value);
  return written.includes('e') ? undefined : written;
}

/** Those that might turn `from` into `to`, the most cautious first. */
export function numberRewrites(from: string, to: string): (NumberRewrite | MarksRewrite)[] {
  if (!/^-?\d+(\.\d{1,20})?$/.test(to)) return [false, true].map((comma) => marksLike(to, comma));
  const places = to.split('.')[1]?.length ?? 0;
  return [false, true].flatMap((decimalComma) => {
    const unit = split(from, decimalComma)?.unit;
    if (unit === undefined) return [];
    const rewrite = { type: 'number', unit, decimalComma } as const;
    return [
      { ...rewrite, decimals: 'same', scale: 1 },
      ...SCALES.map((scale) => ({ ...rewrite, decimals: 'fewest' as const, scale })),
      { ...rewrite, decimals: places, scale: 1 },
    ];
  });
}
