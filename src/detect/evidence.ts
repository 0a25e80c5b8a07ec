// Gathers the evidence in three stages: each column by itself, each cell against its row, and the network's view.
import type { ColumnScores, HiddenCells } from '../model/outputs';
import { distinctRows } from '../table/distinct-rows';
import { addClaim, FAINT, SURE, type Claims } from './claim';
import { blendRates } from './dirt';
import { assignBlame, excuseSubgroups, extendToFavourites } from './rows/blame';
import { checkBlanks, checkSpills } from './rows/blanks';
import { checkConflicts } from './rows/conflicts';
import { checkDefaults } from './rows/defaults';
import type { Witnesses } from './rows/groups';
import { findKeys, type Key } from './rows/keys';
import { checkNetwork } from './rows/network';
import { checkDateOrder } from './rows/order';
import { checkPresence } from './rows/presence';
import { checkRelations } from './rows/relations';
import { checkSequence } from './rows/sequence';
import { weighSources } from './rows/sources';
import { checkSwaps } from './rows/swaps';
import { emptyVotes, takeVotes, type Votes } from './rows/votes';
import type { Steps, Subject } from './subject';
import { checkDamage } from './values/damage';
import { checkDictionary, type Lexicon } from './values/dictionary';
import { checkFormats } from './values/formats';
import { checkMagnitudes } from './values/magnitudes';
import { checkNovelty } from './values/novelty';
import { checkMisplaced, checkRarity } from './values/strangers';
import { checkTwins } from './values/twins';
import { checkWords } from './values/words';

export const VALUE_CHECKS = [
  'damage',
  'spelling',
  'words',
  'dictionary',
  'format',
  'magnitude',
  'misplaced',
  'rarity',
  'novelty',
] as const;
export const ROW_CHECKS = ['votes', 'blank', 'relation', 'sequence', 'conflict', 'network'] as const;

/** All that is known against one column. */
export interface Case {
  onValues: Record<(typeof VALUE_CHECKS)[number], Claims>;
  /** Made for the first of equal rows. */
  onRows: Record<(typeof ROW_CHECKS)[number], Claims>;
  keys: Key[];
  votes: Votes;
}

function strongestOdds({ onValues }: Case, code: number): number {
  let odds = FAINT;
  for (const check of VALUE_CHECKS) odds = Math.max(odds, onValues[check].get(code)?.odds ?? FAINT);
  return odds;
}

export function* checkValues(subject: Subject): Steps<Case[]> {
  const cases: Case[] = [];
  const none = (): Claims => new Map();
  for (const profile of subject.columns) {
    const run = (check: () => Claims): Claims => (profile.role === 'ignored' ? none() : check());
    const votes = emptyVotes(subject.rowCount);
    const onValues = {
      damage: run(() => checkDamage(profile)),
      spelling: run(() => checkTwins(profile)),
      words: run(() => checkWords(profile)),
      dictionary: none(),
      format: run(() => checkFormats(profile)),
      magnitude: run(() => checkMagnitudes(profile)),
      misplaced: none(),
      rarity: none(),
      novelty: run(() => (profile.trusted ? checkNovelty(profile, profile.trusted) : none())),
    };
    const found: Case = {
      onValues,
      onRows: {
        votes: none(),
        blank: none(),
        relation: none(),
        sequence: none(),
        conflict: none(),
        network: none(),
      },
      keys: [],
      votes,
    };

    cases.push(found);
    yield;
  }
  const misplaced = checkMisplaced(subject, (column, code) => strongestOdds(cases[column], code));
  cases.forEach((found, column) => {
    const { onValues } = found;
    onValues.misplaced = misplaced[column];
    onValues.rarity = checkRarity(subject.columns[column], (code) => strongestOdds(found, code) > 0);
    const { trusted } = subject.columns[column];
    for (const claims of trusted ? Object.values(onValues) : []) {
      for (const code of claims.keys()) if (trusted![code] > 0) claims.delete(code);
    }
  });
  return cases;
}

/** Adds to `cases` the one check on values that has to wait for the embeddings. */
export function* checkSpelling(subject: Subject, cases: Case[], lexicon: Lexicon): Steps<void> {
  for (const [column, profile] of subject.columns.entries()) {
    for (const [code, claim] of checkDictionary(profile, lexicon)) {
      if (!profile.trusted?.[code]) cases[column].onValues.dictionary.set(code, claim);
    }
    yield;
  }
}

