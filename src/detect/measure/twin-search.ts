// Finds, for a rare text, the commoner one that it nearly equals.
import { mixBits } from '../../random';
import type { ValueCounts } from '../../table/meaning/column-type';
import { editLimit, editsBetween, LONGEST_COMPARED } from './likeness';

export interface TwinSearch {
  /** The texts that can serve as twins, commonest first. */
  anchors: number[];
  /** The nearest anchor that is in at least `fewest` cells, or -1. */
  twinOf(code: number, fewest: number): number;
}

/** Pairs of texts screened in one search. Where there would be more, only the commonest serve as twins. */
const PAIR_BUDGET = 2e6;
const LONGEST_ANAGRAM = 30;
const LETTERS = 32;

/** A bit for each pair of neighbouring characters. One edit sets or clears at most four. */
function pairSignature(text: string): number {
  let bits = 0;
  let last = 0;
  for (let at = 0; at < text.length; at++) {
    const next = text.charCodeAt(at);
    bits |= 1 << (Math.imul(last * 131 + next, 0x9e3779b1) >>> 27);
    last = next;
  }
  return bits;
}

function bitCount(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How often each letter occurs. A long text sets nearly every bit of its signature, but these still tell it apart. */
function countLetters(text: string, counts: Uint8Array, start: number): void {
  counts.fill(0, start, start + LETTERS);
  for (let at = 0; at < text.length; at++) counts[start + (text.charCodeAt(at) % LETTERS)]++;
}

/** The same for any order of the same characters, and far quicker than sorting them. */
function letterSum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum += mixBits(text.charCodeAt(at));
  return sum;
}

/** The length of the start that all of the texts share. It says nothing of how alike two of them are. */
function sharedStart(texts: string[]): number {
  let length = 0;
  while (
    texts.length > 5 &&
    length < texts[0].length &&
    texts.every((text) => text[length] === texts[0][length])
  )
    length++;
  return length;
}

/** `limitFor` gives the most edits that a twin of some length may be away. */
export function createTwinSearch(
  { values, counts }: ValueCounts,
  limitFor: (length: number) => number = editLimit,
): TwinSearch {
  const anchors: number[] = [];
  for (let code = 0; code < values.length; code++)
    if (counts[code] > 1 && values[code].length <= LONGEST_COMPARED && values[code].trim())
      anchors.push(code);
  anchors.sort((a, b) => counts[b] - counts[a]).splice(Math.max(10, PAIR_BUDGET / values.length));
  const texts = anchors.map((code) => values[code]);
  const signatures = Int32Array.from(texts, pairSignature);
  const lengths = Int32Array.from(texts, (text) => text.length);
  const anchorCounts = Int32Array.from(anchors, (code) => counts[code]);
  const start = sharedStart(texts);
  const limits = lengths.map((length) => limitFor(length - start));
  // The text that is being looked up has its letters after those of the anchors.
  const own = LETTERS * texts.length;
  const letters = new Uint8Array(own + LETTERS);
  texts.forEach((text, at) => countLetters(text, letters, LETTERS * at));
  const lettersApart = (at: number): number => {
    let apart = 0;
    for (let letter = 0; letter < LETTERS; letter++)
      apart += Math.abs(letters[own + letter] - letters[LETTERS * at + letter]);
    return apart;
  };
  // A list's items in another order are no misspelling.
  const anagrams = new Map(
    anchors
      .filter((code) => !/[,;/|]/.test(values[code]))
      .map((code) => [letterSum(values[code]), code] as const)
      .reverse(),
  );
  const twinOf = (code: number, fewest: number): number => {
    const text = values[code];
    if (text.length > LONGEST_COMPARED || !(anchorCounts[0] >= fewest)) return -1;
    const signature = pairSignature(text);
    countLetters(text, letters, own);
    const mostNewPairs = Math.max(3, 0.45 * bitCount(signature));
    let [best, fewestEdits] = [-1, Infinity];
    for (let at = 0; at < anchors.length && fewestEdits > 1 && anchorCounts[at] >= fewest; at++) {
      if (Math.abs(lengths[at] - text.length) > limits[at] || anchors[at] === code) continue;
      if (bitCount(signature & ~signatures[at]) > Math.min(mostNewPairs, 2 * limits[at] + 1)) continue;
      if (lettersApart(at) > 2 * Math.min(limits[at], fewestEdits - 1)) continue;
      const edits = editsBetween(text, texts[at]);
      if (edits <= limits[at] && edits < fewestEdits) [best, fewestEdits] = [anchors[at], edits];
    }
    if (best >= 0 || text.length < 3 || text.length > LONGEST_ANAGRAM) return best;
    const anagram = anagrams.get(letterSum(text)) ?? code;
    return anagram !== code && counts[anagram] >= fewest ? anagram : -1;
  };
  return { anchors, twinOf };
}
