// The second and third stages: each cell against the rest of its row, by counting and then by the network.
import type { ColumnScores, HiddenCells } from '../model/outputs';
import { distinctRows } from '../table/distinct-rows';
import { oddsOnRow, oddsOnValue, valuesFrom, type Case } from './case';
import { spareTrusted } from './check-values';
import { addClaim, SURE } from './claim';
import { expectedCodes } from './column-evidence';
import { estimateDirt } from './dirt';
import { assignBlame, excuseSubgroups, extendToFavourites } from './rows/blame';
import { checkBlanks } from './rows/blanks';
import { checkConflicts } from './rows/conflicts';
import { checkDefaults } from './rows/defaults';
import type { Witnesses } from './rows/groups';
import { findKeys, type Key } from './rows/keys';
import { checkNetwork } from './rows/network';
import { checkDateOrder } from './rows/order';
import { checkPresence } from './rows/presence';
import { checkRelations } from './rows/relations';
import { weighSources } from './rows/sources';
import { checkSpills } from './rows/spills';
import { checkSwaps } from './rows/swaps';
import { takeVotes } from './rows/votes';
import type { Steps, Subject } from './subject';

/** Adds to `cases` what the rest of each row says. */
export function* checkRows(subject: Subject, cases: Case[]): Steps<void> {
  const witnesses = findWitnesses(subject, cases);
  yield;
  const keys = findKeys(subject, witnesses);
  yield;
  dismissDefaults(subject, cases, witnesses, keys);
  checkSpills(subject, witnesses).forEach((claims, column) => (cases[column].onRows.spill = claims));
  const dirt = estimateDirt(subject, cases);
  yield* holdVotes(subject, cases, witnesses, keys, dirt);
  for (const [column, { onRows, votes }] of cases.entries()) {
    onRows.blank = checkBlanks(subject, witnesses, column, keys[column], votes, dirt[column]);
    yield;
  }
  const doubtOf = (column: number, row: number): number =>
    Math.max(oddsOnRow(cases[column], row), oddsOnValue(cases[column], subject.columns[column].codes[row]));
  const relations = checkRelations(subject, witnesses, doubtOf);
  checkDateOrder(subject, witnesses, relations.claims);
  for (const [column, found] of cases.entries()) {
    yield;
    const { onRows, votes } = found;
    onRows.relation = relations.claims[column];
    onRows.conflict = checkConflicts(subject, column, votes, relations.misfits[column]);
    found.expected = expectedCodes(subject, column, votes) ?? found.expected;
  }
}

function findWitnesses(subject: Subject, cases: Case[]): Witnesses {
  const codes = subject.columns.map((profile, column) => {
    const unfit = profile.missing.slice();
    for (const code of valuesFrom(cases[column], SURE)) unfit[code] = 1;
    const fit = new Int32Array(profile.codes);
    for (let row = 0; row < fit.length; row++) if (unfit[fit[row]]) fit[row] = -1;
    return fit;
  });
  return { codes, ...distinctRows(codes, subject.rowCount) };
}

/** A filled-in default is a fault of its own, and must not testify against the rest of its rows. */
function dismissDefaults(subject: Subject, cases: Case[], witnesses: Witnesses, keys: Key[][]): void {
  checkDefaults(subject, witnesses, keys).forEach((claims, column) => {
    const codes = witnesses.codes[column];
    for (const [code, claim] of spareTrusted(subject.columns[column], claims)) {
      addClaim(cases[column].onValues.magnitude, code, claim);
      if (claim.odds > 0) codes.set(codes.map((held) => (held === code ? -1 : held)));
    }
  });
}

function* holdVotes(
  subject: Subject,
  cases: Case[],
  witnesses: Witnesses,
  keys: Key[][],
  dirt: number[],
): Steps<void> {
  for (const [column, found] of cases.entries()) {
    const doubt = (code: number): number => oddsOnValue(found, code);
    found.keys = keys[column];
    found.votes = takeVotes(subject, witnesses, column, found.keys, doubt, dirt[column]);
    found.onRows.votes = found.votes.claims;
    yield;
  }
  const votes = cases.map((found) => found.votes);
  weighSources(subject, witnesses, keys, votes);
  checkSwaps(subject, votes);
  assignBlame(subject, votes, (column, row) =>
    oddsOnValue(cases[column], subject.columns[column].codes[row]),
  );
  yield;
  votes.forEach((ofColumn, column) => {
    if (ofColumn.bySources) return;
    excuseSubgroups(subject, column, ofColumn);
    checkPresence(subject, witnesses, column, keys[column], ofColumn);
    if (ofColumn.hasFavourites && subject.trustedRows === 0)
      extendToFavourites(subject, witnesses, column, ofColumn);
  });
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
