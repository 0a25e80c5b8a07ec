// English words and names, with how common each is. The file is a ready-made hash table, so loading it costs nothing.
//
// Layout: LETTER_TRIPLES bytes of surprise, one for each run of three letters, and then SLOTS little-endian 32-bit
// slots, probed linearly. A slot holds 28 bits of a second hash, a bit for "only a name", and 3 bits of commonness.
import { mixBits } from '../../random';

export interface WordEntry {
  /** From 1, for a word that only the largest dictionaries have, to 7. 0 is an unknown word. */
  commonness: number;
  /** Whether no ordinary dictionary has it as a common word: it is a name, an abbreviation or obscure. */
  isName: boolean;
}

export interface Correction extends WordEntry {
  word: string;
}

/** Words are in lower case, without accents. */
export interface Lexicon {
  lookUp(word: string): WordEntry;
  /** The familiar words that are one slip away, commonest first. */
  corrections(word: string, slips?: 'any slip' | 'swapped letters'): Correction[];
  /** How unlike English the word's least likely run of three letters is, in nats. */
  oddness(word: string): number;
}

/** From this commonness up, an ordinary dictionary has the word. */
export const FAMILIAR = 3;

const SLOTS = 900_000;
const LETTER_TRIPLES = 2 ** 15;
const STEPS_A_NAT = 16;
const LONGEST_WORD = 30;
const [FIRST_LETTER, LAST_LETTER] = ['a'.charCodeAt(0), 'z'.charCodeAt(0)];
const NO_LETTER = 0;

/** Lower case, without accents. */
export function foldWord(word: string): string {
  const lower = word.toLowerCase();
  return /^[a-z]*$/.test(lower) ? lower : lower.normalize('NFD').replace(/\p{M}/gu, '');
}

/** The slot of the word `text` would be with `from` up to `to` replaced by one letter or none, and its mark there. */
const found = { slot: 0, mark: 0 };

function findSlot(
  slots: Uint32Array,
  text: string,
  from: number = 0,
  to: number = 0,
  letter: number = NO_LETTER,
): void {
  let first = 0x811c9dc5;
  let second = 0;
  for (let at = 0; at <= text.length; at++) {
    if (at === from) {
      if (letter !== NO_LETTER) {
        first = Math.imul(first ^ letter, 0x01000193);
        second = Math.imul(second + letter, 0x9e3779b1);
      }
      at = to;
    }
    if (at === text.length) break;
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second + text.charCodeAt(at), 0x9e3779b1);
  }
  const mark = mixBits(second) >>> 4;
  let slot = (mixBits(first) >>> 2) % SLOTS;
  while (slots[slot] !== 0 && slots[slot] >>> 4 !== mark) slot = (slot + 1) % SLOTS;
  found.slot = slot;
  found.mark = mark;
}

/** Each run of three letters, as 5 bits a letter. The word's ends count as a letter of their own. */
function triplesOf(word: string): number[] {
  let triple = 0;
  return Array.from({ length: word.length + 1 }, (_, at) => {
    triple = ((triple << 5) | ((word.charCodeAt(at) || 0) & 31)) % LETTER_TRIPLES;
    return triple;
  });
}

export function readLexicon(file: Uint8Array): Lexicon {
  if (file.length !== LETTER_TRIPLES + 4 * SLOTS) throw new Error('The word list is damaged.');
  const slots = new Uint32Array(new Uint8Array(file.subarray(LETTER_TRIPLES)).buffer);
  const entryAt = (slot: number): WordEntry => ({
    commonness: slots[slot] & 7,
    isName: (slots[slot] & 8) > 0,
  });
  const lookUp = (word: string): WordEntry => {
    findSlot(slots, word);
    return entryAt(found.slot);
  };
  const corrections: Lexicon['corrections'] = (word, slips = 'any slip') => {
    const near = new Set<string>();
    const tryEdit = (from: number, to: number, letter: number): void => {
      findSlot(slots, word, from, to, letter);
      if ((slots[found.slot] & 7) < FAMILIAR) return;
      near.add(
        word.slice(0, from) + (letter === NO_LETTER ? '' : String.fromCharCode(letter)) + word.slice(to),
      );
    };
    for (let at = 0; at <= word.length && word.length <= LONGEST_WORD; at++) {
      const swapped =
        at + 1 < word.length ? word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2) : '';
      if (lookUp(swapped).commonness >= FAMILIAR) near.add(swapped);
      if (slips === 'swapped letters') continue;
      for (let letter = FIRST_LETTER; letter <= LAST_LETTER; letter++) {
        tryEdit(at, at, letter);
        if (at < word.length) tryEdit(at, at + 1, letter);
      }
      if (at < word.length) tryEdit(at, at + 1, NO_LETTER);
    }
    return Array.from(near, (other) => ({ word: other, ...lookUp(other) }))
      .filter((other) => other.word !== word)
      .sort((a, b) => b.commonness - a.commonness);
  };
  const oddness = (word: string): number =>
    Math.max(...triplesOf(word.slice(0, LONGEST_WORD)).map((triple) => file[triple])) / STEPS_A_NAT;
  return { lookUp, corrections, oddness };
}

export function writeLexicon(words: Map<string, WordEntry>): Uint8Array {
  if (words.size > 0.85 * SLOTS) throw new Error('The word list has outgrown its table.');
  const file = new Uint8Array(LETTER_TRIPLES + 4 * SLOTS);
  const slots = new Uint32Array(file.buffer, LETTER_TRIPLES);
  const triples = new Float64Array(LETTER_TRIPLES);
  const pairs = new Float64Array(LETTER_TRIPLES >> 5);
  for (const [word, { commonness, isName }] of words) {
    findSlot(slots, word);
    slots[found.slot] = (found.mark << 4) | (isName ? 8 : 0) | commonness;
    for (const triple of triplesOf(word)) {
      triples[triple]++;
      pairs[triple >> 5]++;
    }
  }
  triples.forEach((seen, triple) => {
    file[triple] = Math.round(-STEPS_A_NAT * Math.log((seen + 0.1) / (pairs[triple >> 5] + 100)));
  });
  return file;
}