function findWitnesses(subject: Subject, cases: Case[]): Witnesses {
  const codes = subject.columns.map((profile, column) => {
    const unfit = profile.missing.slice();
    for (const claims of Object.values(cases[column].onValues)) {
      for (const [code, { odds }] of claims) if (odds >= SURE) unfit[code] = 1;
    }
    const fit = Int32Array.from(profile.codes);
    for (let row = 0; row < fit.length; row++) if (unfit[fit[row]]) fit[row] = -1;
    return fit;
  });
  return { codes, ...distinctRows(codes, subject.rowCount) };
}

/** For each column, the share of wrong cells to expect, going by the faults of its values and of other columns' values. */
function estimateDirt(subject: Subject, cases: Case[]): number[] {
  const rates = subject.columns.map(({ counts }, column) => {
    const claimed = new Set(Object.values(cases[column].onValues).flatMap((claims) => [...claims.keys()]));
    let wrong = 0;
    // One value that fills many rows is one decision, and says little about how careful the rest is.
    for (const code of claimed)
      if (strongestOdds(cases[column], code) > 0)
        wrong += Math.min(counts[code], 0.005 * subject.rowCount + 1);
    return wrong / (subject.rowCount - subject.trustedRows + 50);
  });
  return blendRates(rates);
}

/** Adds to `cases` what the rest of each row says. */
export function* checkRows(subject: Subject, cases: Case[]): Steps<void> {
  const witnesses = findWitnesses(subject, cases);
  yield;
  const keys = findKeys(subject, witnesses);
  yield;
  checkDefaults(subject, witnesses, keys).forEach((claims, column) => {
    const { codes, trusted } = subject.columns[column];
    for (const [code, claim] of claims) {
      if (trusted?.[code]) continue;
      addClaim(cases[column].onValues.magnitude, code, claim);
      for (let row = 0; claim.odds > 0 && row < codes.length; row++)
        if (codes[row] === code) witnesses.codes[column][row] = -1;
    }
  });
  const dirt = estimateDirt(subject, cases);
  for (const [column, found] of cases.entries()) {
    found.keys = keys[column];
    found.votes = takeVotes(
      subject,
      witnesses,
      column,
      found.keys,
      (code) => strongestOdds(found, code),
      dirt[column],
    );
    found.onRows.votes = found.votes.claims;
    yield;
  }
  const votes = cases.map((found) => found.votes);
  weighSources(subject, witnesses, keys, votes);
  checkSwaps(subject, votes);
  assignBlame(subject, votes, (column, row) =>
    strongestOdds(cases[column], subject.columns[column].codes[row]),
  );
  votes.forEach((ofColumn, column) => {
    if (ofColumn.bySources) return;
    excuseSubgroups(subject, column, ofColumn);
    checkPresence(subject, witnesses, column, keys[column], ofColumn);
    if (ofColumn.hasFavourites) extendToFavourites(subject, witnesses, column, ofColumn);
  });
  checkSpills(
    subject,
    votes.map(({ claims }) => claims),
  );
  yield;
  for (const [column, { onRows }] of cases.entries()) {
    onRows.blank = checkBlanks(subject, witnesses, column, keys[column], votes[column], dirt[column]);
    onRows.sequence = checkSequence(subject, column, witnesses.codes[column], dirt[column]);
    yield;
  }
  const relations = checkRelations(subject, witnesses, (column, row) =>
    Math.max(
      ...ROW_CHECKS.map((check) => cases[column].onRows[check].get(row)?.odds ?? FAINT),
      strongestOdds(cases[column], subject.columns[column].codes[row]),
    ),
  );
  checkDateOrder(subject, witnesses, relations.claims);
  for (const [column, { onRows }] of cases.entries()) {
    yield;
    onRows.relation = relations.claims[column];
    onRows.conflict = checkConflicts(subject, column, votes[column], relations.misfits[column]);
  }
}

/** Adds to `cases` what the network says. `heldOut` scores trusted rows that it did not learn from. */
export function* hearNetwork(
  subject: Subject,
  cases: Case[],
  scores: ColumnScores[],
  hidden: HiddenCells,
  heldOut?: ColumnScores[],
): Steps<void> {
  for (const [column, { onRows, votes }] of cases.entries()) {
    const view = { scores: scores[column], suspected: hidden[column], heldOut: heldOut?.[column] };
    onRows.network = checkNetwork(subject, column, votes, view);
    yield;
  }
}
