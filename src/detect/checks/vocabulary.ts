// A value that is no country, language, currency, state or month, in a column of them.
import { count } from '../../format-count';
import { bestOf, sumOf } from '../../math';
import { defineCheck } from '../check';
import { foldWord } from '../knowledge/lexicon';
import { nameKey, vocabularyOf } from '../knowledge/vocabularies';
import { editLimit, editsBetween, tokensOf } from '../measure/likeness';
import { quote } from '../wording';

const MOST_UNKNOWN = 300;
/** Where more values are unknown, the column has other things too, and only a near miss is a candidate. */
const FEW_UNKNOWN = 4;
const FEWEST_THINGS = 10;

export const vocabulary = defineCheck({
  name: 'vocabulary',
  scope: 'value',
  measurements: {
    knownShare: 1,
    strangers: -1,
    things: 0,
    /** To the nearest name, and whether the column has that name too. */
    edits: -1,
    nearestInColumn: 0,
    length: 0,
    tokens: 0,
    /** Of its least common word. */
    commonness: -1,
    /** Its rows, over those of a typical known value. */
    standing: -1,
  },
  *measure({ columns, lexicon }, column) {
    const { values, counts, present, filled } = columns[column];
    const known = vocabularyOf(columns[column]);
    if (!known || known.things.size < FEWEST_THINGS) return;
    const keys = values.map(nameKey);
    const isList = (text: string): boolean =>
      text.split(/[,;/]/).every((item) => known.things.has(nameKey(item.trim())));
    const strangers = present.filter((code) => !known.things.has(keys[code]) && !isList(values[code]));
    if (strangers.length > MOST_UNKNOWN) return;
    const knownRows = filled - sumOf(strangers, (code) => counts[code]);
    for (const code of strangers) {
      const key = keys[code];
      const nearest = bestOf(known.things.keys(), (name) => -editsBetween(key, name))!;
      const edits = editsBetween(key, nearest);
      const isNear = nearest.length > 3 && edits <= editLimit(nearest.length);
      if (!isNear && strangers.length > FEW_UNKNOWN) continue;
      const name = known.things.get(nearest)!;
      const inColumn =
        bestOf(
          present.filter((other) => known.things.get(keys[other]) === name),
          (other) => counts[other],
        ) ?? -1;
      const meant =
        values[inColumn] ?? (values[code] === values[code].toUpperCase() ? name.toUpperCase() : name);
      const tokens = tokensOf(values[code]);
      yield {
        at: code,
        kind: isNear ? 'typo' : 'unexpected',
        measured: {
          knownShare: knownRows / filled,
          strangers: strangers.length,
          things: known.things.size,
          edits,
          nearestInColumn: inColumn >= 0,
          length: key.length,
          tokens: tokens.length,
          commonness: Math.min(8, ...tokens.map((token) => lexicon.lookUp(foldWord(token)).commonness)),
          standing: (counts[code] * (present.length - strangers.length)) / knownRows,
        },
        reason: () =>
          `${count(knownRows)} of ${count(filled)} values name a known ${known.noun}; this one does not${isNear ? `, and seems to mean ${quote(meant)}` : ''}.`,
        fix: isNear ? { text: meant, basis: 'respelt' } : undefined,
      };
    }
  },
});
