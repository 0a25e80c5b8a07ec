// Misspellings and variants: a rare value beside a much commoner one that it nearly equals.
import { counted } from '../../counting';
import { mixBits } from '../../random';
import { addClaim, clamp, type Claims } from '../claim';
import type { Profile, Tally } from '../profile';
import { quote } from '../wording';
import { tidySpace } from './damage';
import {
  bitCount,
  differenceOf,
  editLimit,
  editsBetween,
  LONGEST_COMPARED,
  pairSignature,
  type Difference,
} from './likeness';

/** Pairs of values screened in one column. Where there would be more, only the commonest values serve as twins. */
const PAIR_BUDGET = 3e6;
/** A twin is at least this many times as common as its misspelling. */
const LEAD = 3;
/** How often a right value has a neighbour of each sort, before the column says otherwise. */
const USUAL_CROWDING: Record<Difference, number> = { number: 0.6, label: 0.4, slip: 0.02, garble: 0.1 };
/** The log odds that a twin of each sort can give by itself. */
const SUREST: Record<Difference, number> = { number: -1, label: 1.5, slip: 4, garble: 4 };

const LONGEST_ANAGRAM = 30;

interface Twin {
  code: number;
  difference: Difference;
}

export function checkTwins(profile: Profile): Claims {
  if (profile.role === 'number' || profile.role === 'date' || profile.openness > 0.98) return new Map();
  const claims = checkMisspellings(profile);
  checkVariants(profile, claims);
  return claims;
}

