// Rewrites that take a text apart and put it together another way: a date's order, or `1 hr. 50 min.` to `110 min`.
import { MONTHS } from '../table/meaning/date';

export interface Template {
  type: 'template';
  /** What each token of the text must be: `9` for any digits, `a` for any letters, or else `=` and the token itself. */
  pattern: string[];
  parts: Part[];
}

/** A fixed text, a token written some way, or one token times a factor plus another. */
type Part = string | { token: number; as: Way } | { token: number; times: number; plus?: number };

type Way = keyof typeof WAYS;

export type Correction = [from: string, to: string];

const TOKEN = /\d+|\p{L}+|[^]/gu;
const LONGEST = 80;
/** Minutes in an hour, inches in a foot, ounces in a pound, hours in a day. */
const FACTORS = [60, 12, 16, 24];

const isDigits = (token: string): boolean => token[0] >= '0' && token[0] <= '9';
const classOfToken = (token: string): string =>
  isDigits(token) ? '9' : /^\p{L}/u.test(token) ? 'a' : `=${token}`;

function monthNumber(token: string): number | undefined {
  const name = token.toLowerCase();
  const number = isDigits(token)
    ? Number(token)
    : 1 + MONTHS.findIndex((month) => name.length >= 3 && month.toLowerCase().startsWith(name));
  return number >= 1 && number <= 12 ? number : undefined;
}

function monthName(token: string): string | undefined {
  return MONTHS[(monthNumber(token) ?? 0) - 1];
}

/** In order of preference. */
const WAYS = {
  same: (token: string) => token,
  padded: (token: string) => (isDigits(token) ? token : monthNumber(token)?.toString())?.padStart(2, '0'),
  plain: (token: string) =>
    isDigits(token) ? token.replace(/^0+(?=\d)/, '') : monthNumber(token)?.toString(),
  upper: (token: string) => token.toUpperCase(),
  lower: (token: string) => token.toLowerCase(),
  month: monthName,
  shortMonth: (token: string) => monthName(token)?.slice(0, 3),
  shortYear: (token: string) => (/^(19|20)\d\d$/.test(token) ? token.slice(2) : undefined),
  longYear: (token: string) => (/^\d\d$/.test(token) ? (token < '50' ? '20' : '19') + token : undefined),
};

function tokensOf(text: string): string[] {
  return (text.length <= LONGEST && text.match(TOKEN)) || [];
}

function write(part: Part, tokens: string[]): string | undefined {
  if (typeof part === 'string') return part;
  if ('as' in part) return WAYS[part.as](tokens[part.token]);
  return String(
    Number(tokens[part.token]) * part.times + (part.plus === undefined ? 0 : Number(tokens[part.plus])),
  );
}

function matches(pattern: string[], tokens: string[]): boolean {
  return (
    tokens.length === pattern.length &&
    pattern.every(
      (wanted, at) => wanted === (wanted[0] === '=' ? `=${tokens[at]}` : classOfToken(tokens[at])),
    )
  );
}

export function fillTemplate({ pattern, parts }: Template, text: string): string | undefined {
  const tokens = tokensOf(text);
  if (!matches(pattern, tokens)) return undefined;
  const written = parts.map((part) => write(part, tokens));
  return written.includes(undefined) ? undefined : written.join('');
}

/** Every way to write `wanted` from `tokens`, best first. */
function partsFor(wanted: string, tokens: string[]): Part[] {
  if (classOfToken(wanted)[0] === '=') return [wanted];
  const places = [...tokens.keys()].filter((at) => classOfToken(tokens[at])[0] !== '=');
  const numbers = places.filter((at) => isDigits(tokens[at]));
  const parts: Part[] = [
    ...(Object.keys(WAYS) as Way[]).flatMap((as) => places.map((token) => ({ token, as }))),
    ...FACTORS.flatMap((times) => numbers.map((token, at) => ({ token, times, plus: numbers[at + 1] }))),
    wanted,
  ];
  return parts.filter((part) => write(part, tokens) === wanted);
}

/** The template that makes `seed`, narrowed by each of `others` that it can also make. */
export function inferTemplate([from, to]: Correction, others: Correction[]): Template | undefined {
  const tokens = tokensOf(from);
  const classes = tokens.map(classOfToken);
  let choices = tokensOf(to).map((wanted) => partsFor(wanted, tokens));
  for (const [otherFrom, otherTo] of others) {
    const [given, wanted] = [tokensOf(otherFrom), tokensOf(otherTo)];
    if (!matches(classes, given) || wanted.length !== choices.length) continue;
    const narrowed = choices.map((parts, at) => parts.filter((part) => write(part, given) === wanted[at]));
    if (narrowed.some((parts) => parts.length === 0)) continue;
    choices = narrowed;
  }
  // A result such as `2021-12-25` or `25/03/2021` is of a style that pads, whether or not each part shows it.
  const pads = /^\d{4}\D\d\d\D\d\d|(^|\D)0\d\D/.test(to);
  const used = new Set<number>();
  const parts = choices.map((options) => choose(options, used, pads));

  const invents = (kind: string): boolean =>
    parts.some((part) => typeof part === 'string' && classOfToken(part) === kind);
  const dropsDigits = classes.some((kind, at) => kind === '9' && !used.has(at));
  // Digits that go and others that come are a new value, and not a new form.
  if (used.size === 0 || (dropsDigits && invents('9')) || String(classes) === 'a') return undefined;
  // A word that goes is named, so that no other word is dropped in its place.
  const pattern = classes.map((kind, at) => (kind === 'a' && !used.has(at) ? `=${tokens[at]}` : kind));
  return { type: 'template', pattern, parts };
}

/** Prefers a token that has not been used yet, so that `1/1/12` gives up each of its parts once. */
function choose(options: Part[], used: Set<number>, pads: boolean): Part {
  const fresh = options.filter((part) => typeof part !== 'string' && !used.has(part.token));
  const padded = fresh.find((part) => typeof part !== 'string' && 'as' in part && part.as === 'padded');
  const part = (pads ? padded : undefined) ?? fresh[0] ?? options.at(-1)!;
  if (typeof part === 'string') return part;
  used.add(part.token);
  if ('plus' in part && part.plus !== undefined) used.add(part.plus);
  return part;
}
