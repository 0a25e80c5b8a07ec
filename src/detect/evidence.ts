// Runs the checks that need no network, in two stages: each column by itself, then each cell against its row.
import { addClaim, FAINT, SURE, type Claims } from './claim';
import { blameOutvotedKeys, checkDefaults } from './rows/blame';
import { checkBlanks, checkSpills } from './rows/blanks';
import type { Witnesses } from './rows/groups';
import { findKeys, type Key } from './rows/keys';
import { checkRelations } from './rows/relations';
import { weighSources } from './rows/sources';
import { emptyVotes, takeVotes, type Votes } from './rows/votes';
import type { Steps, Subject } from './subject';
import { checkDamage } from './values/damage';
import { checkFormats } from './values/formats';
import { checkMagnitudes } from './values/magnitudes';
import { checkNovelty } from './values/novelty';
import { checkMisplaced, checkRarity } from './values/strangers';
import { checkTwins } from './values/twins';

export const VALUE_CHECKS = ['damage', 'spelling', 'format', 'magnitude', 'rarity', 'novelty'] as const;
export const ROW_CHECKS = ['votes', 'blank', 'relation', 'network'] as const;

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
      format: run(() => checkFormats(profile)),
      magnitude: run(() => checkMagnitudes(profile)),
      rarity: none(),
      novelty: run(() => (profile.trusted ? checkNovelty(profile, profile.trusted) : none())),
    };
    const found: Case = {
      onValues,
      onRows: { votes: none(), blank: none(), relation: none(), network: none() },
      keys: [],
      votes,
    };
    onValues.rarity = checkRarity(profile, (code) => strongestOdds(found, code) > 0);
    cases.push(found);
    yield;
  }
  const misplaced = checkMisplaced(subject, subject.columns, (column, code) =>
    strongestOdds(cases[column], code),
  );
  cases.forEach(({ onValues }, column) => {
    for (const [code, claim] of misplaced[column]) {
      const rare = onValues.rarity.get(code)?.odds ?? FAINT;
      if (claim.odds > -1) onValues.rarity.set(code, { ...claim, odds: Math.max(claim.odds, rare) });
    }
    const { trusted } = subject.columns[column];
    for (const claims of trusted ? Object.values(onValues) : []) {
      for (const code of claims.keys()) if (trusted![code] > 0) claims.delete(code);
    }
  });
  return cases;
}

function findWitnesses(subject: Subject, cases: Case[]): Witnesses {
  return subject.columns.map(({ codes, missing }, column) => {
    const unfit = missing.slice();
    for (const claims of Object.values(cases[column].onValues)) {
      for (const [code, { odds }] of claims) if (odds >= SURE) unfit[code] = 1;
    }
    return new Int32Array(codes.length).map((_, row) => (unfit[codes[row]] ? -1 : codes[row]));
  });
}

/** Adds to `cases` what the rest of each row says. */
export function* checkRows(subject: Subject, cases: Case[]): Steps<void> {
  let witnesses = findWitnesses(subject, cases);
  const keys = findKeys(subject, witnesses);
  yield;
  checkDefaults(subject, witnesses, keys).forEach((claims, column) => {
    for (const [code, claim] of claims) {
      if (!subject.columns[column].trusted?.[code]) addClaim(cases[column].onValues.magnitude, code, claim);
    }
  });
  witnesses = findWitnesses(subject, cases);
  for (const [column, found] of cases.entries()) {
    found.keys = keys[column];
    found.votes = takeVotes(subject, witnesses, column, found.keys, (code) => strongestOdds(found, code));
    found.onRows.votes = found.votes.claims;
    yield;
  }
  const votes = cases.map((found) => found.votes);
  weighSources(subject, witnesses, keys, votes);
  blameOutvotedKeys(subject, votes);
  yield;
  const blanks = cases.map((found, column) =>
    checkBlanks(subject, witnesses, column, found.keys, found.votes),
  );
  checkSpills(subject, blanks);
  yield;
  const relations = checkRelations(subject, witnesses);
  cases.forEach(({ onRows }, column) =>
    Object.assign(onRows, { blank: blanks[column], relation: relations[column] }),
  );
}
