// Checks the words inside values, for columns whose values vary but whose words recur: `44 patients`, `12 High Street`.
import { addClaim, type Claims } from '../claim';
import { shareOf, type Profile, type Tally } from '../profile';
import { quote } from '../wording';
import { LONGEST_COMPARED } from './likeness';
import { excessOfUnseen } from './novelty';
import { checkMisspellings } from './twins';

const WORD = /\p{L}{3,}/gu;
/** Past this many distinct values a column's words cost more than they tell. */
const MOST_VALUES = 100_000;

function hasWords({ role, present }: Profile): boolean {
  return (role === 'text' || role === 'category') && present.length <= MOST_VALUES;
}

/** For each word, the codes of the values that hold it. */
function holdersOfWords({ present, values }: Profile): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  for (const code of present) {
    for (const word of new Set(values[code].slice(0, LONGEST_COMPARED).match(WORD)))
      if (!holders.get(word)?.push(code)) holders.set(word, [code]);
  }
  return holders;
}

function replaceWord(text: string, word: string, right: string): string {
  return text.replace(WORD, (found) => (found === word ? right : found));
}

export function checkWords(profile: Profile): Claims {
  const claims: Claims = new Map();
  const { values, counts } = profile;
  const isPhrase = (text: string): boolean =>
    text.length <= 60 && /\p{L}{3}/u.test(text) && /\P{L}/u.test(text);
  if (!hasWords(profile) || shareOf(profile, isPhrase) < 0.6) return claims;
  const holders = holdersOfWords(profile);
  const lists = [...holders.values()];
  const total = (perValue: Uint32Array): Uint32Array =>
    Uint32Array.from(lists, (codes) => codes.reduce((sum, code) => sum + perValue[code], 0));
  const words: Tally = {
    values: [...holders.keys()],
    counts: total(counts),
    present: Uint32Array.from(lists.keys()),
  };
  // In an open vocabulary, a rare word beside a common one is as a rule just another word.
  const openness =
    words.counts.filter((rows) => rows === 1).length / words.counts.reduce((sum, rows) => sum + rows, 0);
  for (const [word, claim] of checkMisspellings(words)) {
    const { suggestion: right } = claim;
    if (right === undefined || right.toLowerCase() === words.values[word].toLowerCase()) continue;
    for (const code of lists[word]) {
      const suggestion = replaceWord(values[code], words.values[word], right);
      addClaim(claims, code, { ...claim, odds: claim.odds - 1.2 - 10 * openness, suggestion });
    }
  }
  if (profile.trusted) {
    const known = total(profile.trusted);
    const odds =
      excessOfUnseen(Array.from(known, (rows, word) => ({ known: rows, rows: words.counts[word] }))) - 1.5;
    for (const word of words.present.filter((at) => known[at] === 0)) {
      const reason = `No trusted row has the word ${quote(words.values[word])} in this column.`;
      for (const code of lists[word])
        addClaim(claims, code, { odds: Math.min(1, odds), kind: 'unexpected', reason });
    }
  }
  return claims;
}
