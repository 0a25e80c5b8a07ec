// How near two texts are, and what kind of slip would lead from one to the other.
import { distance } from 'fastest-levenshtein';
import type { Direction } from '../check';

/** Edit distance is quadratic, and a value longer than this is prose. */
export const LONGEST_COMPARED = 400;
const MOST_EDITS = 20;
const KEYBOARD = ['1234567890', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

export function editLimit(length: number): number {
  return length <= 4 ? 1 : Math.min(MOST_EDITS, Math.ceil(0.3 * length));
}

/** What is left of two texts without the start and the end that they share. */
export function differingParts(a: string, b: string): [start: number, inA: string, inB: string] {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (end < shorter - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

/** Edit distance in which a lone swap of neighbours counts once. */
export function editsBetween(a: string, b: string): number {
  const [, inA, inB] = differingParts(a, b);
  if (inA.length === 2 && inB === inA[1] + inA[0]) return 1;
  return distance(inA.slice(0, LONGEST_COMPARED), inB.slice(0, LONGEST_COMPARED));
}

/** The keys beside, above and below a lower-case letter or a digit. */
export function neighbouringKeys(key: string): string {
  const row = KEYBOARD.findIndex((keys) => keys.includes(key));
  if (row < 0) return '';
  const at = KEYBOARD[row].indexOf(key);
  const [above, own, below] = [KEYBOARD[row - 1] ?? '', KEYBOARD[row], KEYBOARD[row + 1] ?? ''];
  return [own[at - 1], own[at + 1], above[at], above[at + 1], below[at - 1], below[at]].join('');
}

export const SLIP = {
  edits: -1,
  /** Characters that the text has more than the other. */
  added: 0,
  transposed: 1,
  /** A letter is doubled, or a double one is single. */
  doubling: 1,
  /** Only vowels differ. */
  vowels: 0,
  nearKey: 0,
  /** How many characters come before and after the difference. */
  before: 0,
  after: 0,
} satisfies Record<string, Direction>;

/** How `text` differs from what may have been meant. */
export function measureSlip(text: string, meant: string): Record<keyof typeof SLIP, number | boolean> {
  const [start, own, theirs] = differingParts(text.toLowerCase(), meant.toLowerCase());
  const changed = own + theirs;
  return {
    edits: editsBetween(text.toLowerCase(), meant.toLowerCase()),
    added: own.length - theirs.length,
    transposed: own.length === 2 && theirs === own[1] + own[0],
    doubling: changed.length === 1 && text[start - 1]?.toLowerCase() === changed,
    vowels: /^[aeiouy]+$/.test(changed),
    nearKey: own.length === 1 && theirs.length === 1 && neighbouringKeys(own).includes(theirs),
    before: start,
    after: text.length - start - own.length,
  };
}

/** Runs of letters and runs of digits, in lower case. */
export function tokensOf(text: string): string[] {
  return (
    text
      .slice(0, LONGEST_COMPARED)
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []
  );
}

/** The tokens of `text` that `other` lacks. */
export function tokensBeyond(text: string, other: string): string[] {
  const shared = tokensOf(other);
  return tokensOf(text).filter((token) => !shared.includes(token));
}

/** The same for texts that differ only in case, space or punctuation. Marks beside a digit, and signs at the end (`A-`, `C#`), carry meaning. */
export function looseKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?<!\d)\s+|\s+(?![\s\d])|(?<!\d)[-_.,'’](?=\s?\p{L})|(?<=\p{L})\.$/gu, '');
}
