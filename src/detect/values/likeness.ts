// How near two texts are, and what kind of slip would lead from one to the other.
import { distance } from 'fastest-levenshtein';

/**
 * - `number`: they differ in digits alone (`AB-1`, `AB-2`).
 * - `label`: they differ as labels do, in a very short word or by a whole word (`Type A`, `Type B`).
 * - `slip`: one other edit, or the same characters in another order.
 * - `garble`: several edits, in up to about a third of the text.
 */
export type Difference = 'number' | 'label' | 'slip' | 'garble';

/** Edit distance is quadratic, and a value longer than this is prose. */
export const LONGEST_COMPARED = 400;

export function editLimit(length: number): number {
  return length <= 4 ? 1 : Math.ceil(0.3 * length);
}

/** What is left of two texts without the start and the end that they share. */
function differingParts(a: string, b: string): [start: number, inA: string, inB: string] {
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

/** For texts that are within the edit limit of each other, or have the same characters. */
export function differenceOf(text: string, twin: string): Difference {
  const edits = editsBetween(text, twin);
  if (text.replace(/\d+/g, '9') === twin.replace(/\d+/g, '9')) return 'number';
  if (edits > editLimit(twin.length)) return 'slip';
  const words = text.split(/[^\p{L}\p{N}]+/u);
  const twinWords = twin.split(/[^\p{L}\p{N}]+/u);
  const own = words.filter((word) => !twinWords.includes(word));
  const theirs = twinWords.filter((word) => !words.includes(word));
  const changed = [...own, ...theirs];
  if (changed.length > 0 && changed.every((word) => word.length <= 2 || /^(\d+|[IVX]+)$/.test(word)))
    return 'label';
  if (edits === 1) return 'slip';
  // A whole word added or dropped makes another name, not a misspelling.
  return own.length === 0 || theirs.length === 0 ? 'label' : 'garble';
}

/** A bit for each pair of neighbouring characters. One edit sets or clears at most four. */
export function pairSignature(text: string): number {
  let bits = 0;
  let last = 0;
  for (let at = 0; at < text.length; at++) {
    const next = text.charCodeAt(at);
    bits |= 1 << (Math.imul(last * 131 + next, 0x9e3779b1) >>> 27);
    last = next;
  }
  return bits;
}

export function bitCount(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
