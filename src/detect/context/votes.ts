// What the rows that share a key say of each cell of a column.
import { clamp, logit } from '../../math';
import { editLimit, editsBetween } from '../measure/likeness';
import { rowsOfValue } from './column-profile';
import { fitDependency, type DependencyFit } from './dependency-fit';
import { groupRows } from './groups';
import { strength, type Key } from './keys';
import type { CleanContext } from './row-context';
import { recordOf } from './table-context';

/** One key's group settles on another value than the cell's. */
export interface Violation {
  key: Key;
  fit: Pick<DependencyFit, 'errorRate' | 'variety' | 'favoured'>;
  /** The value that the group settles on, how many rows hold it, and how many vote besides this one. */
  expected: number;
  backers: number;
  voters: number;
  /** The other rows of the group that hold the cell's value. */
  fellows: number;
  /** The fitted log odds that the cell is an error, and not a second right value. */
  logOdds: number;
}

/** Arrays have one entry a row, set for the row that stands for each record. */
export interface Votes {
  violations: Map<number, Violation[]>;
  /** The code of another value that the keys point to, or -1, and how sure they are of it. */
  expected: Int32Array;
  confidence: Float32Array;
  /** Log odds by which rows that share a key bear the cell's value out. */
  support: Float32Array;
  /** Set where weighted sources settled the column: the key that names the thing, and the sources' column. */
  sources?: { key: Key; column: number; reliability: Float64Array };
}

/** Below this a key is a tendency, and its exceptions are not faults. */
const FIRM = 0.55;
/** Rows can share a measurement by chance, so as a key it must do better. */
const FIRM_MEASUREMENT = 0.9;
/** A key that is looser than this, and has exceptions by the thousand, speaks only of cells that have no vote. */
const [TENDENCY, MOST_EXCEPTIONS] = [0.25, 2000];
/** Weaker violations are not kept. */
const FAINTEST = -4;
/** The log odds of a cell that has no vote, because it is blank or plainly wrong. */
const WITHOUT_VOTE = 8;

export function emptyVotes(rowCount: number): Votes {
  return {
    violations: new Map(),
    expected: new Int32Array(rowCount).fill(-1),
    confidence: new Float32Array(rowCount),
    support: new Float32Array(rowCount),
  };
}

export function takeVotes(context: CleanContext, column: number, keys: Key[]): Votes {
  const { clean, trustedRows, firstRows } = context;
  const votes = emptyVotes(context.rowCount);
  const input = {
    codes: clean.codes[column],
    valueCount: context.columns[column].values.length,
    trustedRows,
    leaning: (code: number, leader: number) => leaning(context, column, code, leader),
  };
  const isMeasurement = (part: number): boolean =>
    context.columns[part].role === 'number' && context.columns[part].numbers.some((number) => number % 1 > 0);
  const isFirm = (key: Key): boolean =>
    strength(key) >= (key.columns.some(isMeasurement) ? FIRM_MEASUREMENT : FIRM);
  for (const key of keys.filter(isFirm)) {
    const fitted = fitDependency(groupRows(clean.codes, key.columns, clean.firstRows), input);
    const { errorRate, variety, favoured } = fitted;
    const fit = { errorRate, variety, favoured };
    // What the key leaves unexplained, other than by a few favourite errors.
    const looseness = (1 - strength(key)) * (1 - favoured);
    const supportOfBlock = new Float32Array(fitted.code.length).fill(-1);
    const isTendency = looseness > TENDENCY && (1 - key.purity) * firstRows.length > MOST_EXCEPTIONS;
    for (let at = 0; at < firstRows.length; at++) {
      const row = firstRows[at];
      const voter = recordOf(clean, row);
      const group = fitted.groupOfRow[voter];
      if (row < trustedRows || group < 0 || fitted.leader[group] < 0) continue;
      const leader = fitted.leader[group];
      const block = fitted.blockOfRow[voter];
      const voters = fitted.voters[group] - Number(block >= 0);
      if (block >= 0) {
        if (supportOfBlock[block] < 0)
          supportOfBlock[block] = backing(fitted, block, voters) * (1 - looseness) ** 2;
        votes.support[row] = Math.max(votes.support[row], supportOfBlock[block]);
      }
      if (block === leader) continue;
      const [expected, backers] = [fitted.code[leader], fitted.size[leader]];
      const confidence =
        ((1 - looseness) * backers) / (voters + variety + errorRate) / (1 + fitted.odds[leader]);
      if (confidence > votes.confidence[row])
        [votes.expected[row], votes.confidence[row]] = [expected, confidence];
      const logOdds = block < 0 ? WITHOUT_VOTE : Math.min(WITHOUT_VOTE, Math.log(fitted.odds[block]));
      // A loose key has many exceptions, so only its plainest are kept.
      if (logOdds - Math.max(0, 20 * looseness - 4) < FAINTEST || (isTendency && block >= 0)) continue;
      const fellows = block < 0 ? 0 : fitted.size[block] - 1;
      const violation = { key, fit, expected, backers, voters, fellows, logOdds };
      if (!votes.violations.get(row)?.push(violation)) votes.violations.set(row, [violation]);
    }
  }
  return votes;
}

/** The prior of the fit: a value is likelier an error if it is doubted already, or is a rare near-twin of the leader. */
function leaning({ columns, doubt }: CleanContext, column: number, code: number, leader: number): number {
  const { values, counts, role } = columns[column];
  const rare =
    counts[code] <= 3
      ? 2 * counts[code] <= counts[leader]
      : 30 * counts[code] <= counts[leader] && values[leader].length > 1;
  const limit = role === 'number' ? 1 : editLimit(values[leader].length);
  const isSlip = rare && editsBetween(values[code], values[leader]) <= limit;
  const doubted = rare ? clamp(logit(doubt(column, rowsOfValue(columns[column], code)[0])) + 3, 0, 3) : 0;
  return Math.exp(doubted / 2) * (isSlip ? 8 : 1);
}

/** Log odds by which the other rows of a block speak for its value. */
function backing({ size, odds, variety, errorRate }: DependencyFit, block: number, voters: number): number {
  const fellows = size[block] - 1;
  if (fellows === 0 || odds[block] >= 1) return 0;
  const weight = Math.min(6, Math.log(1 + fellows / (variety + errorRate)), 2.5 + Math.log(fellows));
  return weight * Math.sqrt(fellows / voters) * (1 - odds[block]);
}
