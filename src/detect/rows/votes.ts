// Broken dependencies: the rows that share a key vote on a cell, and several keys are weighed against each other.
import { cellText } from '../../table/table';
import { addClaim, clamp, FAINT, sigmoid, type Claim, type Claims } from '../claim';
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
}

export function emptyVotes(rowCount: number): Votes {
  return {
    claims: new Map(),
    expected: new Int32Array(rowCount).fill(-1),
    confidence: new Float32Array(rowCount),
    expectedBy: new Uint8Array(rowCount),
    support: new Float32Array(rowCount),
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
  dirt: number,
): Votes {
  const { values, counts } = subject.columns[column];
  const codes = witnesses.codes[column];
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
      ? holdBallot(groupRows(witnesses.codes, key.columns, witnesses.firstRows), electorate)
      : undefined,
  );
  if (!ballots.some(Boolean)) return votes;
  // A key that leaves much unexplained may be a tendency whose exceptions were fitted as errors.
  const caution = keys.map((key) => {
    // Near values of a measurement share their leanings, which then look like a rule.
    const measurement = key.columns.some((part) => subject.columns[part].role === 'number');
    const tolerated = (0.04 + 1.5 * dirt) * (measurement ? 0.5 : 1);
    return Math.max(0, 2.5 * Math.log((1 - strength(key)) / tolerated));
  });

  for (const row of subject.firstRows) {
    if (row < subject.trustedRows) continue;
    const voter = witnesses.firstRows[witnesses.kindOfRow[row]];
    let against = -Infinity;
    let seconded = 0;
    let accuser = -1;
    let support = 0;
    for (let at = 0; at < keys.length; at++) {
      const ballot = ballots[at];
      const group = ballot?.groupOfRow[voter] ?? -1;
      if (!ballot || group < 0 || ballot.leader[group] < 0) continue;
      const leader = ballot.leader[group];
      const block = ballot.blockOfRow[voter];
      const others = ballot.voters[group] - Number(block >= 0);
      const backers = ballot.size[leader] - Number(block === leader);
      const confidence = backers / (others + ballot.variety + ballot.errorRate) / (1 + ballot.odds[leader]);
      if (block !== leader)
        propose(
          votes,
          row,
          ballot.code[leader],
          confidence * sigmoid(3 + Math.log(backers) - caution[at] / 2),
          at,
        );
      if (block < 0) continue;
      if (ballot.size[block] > 1 && ballot.odds[block] < 1) {
        const share = (ballot.size[block] - 1) / others;
        const weight = Math.log(1 + (ballot.size[block] - 1) / (ballot.variety + ballot.errorRate));
        support = Math.max(
          support,
          (Math.min(6, weight, 2.5 + Math.log(ballot.size[block] - 1)) *
            Math.sqrt(share) *
            (1 - ballot.odds[block])) /
            (1 + caution[at] / 2),
        );
      }
      if (block === leader) continue;
      const odds =
        Math.min(7, Math.log(ballot.odds[block])) - caution[at] - Math.max(0, 8 * (0.6 - backers / others));
      if (odds > against) [seconded, against, accuser] = [seconded + Math.max(0, against), odds, at];
      else seconded += Math.max(0, odds);
    }
    votes.support[row] = support;

    const odds = against + Math.min(3, seconded / 2) - 1.5 * support;
    if (support > 2 && odds < 0) votes.expected[row] = -1;
    if (odds > FAINT) {
      const ballot = ballots[accuser]!;
      addClaim(votes.claims, row, {
        odds,
        ...accusation(
          subject,
          column,
          conditionsOf(subject, keys[accuser], row),
          ballot,
          ballot.groupOfRow[voter],
        ),
      });
    }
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

function accusation(
  subject: Subject,
  column: number,
  conditions: Condition[],
  ballot: Ballot,
  group: number,
): Omit<Claim, 'odds'> {
  const leader = ballot.leader[group];
  const value = subject.columns[column].values[ballot.code[leader]];
  const noun = subject.firstRows.length < 0.98 * subject.rowCount ? 'different rows' : 'rows';
  const tally = `${count(ballot.size[leader])} of ${count(ballot.voters[group])} ${noun}`;
  const reason = `${tally} with ${describeConditions(subject, conditions)} say ${quote(value)}.`;
  return { kind: 'dependency', reason, conditions };
}
