// A rare value beside a much commoner one that it nearly equals.
import { spreadSample, sumOf } from '../../math';
import { defineCheck } from '../check';
import { holdsQuantities, rowsOfValue, type ColumnProfile } from '../context/column-profile';
import { columnsNear, type TableContext } from '../context/table-context';
import { foldWord } from '../knowledge/lexicon';
import { nameKey, vocabularyOf } from '../knowledge/vocabularies';
import { COHORT, measureValues, type Cohort } from '../measure/cohort';
import {
  differingParts,
  editLimit,
  editsBetween,
  looseKey,
  measureSlip,
  SLIP,
  tokensBeyond,
  tokensOf,
} from '../measure/likeness';
import { caselessKey } from '../measure/spellings';
import { createTwinSearch, type TwinSearch } from '../measure/twin-search';
import { compareCounts } from '../wording';

/** A twin is at least this many times as common as its misspelling. */
const LEAD = 2;
const CLEAR_LEAD = 4;
const CROWDED = 0.8;
const MOST_COMPARED_COLUMNS = 20;

export const twins = defineCheck({
  name: 'twins',
  scope: 'value',
  measurements: {
    ...SLIP,
    /** The cohort is the values that differ from their twins in the same characters. */
    ...COHORT,
    lead: 1,
    twinRows: 1,
    /** The twin's rows, over those of a typical recurring value. */
    twinStanding: 0,
    length: 0,
    /** They differ only in space or punctuation; only in digits; by whole tokens that one of them lacks. */
    sameLetters: 1,
    digitsOnly: 0,
    wholeTokens: 0,
    /** Of the tokens that differ: the longest, and how common a word it is on each side. */
    tokenLength: 0,
    commonness: -1,
    twinCommonness: 0,
    inVocabulary: -1,
    sameShape: 0,
    /** The share of the column's settled values that have a neighbour this near, and of its rare values. */
    crowding: -1,
    rareWithTwins: 0,
    /** How much likelier the rest of its row is among the twin's rows than among all, in nats. */
    likeTwinRows: 1,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    const { values, counts, present, shapeOfValue } = profile;
    if (holdsQuantities(profile) || profile.openness > 0.99) return;
    // Codes lie close together, so two slips may lead from any one to another.
    const search = createTwinSearch(
      profile,
      profile.role === 'identifier' ? (length) => Math.ceil(length / 12) : editLimit,
    );
    const crowdingAt = measureCrowding(profile, search);
    // Where nearly every right value has a neighbour, as among serial numbers, a like neighbour shows nothing.
    const isCrowded = crowdingAt(1) > CROWDED;
    const pairs = findPairs(profile, search).filter(
      ([code, twin]) =>
        !(
          isCrowded &&
          shapeOfValue[code] === shapeOfValue[twin] &&
          counts[twin] < 5 * CLEAR_LEAD * counts[code]
        ),
    );
    if (pairs.length === 0) return;
    const typicalRows = sumOf(search.anchors, (code) => counts[code]) / search.anchors.length;
    const rareWithTwins =
      sumOf(pairs, ([code]) => counts[code] <= 2) / (sumOf(present, (code) => counts[code] <= 2) + 1);
    const vocabulary = vocabularyOf(profile);
    const cohorts = cohortsOfSlips(context, column, pairs);
    const commonnessOf = (tokens: string[]): number =>
      Math.min(
        8,
        ...tokens
          .filter((token) => !/\d/.test(token))
          .map((word) => context.lexicon.lookUp(foldWord(word)).commonness),
      );
    for (const [code, twin] of pairs) {
      const [text, meant] = [values[code], values[twin]];
      const [own, theirs] = [tokensBeyond(text, meant), tokensBeyond(meant, text)];
      const slip = measureSlip(text, meant);
      yield {
        at: code,
        kind: 'typo',
        measured: Object.assign(slip, cohorts.get(code), {
          lead: counts[twin] / counts[code],
          twinRows: counts[twin],
          twinStanding: counts[twin] / typicalRows,
          length: meant.length,
          sameLetters: tokensOf(text).join('') === tokensOf(meant).join(''),
          digitsOnly: differInDigitsOnly(text, meant),
          wholeTokens: (own.length === 0) !== (theirs.length === 0),
          tokenLength: Math.max(0, ...[...own, ...theirs].map((token) => token.length)),
          commonness: commonnessOf(own),
          twinCommonness: commonnessOf(theirs),
          inVocabulary: vocabulary?.things.has(nameKey(text)) ?? false,
          sameShape: shapeOfValue[code] === shapeOfValue[twin],
          crowding: crowdingAt(Number(slip.edits)),
          rareWithTwins,
          likeTwinRows: likenessOfRows(context, column, code, twin),
        }),
        reason: () => compareCounts(meant, counts[twin], counts[code]),
        fix: { text: meant, basis: 'respelt' },
      };
    }
  },
});

