// Broken dependencies: the rows that share a key vote on a cell, and several keys are weighed against each other.
import { clamp, FAINT, sigmoid, type Claims } from '../claim';
import type { Subject } from '../subject';
import { editLimit, editsBetween } from '../values/likeness';

import { holdBallot, type Ballot } from './ballot';
import { groupRows, type Witnesses } from './groups';
import { strength, type Key } from './keys';

/** What one key says of one cell. */
export interface Testimony {
  columns: number[];
  /** Log odds that the cell is wrong, and log odds by which rows that share the key bear it out. */
  against: number;
  backing: number;
  /** The value that the group settles on. */
  code: number;
}

/** What the rest of each row says of one column. Arrays have one entry a row, set for the first of equal rows. */
export interface Votes {
  claims: Claims;
  /** For each row in which some key speaks against the cell, what every key says. */
  hearings: Map<number, Testimony[]>;
  /** The code of the value that the keys point to, or -1; how sure they are of it; and which key says so. */
  expected: Int32Array;
  confidence: Float32Array;
  expectedBy: Uint8Array;
  /** Log odds by which rows that share a key bear the cell's value out. */
  support: Float32Array;
  /** Whether weighted sources settled the column, in which case the majority that the network learns is no guide. */
  bySources?: boolean;
  /** Whether most errors are a few values that keep turning up. */
  hasFavourites?: boolean;
}

export function emptyVotes(rowCount: number): Votes {
  return {
    claims: new Map(),
    hearings: new Map(),
    expected: new Int32Array(rowCount).fill(-1),
    confidence: new Float32Array(rowCount),
    expectedBy: new Uint8Array(rowCount),
    support: new Float32Array(rowCount),
  };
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
    const rare =
      counts[code] <= 3
        ? 2 * counts[code] <= counts[leader]
        : 30 * counts[code] <= counts[leader] && values[leader].length > 1;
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
  const caution = keys.map((key, at) => {
    // Near values of a measurement share their leanings, which then look like a rule.
    const measurement = key.columns.some((part) => ['number', 'date'].includes(subject.columns[part].role));
    const tolerated = (0.04 + dirt) * (measurement ? 0.35 : 1);
    return Math.max(0, 3 * Math.log(((1 - strength(key)) * (1 - (ballots[at]?.favoured ?? 0))) / tolerated));
  });

  votes.hasFavourites = ballots.some((ballot) => ballot && ballot.favoured > 0.5);
  const against = new Float64Array(keys.length);
  const backing = new Float64Array(keys.length);
  for (const row of subject.firstRows) {
    if (row < subject.trustedRows) continue;
    const voter = witnesses.firstRows[witnesses.kindOfRow[row]];
    let accused = false;
    for (let at = 0; at < keys.length; at++) {
      against[at] = -Infinity;
      backing[at] = 0;
      const ballot = ballots[at];
      const group = ballot?.groupOfRow[voter] ?? -1;
      if (!ballot || group < 0 || ballot.leader[group] < 0) continue;
      const leader = ballot.leader[group];
      const block = ballot.blockOfRow[voter];
      const others = ballot.voters[group] - Number(block >= 0);
      if (block >= 0) backing[at] = backingOf(ballot, block, others) / (1 + caution[at] / 2);
      votes.support[row] = Math.max(votes.support[row], backing[at]);
      if (block === leader) continue;
      const backers = ballot.size[leader];
      const confidence = backers / (others + ballot.variety + ballot.errorRate) / (1 + ballot.odds[leader]);
      propose(
        votes,
        row,
        ballot.code[leader],
        confidence * sigmoid(3 + Math.log(backers) - caution[at] / 2),
        at,
      );
      if (block < 0) continue;
      const disunity = Math.max(0, 8 * (0.6 - backers / others));
      against[at] = Math.min(7, Math.log(ballot.odds[block])) - caution[at] - disunity;
      accused ||= against[at] > FAINT;
    }
    if (!accused) continue;
    const testimonies = keys.map(({ columns }, at): Testimony => {
      const ballot = ballots[at];
      const group = ballot?.groupOfRow[voter] ?? -1;
      const leader = ballot?.leader[group] ?? -1;
      return { columns, against: against[at], backing: backing[at], code: ballot?.code[leader] ?? -1 };
    });
    votes.hearings.set(row, testimonies);
  }
  return votes;
}

/** Log odds by which the other rows of a block speak for its value. */
function backingOf({ size, odds, variety, errorRate }: Ballot, block: number, others: number): number {
  const fellows = size[block] - 1;
  if (fellows === 0 || odds[block] >= 1) return 0;
  const weight = Math.min(6, Math.log(1 + fellows / (variety + errorRate)), 2.5 + Math.log(fellows));
  return weight * Math.sqrt(fellows / others) * (1 - odds[block]);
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
