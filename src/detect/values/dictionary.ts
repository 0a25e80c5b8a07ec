// Misspelt words in values that have no commoner twin: a word that the embeddings' vocabulary lacks, one slip away
// from one that it has.
import { addClaim, clamp, type Claims } from '../claim';
import type { Profile } from '../profile';
import { quote } from '../wording';

import { hasWords, holdersOfWords, replaceWord } from './words';

/** The vocabulary, in lower case. */
export type Lexicon = ReadonlyMap<string, unknown>;

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Shorter words are one slip from something, whatever they are. */
const SHORTEST = 6;
/** Each unknown word costs some hundreds of look-ups. */
const MOST_UNKNOWN = 1500;
const ENDINGS = /(s|es|ed|d|ing|ly|er|ers|al)$/;

function neighboursOf(word: string, lexicon: Lexicon): string[] {
  const found = new Set<string>();
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    const tries = [head + tail.slice(1), head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)];
    for (const letter of LETTERS) tries.push(head + letter + tail, head + letter + tail.slice(1));
    for (const other of tries) if (lexicon.has(other)) found.add(other);
  }
  return [...found];
}

function inCaseOf(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return /^\p{Lu}/u.test(model) ? word[0].toUpperCase() + word.slice(1) : word;
}

/**
 * Names and foreign words are unknown too, and some lie beside a known word by chance. The unknown words that lie
 * beside none tell how many.
 */
export function checkDictionary(profile: Profile, lexicon: Lexicon): Claims {
  const claims: Claims = new Map();
  if (!hasWords(profile)) return claims;
  const holders = holdersOfWords(profile);
  const isKnown = (word: string): boolean =>
    lexicon.has(word) || lexicon.has(word.replace(ENDINGS, '')) || lexicon.has(word.replace(ENDINGS, 'e'));
  const long = [...holders.keys()].filter((word) => word.length >= SHORTEST && /^[A-Za-z]+$/.test(word));
  const unknown = long.filter((word) => !isKnown(word.toLowerCase()));
  if (unknown.length > Math.min(MOST_UNKNOWN, 0.6 * long.length + 20)) return claims;
  const slips = unknown
    .map((word) => ({
      word,
      fixes: neighboursOf(word.toLowerCase(), lexicon).map((fix) => inCaseOf(word, fix)),
    }))
    .filter(({ fixes }) => fixes.length > 0);
  const byChance = 0.6 * (unknown.length - slips.length) + 0.02 * long.length + 1;
  const excess = clamp(Math.log(Math.max(0.1, slips.length / byChance - 1)), -2.5, 1.5);
  for (const { word, fixes } of slips) {
    const attested = fixes.filter((fix) => holders.has(fix));
    const [fix] = attested.length > 0 ? attested : fixes;
    const rows = holders.get(word)!.reduce((sum, code) => sum + profile.counts[code], 0);
    const odds =
      excess + (attested.length > 0 ? 1.2 : -1) - Math.log(rows) * (attested.length > 0 ? 0.7 : 1.5);
    const reason = `${quote(word)} is not a known word, and is one slip away from ${quote(fix)}.`;
    for (const code of holders.get(word)!) {
      const suggestion =
        (attested.length || fixes.length) === 1 ? replaceWord(profile.values[code], word, fix) : undefined;
      addClaim(claims, code, { odds, kind: 'typo', reason, suggestion });
    }
  }
  return claims;
}