function differInDigitsOnly(a: string, b: string): boolean {
  return a.replace(/\d+/g, '9') === b.replace(/\d+/g, '9');
}

/** Texts that differ only in case or stray space are plain faults, and are left to their own checks. */
function findPairs(
  { values, counts, present }: ColumnProfile,
  search: TwinSearch,
): [code: number, twin: number][] {
  const byLooseKey = new Map(search.anchors.toReversed().map((code) => [looseKey(values[code]), code]));
  const pairs: [number, number][] = [];
  for (const code of byLooseKey.size > 0 ? present : []) {
    const fewest = LEAD * counts[code];
    const loose = values[code].length < 100 ? byLooseKey.get(looseKey(values[code])) : undefined;
    const twin = loose !== undefined && counts[loose] >= fewest ? loose : search.twinOf(code, fewest);
    if (twin < 0 || caselessKey(values[code]) === caselessKey(values[twin])) continue;
    const edits = twin === loose ? 0 : editsBetween(values[code], values[twin]);
    if (edits > 1 && differInDigitsOnly(values[code], values[twin])) continue;
    // A lead this slight counts only where a slip or two explain the difference.
    if (counts[twin] >= CLEAR_LEAD * counts[code] || edits <= 2) pairs.push([code, twin]);
  }
  return pairs;
}

/** By the rare value's code. */
function cohortsOfSlips(
  context: TableContext,
  column: number,
  pairs: [number, number][],
): Map<number, Cohort['measured']> {
  const { values } = context.columns[column];
  const codesOfSlip = new Map<string, number[]>();
  for (const [code, twin] of pairs) {
    const slip = differingParts(values[code], values[twin]).join('\n');
    if (!codesOfSlip.get(slip)?.push(code)) codesOfSlip.set(slip, [code]);
  }
  return new Map(
    [...codesOfSlip.values()].flatMap((codes) => {
      const cohort = measureValues(context, column, codes);
      return codes.map((code) => [code, cohort] as const);
    }),
  );
}

/** Right values have near neighbours too, more so among codes than among words. The common values show how often. */
function measureCrowding(
  { values, counts }: ColumnProfile,
  { anchors, twinOf }: TwinSearch,
): (edits: number) => number {
  const settled = anchors.slice(0, 80).filter((code) => twinOf(code, 10 * counts[code]) < 0);
  const distances = settled.map((code) => {
    const neighbour = twinOf(code, Math.max(2, counts[code] / 3));
    return neighbour < 0 ? Infinity : editsBetween(values[code], values[neighbour]);
  });
  return (edits) => (sumOf(distances, (distance) => distance <= edits) + 0.2) / (settled.length + 2);
}

/** A misspelt value sits in a row like its twin's; another thing with a like name does not. */
function likenessOfRows(
  { columns, rowCount }: TableContext,
  column: number,
  code: number,
  twin: number,
): number {
  const [row] = rowsOfValue(columns[column], code);
  const twinRows = spreadSample(rowsOfValue(columns[column], twin), 20);
  return sumOf(columnsNear(columns, column, MOST_COMPARED_COLUMNS), (other) => {
    const { codes, counts } = other;
    if (other === columns[column]) return 0;
    let agreeing = 0;
    for (const each of twinRows) if (codes[each] === codes[row]) agreeing++;
    // Only a column that the twin settles can speak against it.
    if (agreeing === 0 && twinRows.some((each) => codes[each] !== codes[twinRows[0]])) return 0;
    const chance = counts[codes[row]] / rowCount;
    return Math.log((agreeing + chance) / (twinRows.length + 1) / chance);
  });
}