/** Values that are the same but for case, space or punctuation. */
function checkVariants({ present, values, counts }: Profile, claims: Claims): void {
  // Marks beside a digit, and signs at the end (`A-`, `C#`), carry meaning.
  const keyOf = (text: string): string =>
    text.toLowerCase().replace(/\s+|(?<!\d)[-_.,'’](?=\s*\p{L})|\.$/gu, '');
  const leaders = new Map<string, number>();
  for (const code of present) {
    if (counts[code] < 2) continue;
    const key = keyOf(values[code]);
    const leader = leaders.get(key);
    if (leader === undefined || counts[code] > counts[leader]) leaders.set(key, code);
  }
  for (const code of present) {
    const text = values[code];
    const leader = leaders.get(keyOf(text));
    if (leader === undefined || counts[leader] <= counts[code]) continue;
    const suggestion = values[leader];
    const sameLetters = text.toLowerCase() === suggestion.toLowerCase();
    const kind = sameLetters ? 'case' : tidySpace(text) === suggestion ? 'spacing' : 'typo';
    const reason = `${quote(suggestion)} is in ${counted(counts[leader], 'row')}, and this spelling in ${counted(counts[code], 'row')}.`;
    const odds = Math.min(4, 1.3 * Math.log(counts[leader] / counts[code]) - (kind === 'spacing' ? 0 : 1.8));
    claims.set(code, { odds: Math.max(odds, claims.get(code)?.odds ?? odds), kind, reason, suggestion });
  }
}

/** The same for any order of the same characters, and far quicker than sorting them. */
function letterSum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum += mixBits(text.charCodeAt(at)) >>> 12;
  return sum;
}

function createTwinSearch(
  { values, counts }: Tally,
  anchors: Uint32Array,
): (code: number, atLeast: number) => Twin | undefined {
  const signatures = Int32Array.from(anchors, (code) => pairSignature(values[code]));
  const lengths = anchors.map((code) => values[code].length);
  const limits = lengths.map(editLimit);
  const lettersOf = (text: string): string => [...text].sort().join('');
  // A list's items in another order are no misspelling.
  const anagrams = new Map(
    Array.from(anchors.filter((code) => !/[,;/|]/.test(values[code])).reverse(), (code) => [
      lettersOf(values[code]),
      code,
    ]),
  );
  const anagramSums = new Set(Array.from(anagrams.keys(), letterSum));
  return (code, atLeast) => {
    const text = values[code];
    const signature = pairSignature(text);
    const half = bitCount(signature) / 2;
    let best = -1;
    let fewest = Infinity;
    for (let at = 0; at < anchors.length && fewest > 1 && counts[anchors[at]] >= atLeast; at++) {
      if (Math.abs(lengths[at] - text.length) > limits[at] || anchors[at] === code) continue;
      if (bitCount(signature & ~signatures[at]) > Math.max(3, half * 0.9)) continue;
      const edits = editsBetween(text, values[anchors[at]]);
      if (edits <= limits[at] && edits < fewest) [best, fewest] = [anchors[at], edits];
    }
    if (best < 0 && text.length >= 3 && text.length <= LONGEST_ANAGRAM && anagramSums.has(letterSum(text))) {
      const anagram = anagrams.get(lettersOf(text)) ?? code;
      if (anagram !== code && counts[anagram] >= atLeast) best = anagram;
    }
    return best < 0 ? undefined : { code: best, difference: differenceOf(text, values[best]) };
  };
}

/**
 * Right values have near neighbours too, more so among codes than among words. The column's common values show how
 * often, and the rare values that have a twin beyond that rate are misspellings.
 */
export function checkMisspellings(tally: Tally): Claims {
  const claims: Claims = new Map();
  const { values, counts } = tally;
  const comparable = tally.present.filter((code) => values[code].length <= LONGEST_COMPARED);
  const anchors = comparable
    .filter((code) => counts[code] >= LEAD && !values[code].endsWith('*'))
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, Math.max(10, PAIR_BUDGET / comparable.length));
  if (anchors.length === 0) return claims;
  const findTwin = createTwinSearch(tally, anchors);
  const twins = new Map<number, Twin>();
  // Values are compared with others that are about as rare: seen once, 2 to 3 times, 4 to 15 times, and so on.
  const bandOf = (code: number): number =>
    Math.ceil(Math.log2(counts[code] + 1) / 2 + Number(counts[code] > 1)) - 1;
  const bands = Array.from({ length: 18 }, () => ({ number: 0, label: 0, slip: 0, garble: 0, none: 0 }));
  for (const code of comparable) {
    const twin = findTwin(code, LEAD * counts[code]);
    if (twin) twins.set(code, twin);
    bands[bandOf(code)][twin?.difference ?? 'none']++;
  }
  // Of the rest, a value that is itself a far rarer copy of another says nothing about right values.
  const settled = anchors
    .filter((code) => counts[twins.get(code)?.code ?? code] < 10 * counts[code])
    .slice(0, 300);
  const crowded = { number: 0, label: 0, slip: 0, garble: 0, none: 0 };
  for (const code of settled)
    crowded[findTwin(code, Math.max(LEAD, counts[code] / LEAD))?.difference ?? 'none']++;
  const typicalCount = anchors.reduce((sum, code) => sum + counts[code], 0) / anchors.length;
  const alone = (crowded.none + 1) / (settled.length + 1);
  for (const [code, { code: twin, difference }] of twins) {
    const band = bands[bandOf(code)];
    // The more values there are to be near, the more chance plays a part.
    const crowding =
      (crowded[difference] + 5 * USUAL_CROWDING[difference]) / (settled.length + 5) +
      Math.min(0.04, anchors.length / 5000);
    const byChance = (crowding * (band.none + 1 + Math.sqrt(settled.length) / 2)) / alone;
    const beyondChance = Math.max(band[difference] - 1.5 * byChance, 0.1 * byChance, 0.5);
    const lead = counts[twin] / counts[code];
    const odds =
      Math.min(SUREST[difference], Math.log(beyondChance / byChance)) +
      0.5 * clamp(Math.log(counts[twin] / typicalCount), -2, 1) +
      (counts[code] > 2 ? 2 : 1.2) * clamp(Math.log(lead / 15), -3, 0.3) -
      (difference === 'slip' ? 0.4 : 1) * Math.log(counts[code]) -
      (difference === 'slip' ? 0 : 1);
    const reason = `${quote(values[twin])} is in ${counted(counts[twin], 'row')}, and this near-twin in ${counted(counts[code], 'row')}.`;
    addClaim(claims, code, {
      odds,
      kind: 'typo',
      reason,
      suggestion: (difference === 'label' || difference === 'number') && odds < 1 ? undefined : values[twin],
    });
  }
  return claims;
}
