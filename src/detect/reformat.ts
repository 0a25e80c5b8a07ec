// Rewrites a text into the usual format of its column, where that loses nothing.
import { dayNumber, formatDateLike, parseDate } from '../table/meaning/date';
import { parseNumber } from '../table/meaning/number';
import { shapeOf } from '../table/shape';
import { commonest, type Profile } from './profile';
import { tidySpace } from './values/damage';
import { traitClasses } from './values/traits';

export type Reformat = (text: string) => string | undefined;

export function createReformat(profile: Profile): Reformat {
  const [usual] = traitClasses(profile, (code) => profile.shapeOfValue[code]);
  if (!usual) return () => undefined;
  const example = profile.values[usual.example];
  if (profile.role === 'number') return numberReformat(profile, example);
  if (profile.role === 'date') {
    const padded = commonest(
      profile,
      (code) => profile.shapeOfValue[code] === usual.trait && /(^|\D)0?\d(\D|$)/.test(profile.values[code]),
    );
    return dateReformat(profile, profile.values[padded] ?? example);
  }
  return textReformat(profile, example, usual.rows / profile.filled);
}

function numberReformat({ decimalComma, numbers, present, values }: Profile, example: string): Reformat {
  const [, before, after] = /^[-−]?([^\d.,-]*).*?([^\d)]*)$/.exec(example.trim()) ?? ['', '', ''];
  const point = decimalComma ? ',' : '.';
  const sorted = numbers.filter((number) => !Number.isNaN(number)).sort();
  const [low, high] = [sorted[Math.floor(0.02 * sorted.length)], sorted[Math.floor(0.98 * sorted.length)]];
  const large = present.find((code) => Math.abs(numbers[code]) >= 1000);
  const separator = /\d([,.' ])\d{3}/.exec(values[large ?? -1]?.split(point)[0] ?? '')?.[1] ?? '';
  return (text) => {
    // A stray letter or mark is a slip; a second number or a longer word is information.
    const bare =
      /^\D{0,2}\d[\d.,' ]*\s?\D{0,8}$/.test(text) || text.replace(/[\d.,%\p{Sc}]/gu, '').length <= 1
        ? text.replace(/[^\d.,-]|\.$/g, '')
        : '';
    const number = parseNumber(bare, decimalComma);
    const margin = high - low;
    if (!(number >= low - margin && number <= high + margin) || /\d\s*[kKmMbB]$|^[<>≤≥(]/.test(text.trim()))
      return undefined;
    const [whole, fraction = ''] = String(Math.abs(number)).split('.');
    const written = Math.min(
      /[.,](\d*)$/.exec(bare)?.[1].length ?? 0,
      /[.,](\d*)\D*$/.exec(example)?.[1].length ?? 0,
    );
    const decimals = fraction || example.includes(point) ? fraction.padEnd(written, '0') : '';
    const digits = whole.replace(/\B(?=(\d{3})+$)/g, separator) + (decimals && point + decimals);
    return `${number < 0 ? '-' : ''}${before}${digits}${after}`;
  };
}

function dateReformat({ dayFirst }: Profile, example: string): Reformat {
  return (text) => {
    if (text.includes(':')) return undefined;
    const readings = [dayFirst, !dayFirst]
      .map((order) => parseDate(text, order))
      .filter((parts) => parts !== undefined);
    const real = readings.filter((parts) => !Number.isNaN(dayNumber(parts)));
    // 01/02/2024 among ISO dates could be either of two days, unless the column's other such dates settle it.
    const ambiguous =
      real.length === 2 && dayNumber(real[0]) !== dayNumber(real[1]) && !dayFirst && !text.includes('/');
    return real.length === 0 || ambiguous ? undefined : formatDateLike(real[0], example, dayFirst);
  };
}

function textReformat({ values, counts, present }: Profile, example: string, usualShare: number): Reformat {
  const shape = shapeOf(example);
  const known = new Set<string>();
  for (const code of present) if (counts[code] > 1) known.add(values[code]);
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const inUsualCase = (text: string): string =>
    !shape.includes('a') ? text.toUpperCase() : !shape.includes('A') ? text.toLowerCase() : text;
  return (text) => {
    const trimmed = tidySpace(text.replace(/[^\p{L}\p{N}\s.,'&/():%+-]/gu, '')).replace(
      /^[-\s]+|[-\s]+$/g,
      '',
    );
    const oneAlphabet = text.replace(/[^\0-\x7f]/g, '');
    const match = [trimmed, inUsualCase(trimmed), oneAlphabet].find(
      (other) => other !== text && known.has(other),
    );
    if (match !== undefined) return match;
    // The same digits with the usual marks between them, as with phone numbers.
    const digits = digitsOf(text);
    if (usualShare > 0.7 && !/\p{L}/u.test(example + text) && digits.length === digitsOf(example).length) {
      let at = 0;
      return example.replace(/\d/g, () => digits[at++]);
    }
    const recased = inUsualCase(trimmed);
    return shapeOf(recased) === shape ? recased : undefined;
  };
}
