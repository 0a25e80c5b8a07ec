// Finds the few rewrites that account for a column's corrections.
import { dateRewrites } from './date';
import { applyFitted, fitTo, type FittedRewrite } from './fit';
import { numberRewrites } from './number';
import { applyRewrite, exactShape, type Rewrite } from './rewrite';
import { inferTemplate, type Correction } from './template';

export interface Inferred {
  id: string;
  rewrite: FittedRewrite;
  /** The corrections that it makes. */
  made: Correction[];
  /** How many others it would have made differently. */
  missed: number;
}

const MOST_SEEDS = 12;
const MOST_REWRITES = 6;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Give the corrections that matter most first. Each rewrite makes some that the ones before it do not. */
export function inferRewrites(corrections: Correction[]): Inferred[] {
  const candidates = new Map<string, Inferred>();
  for (const seed of corrections.slice(0, MOST_SEEDS)) {
    for (const candidate of rewritesFor(seed, corrections)) {
      const key = JSON.stringify(candidate);
      if (candidates.has(key) || applyRewrite(candidate, seed[0]) !== seed[1]) continue;
      const made = corrections.filter(([from, to]) => applyRewrite(candidate, from) === to);
      const rewrite = fitTo(candidate, made);
      const missed = corrections.filter(([from, to]) => (applyFitted(rewrite, from) ?? to) !== to).length;
      if (made.length > 1 || !needsTwo(rewrite))
        candidates.set(key, { id: JSON.stringify(rewrite), rewrite, made, missed });
    }
  }
  const chosen: Inferred[] = [];
  const left = new Set(corrections);
  const worth = ({ made, missed }: Inferred): number =>
    made.filter((correction) => left.has(correction)).length * (made.length / (made.length + missed));
  while (chosen.length < MOST_REWRITES) {
    const [best] = [...candidates.values()].sort((a, b) => worth(b) - worth(a));
    if (!best || worth(best) === 0) break;
    chosen.push(best);
    for (const correction of best.made) left.delete(correction);
  }
  return chosen;
}

/** Some rewrites can mimic almost any one correction. They are a new value, until a second goes the same way. */
function needsTwo(rewrite: Rewrite): boolean {
  switch (rewrite.type) {
    case 'number':
      return rewrite.scale !== 1 || typeof rewrite.decimals === 'number';
    case 'case':
      return true;
    case 'cut':
      return rewrite.shape.includes('a');
    case 'replace':
      return rewrite.at !== 'word' && /[a-z\d]/i.test(rewrite.find);
    case 'template': {
      const fixed = rewrite.parts.filter((part) => typeof part === 'string').join('');
      const dropsWord = rewrite.pattern.some((token) => /^=\p{L}/u.test(token));
      return /\d/.test(fixed) || (!rewrite.pattern.includes('9') && (dropsWord || /\p{L}/u.test(fixed)));
    }
    default:
      return false;
  }
}

/** Those that might make this correction, in order of preference. */
function rewritesFor(seed: Correction, all: Correction[]): Rewrite[] {
  const [from, to] = seed;
  if (from === '' || to === '') return [];
  const template = inferTemplate(seed, all);
  return [
    { type: 'trim' },
    ...dateRewrites(to, all),
    ...numberRewrites(from, to),
    { type: 'pad', width: 1 },
    { type: 'pad', width: to.length },
    ...(['title', 'upper', 'lower'] as const).map((style) => ({ type: 'case' as const, to: style })),
    ...cuts(from, to),
    ...replacements(from, to),
    ...(template ? [template] : []),
  ];
}

/** An end is cut at a word's edge, and has a letter or a digit. Marks alone are for `replacements`. */
function cuts(from: string, to: string): Rewrite[] {
  const ending = from.startsWith(to) ? from.slice(to.length) : '';
  const opening = from.endsWith(to) ? from.slice(0, -to.length) : '';
  const found: Rewrite[] = [];
  if (WORD_CHARACTER.test(ending) && !WORD_CHARACTER.test(ending[0])) {
    found.push({ type: 'cut', at: 'end', shape: exactShape(ending) });
  }
  if (WORD_CHARACTER.test(opening) && !WORD_CHARACTER.test(opening.at(-1)!)) {
    found.push({ type: 'cut', at: 'start', shape: exactShape(opening) });
  }
  return found;
}

/** Marks are replaced wherever they are, but letters only as whole words or ends: one typo says nothing of the letter elsewhere. */
function replacements(from: string, to: string): Rewrite[] {
  let start = 0;
  while (start < from.length && from[start] === to[start]) start++;
  let tail = 0;
  while (tail < Math.min(from.length, to.length) - start && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const middle = (): Correction => [from.slice(start, from.length - tail), to.slice(start, to.length - tail)];
  const found: Rewrite[] = [];
  const add = (at: 'start' | 'end' | 'word' | 'anywhere', [find, put]: Correction): void => {
    // A whole text that gives way to another is a new value, and not a new form.
    if (find !== '' && find !== from) found.push({ type: 'replace', find, put, at });
  };

  const [marks, replacement] = middle();
  if (replacement === '' && tail === 0) add('end', middle());
  if (replacement === '' && start === 0) add('start', middle());
  if (!/[a-z\d]/i.test(marks)) add('anywhere', middle());
  // The same mark may go in several places.
  const first = from[start] ?? '';
  if (!/[a-z\d]/i.test(first)) for (const put of ['', to[start] ?? '']) add('anywhere', [first, put]);

  while (start > 0 && WORD_CHARACTER.test(from[start - 1])) start--;
  while (tail > 0 && WORD_CHARACTER.test(from[from.length - tail])) tail--;
  if (/^\p{L}+$/u.test(middle()[0]) && (start > 0 || tail > 0)) add('word', middle());
  return found;
}
