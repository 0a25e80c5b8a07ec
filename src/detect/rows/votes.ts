// Broken dependencies: the rows that share a key vote on a cell, and several keys are weighed against each other.
import { cellText } from '../../table/table';
import { addClaim, clamp, FAINT, sigmoid, type Claims } from '../claim';
import type { Condition } from '../findings';
import type { Subject } from '../subject';
import { editLimit, editsBetween } from '../values/likeness';
import { count, describeConditions, quote } from '../wording';
import { holdBallot, type Ballot } from './ballot';
import { groupRows, type Witnesses } from './groups';
import { strength, type Key } from './keys';

/** What the rest of each row says of one column. Arrays have one entry a row, set for the first of equal rows. */
export interface Votes {
  claims: Claims;
  /** The code of the value that the keys point to, or -1; how sure they are of it; and which key says so. */
  expected: Int32Array;
  confidence: Float32Array;
  expectedBy: Uint8Array;
  /** Log odds by which rows that share a key bear the cell's value out. */
  support: Float32Array;
  /** Rows in which a key disagrees with a cell that other keys bear out, which casts doubt on the key. */
  outvoted: { row: number; key: Key; odds: number }[];
}

export function emptyVotes(rowCount: number): Votes {
  return {
    claims: new Map(),
    expected: new Int32Array(rowCount).fill(-1),
    confidence: new Float32Array(rowCount),
    expectedBy: new Uint8Array(rowCount),
    support: new Float32Array(rowCount),
    outvoted: [],
  };
}

export function conditionsOf(subject: Subject, key: Key, row: number): Condition[] {
  return key.columns.map((column) => ({ column, value: cellText(subject, row, column) }));
}

/** Below this a key is a tendency, and its exceptions are not faults. */
const FIRM = 0.55;

export function takeVotes(
  subject: Subject,
  witnesses: Witnesses,
  column: number,
  keys: Key[],
  doubt: (code: number) => number,
): Votes {
  const { values, counts } = subject.columns[column];
  const codes = witnesses[column];
  const votes = emptyVotes(subject.rowCount);
  const measured = subject.columns[column].role === 'number';
  const leaning = (code: number, leader: number): number => {
    const rare = 2 * counts[code] <= counts[leader] && counts[code] <= 3;
    const slip =
      rare && editsBetween(values[code], values[leader]) <= (measured ? 1 : editLimit(values[leader].length));
    return Math.exp(clamp(doubt(code) - FAINT, 0, 3) / 2) * (slip ? 8 : 1);
  };
  const electorate = { codes, valueCount: values.length, trustedRows: subject.trustedRows, leaning };
  const ballots = keys.map((key) =>
    strength(key) >= FIRM
      ? holdBallot(groupRows(witnesses, key.columns, subject.firstRows), electorate)
      : undefined,
  );
  if (!ballots.some(Boolean)) return votes;
  // A key that leaves much unexplained may be a tendency whose exceptions were fitted as errors.
  const caution = keys.map((key) => Math.max(0, 10 * (0.85 - strength(key))));

  for (const row of subject.firstRows) {
    if (row < subject.trustedRows) continue;
    let against = -Infinity;
    let seconded = 0;
    let accuser = -1;
    let support = 0;
    for (let at = 0; at < keys.length; at++) {
      const ballot = ballots[at];
      const group = ballot?.groupOfRow[row] ?? -1;
      if (!ballot || group < 0 || ballot.leader[group] < 0) continue;
      const leader = ballot.leader[group];
      const block = ballot.blockOfRow[row];
      const others = ballot.voters[group] - Number(block >= 0);
      const backers = ballot.size[leader] - Number(block === leader);
      const confidence = backers / (others + ballot.variety + ballot.errorRate) / (1 + ballot.odds[leader]);
      if (block !== leader)
        propose(
          votes,
          row,
          ballot.code[leader],
          confidence * sigmoid(3 + Math.log(backers) - caution[at]),
          at,
        );
      if (block < 0) continue;
      if (ballot.size[block] > 1 && ballot.odds[block] < 1) {
        const share = (ballot.size[block] - 1) / others;
        const weight = Math.log(1 + (ballot.size[block] - 1) / (ballot.variety + ballot.errorRate));
        support = Math.max(
          support,
          (Math.min(6, weight) * Math.sqrt(share) * (1 - ballot.odds[block])) / (1 + caution[at]),
        );
      }
      if (block === leader) continue;
      const odds =
        Math.min(7, Math.log(ballot.odds[block])) - caution[at] - Math.max(0, 8 * (0.6 - backers / others));
      if (odds > against) [seconded, against, accuser] = [seconded + Math.max(0, against), odds, at];
      else seconded += Math.max(0, odds);
    }
    votes.support[row] = support;
    if (support > 2) votes.expected[row] = -1;
    if (against > 0 && support > 3) votes.outvoted.push({ row, key: keys[accuser], odds: against });
    const odds = against + Math.min(3, seconded / 2) - 1.5 * support;
    if (odds > FAINT) accuse(subject, votes, row, values, keys[accuser], ballots[accuser]!, odds);
  }
  return votes;
}

export function propose(
  { expected, confidence, expectedBy }: Votes,
  row: number,
  code: number,
  sureness: number,
  key: number,
): void {
  if (code === expected[row]) {
    if (sureness > confidence[row]) expectedBy[row] = key;
    const [low, high] = [Math.min(sureness, confidence[row]), Math.max(sureness, confidence[row])];
    confidence[row] = high + (1 - high) * low * 0.7;
  } else if (sureness > confidence[row]) {
    [expected[row], confidence[row], expectedBy[row]] = [code, sureness, key];
  }
}

function accuse(
  subject: Subject,
  votes: Votes,
  row: number,
  values: string[],
  key: Key,
  ballot: Ballot,
  odds: number,
): void {
  const group = ballot.groupOfRow[row];
  const leader = ballot.leader[group];
  const conditions = conditionsOf(subject, key, row);
  const noun = subject.firstRows.length < subject.rowCount ? 'different rows' : 'rows';
  const tally = `${count(ballot.size[leader])} of ${count(ballot.voters[group])} ${noun}`;
  const reason = `${tally} with ${describeConditions(subject, conditions)} say ${quote(values[ballot.code[leader]])}.`;
  addClaim(votes.claims, row, { odds, kind: 'dependency', reason, conditions });
}
