// A character that the rest of a column does without: an accent in a slug, a digit in a word, a stray symbol.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { defineCheck } from '../check';
import { holdsQuantities, shareOf, type ColumnProfile } from '../context/column-profile';
import { foldWord } from '../knowledge/lexicon';
import { COHORT, measureValues } from '../measure/cohort';
import { LONGEST_COMPARED } from '../measure/likeness';
import { quote } from '../wording';

/** Letters of one sort count as one character, since any of them may turn up in a name. */
const SORTS = [
  { name: 'a digit', pattern: /\d/ },
  { name: 'a space', pattern: /\s/ },
  { name: 'a letter', pattern: /[A-Za-z]/ },
  { name: 'an accented letter', pattern: /[\p{Script=Latin}\p{M}]/u },
  { name: 'a letter of another alphabet', pattern: /\p{L}/u },
];
const PUNCTUATION = /[.,'’"()&/:;!?-]/;
/** A character is rare if at most this share of the rows have it. */
const RARE = 0.06;

const symbols: number[] = [];

/** A character's sort, or else its own code past those of the sorts. */
function symbolOf(character: number): number {
  if (symbols[character] === undefined) {
    const sort = SORTS.findIndex(({ pattern }) => pattern.test(String.fromCharCode(character)));
    symbols[character] = sort >= 0 ? sort : SORTS.length + character;
  }
  return symbols[character];
}

export const characters = defineCheck({
  name: 'characters',
  scope: 'value',
  measurements: {
    ...COHORT,
    /** Its place in `SORTS`; then punctuation; then any other symbol. */
    sort: 0,
    holders: 0,
    /** How many characters or sorts the column uses freely, and how many rarely. */
    commonSymbols: -1,
    rareSymbols: 0,
    /** The share of the rows with any rare one, and how many rare ones this value has. */
    rareShare: 0,
    ownRare: 0,
    length: 0,
    /** It stands between two letters, or at an end of the text. */
    inWord: 0,
    atEnd: 0,
    /** Without it, the text is a value of the column, or the word is in the dictionary. */
    restIsKnown: 1,
    restIsWord: 1,
    /** The word is in the dictionary as it stands, accents aside. */
    isWord: 0,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, counts, filled } = profile;
    if (holdsQuantities(profile)) return;
    const holders = holdersOfSymbols(profile);
    const rare = [...holders].filter(
      ([, codes]) => sumOf(codes, (code) => counts[code]) <= Math.max(1, RARE * filled),
    );
    if (rare.length === 0) return;
    const rareIn = new Map<number, number>();
    for (const [, codes] of rare) for (const code of codes) rareIn.set(code, (rareIn.get(code) ?? 0) + 1);
    const rareShare = sumOf(rareIn.keys(), (code) => counts[code]) / filled;
    const isWorded = shareOf(profile, (text) => /\p{L} \p{L}/u.test(text)) > 0.05;
    const known = new Set(profile.openness < 0.9 ? values : []);
    const isWord = (word: string): boolean =>
      word.length > 3 && context.lexicon.lookUp(foldWord(word)).commonness > 1;
    for (const [symbol, codes] of rare) {
      const cohort = measureValues(context, column, codes);
      const without = filled - sumOf(codes, (code) => counts[code]);
      for (const code of codes) {
        const text = values[code];
        let at = 0;
        while (symbolOf(text.charCodeAt(at)) !== symbol) at++;
        const [before, after] = [text.slice(0, at), text.slice(at + 1)];
        const [head, tail] = [/\p{L}*$/u.exec(before.slice(-30))![0], /^\p{L}*/u.exec(after)![0]];
        // Stray marks at the end of a text may be several.
        const rest = /^[^\p{L}\p{N}]{1,3}$/u.test(text.slice(at))
          ? before.replace(/[^\p{L}\p{N}.)]{0,3}$/u, '')
          : before + after;
        const restIsKnown = known.has(rest);
        const restIsWord = head !== '' && tail !== '' && isWord(head + tail);
        // Names and remarks have punctuation of every sort.
        if (
          isWorded &&
          PUNCTUATION.test(text[at]) &&
          before !== '' &&
          after !== '' &&
          !restIsKnown &&
          !restIsWord
        )
          continue;
        yield {
          at: code,
          kind: 'format',
          measured: {
            ...cohort,
            sort: symbol < SORTS.length ? symbol : SORTS.length + Number(!PUNCTUATION.test(text[at])),
            holders: codes.length,
            commonSymbols: holders.size - rare.length,
            rareSymbols: rare.length,
            rareShare,
            ownRare: rareIn.get(code)!,
            length: text.length,
            inWord: head !== '' && tail !== '',
            atEnd: before === '' || after === '',
            restIsKnown,
            restIsWord,
            isWord: isWord(head + text[at] + tail),
          },
          reason: () =>
            `This value holds ${SORTS[symbol]?.name ?? quote(String.fromCodePoint(text.codePointAt(at)!).toWellFormed())}, which ${count(without)} of ${count(filled)} values do without.`,
          fix: restIsKnown || restIsWord ? { text: rest, basis: 'respelt' } : undefined,
        };
      }
    }
  },
});

/** The codes of the values that hold each symbol. The list of one that is plainly common is cut short. */
function holdersOfSymbols({ present, values, filled }: ColumnProfile): Map<number, number[]> {
  const holders = new Map<number, number[]>();
  for (const code of present) {
    const text = values[code];
    for (let at = 0, last = -1; at < Math.min(text.length, LONGEST_COMPARED); at++) {
      const symbol = symbolOf(text.charCodeAt(at));
      if (symbol === last) continue;
      last = symbol;
      const codes = holders.get(symbol);
      if (!codes) holders.set(symbol, [code]);
      else if (codes.length <= RARE * filled + 1 && codes[codes.length - 1] !== code) codes.push(code);
    }
  }
  return holders;
}
