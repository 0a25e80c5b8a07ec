// Rewrites that take the one number out of a text and write it plainly: `12.0 oz` to `12`, `2,384` to `2384`.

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

const WITH_POINT = /^([^\d.-]{0,4})(-?(?:\d{1,3}(?:[, ']\d{3})+|\d*)(?:\.\d+)?)(\D*)$/;
const WITH_COMMA = /^([^\d,-]{0,4})(-?(?:\d{1,3}(?:[. ']\d{3})+|\d*)(?:,\d+)?)(\D*)$/;
const LONGEST = 60;
/** A double holds this many digits for certain. More, after the point, are the noise of binary fractions. */
const SURE_DIGITS = 15;
const SCALES = [1, 100, 0.01, 1000, 0.001, 1e6];

function split(text: string, decimalComma: boolean): { unit: string; plain: string } | undefined {
  const match = text.length <= LONGEST && (decimalComma ? WITH_COMMA : WITH_POINT).exec(text);
  if (!match || !/\d/.test(match[2])) return undefined;
  const plain = decimalComma
    ? match[2].replace(/[. ']/g, '').replace(',', '.')
    : match[2].replace(/[, ']/g, '');
  // Leading zeros and long runs of digits mark a code, which is not a quantity.
  if (/^-?(0\d|\d{16})/.test(plain)) return undefined;
  return { unit: (match[1] + match[3]).trim().slice(0, 1).toLowerCase(), plain };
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
export function numberRewrites(from: string, to: string): NumberRewrite[] {
  if (!/^-?\d+(\.\d{1,20})?$/.test(to)) return [];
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
