// The fit of one key to one column. Within a group, the rows that hold one value form a block, and each block is either
// a right value that the group really has or an error. How often each happens is fitted to the table.
import type { Groups } from './groups';

export interface DependencyFit {
  /** For each row, its group and its block, or -1. */
  groupOfRow: Int32Array;
  blockOfRow: Int32Array;
  /** For each group, the block most likely to be right (-1 where no row can vote), and how many rows vote. */
  leader: Int32Array;
  voters: Uint32Array;
  /** For each block, its value, its rows, and the odds (not their log) that it is wrong. */
  code: number[];
  size: number[];
  odds: Float64Array;
  /** The fitted share of cells that are wrong, and the fitted tendency of a group to hold several right values. */
  errorRate: number;
  variety: number;
  /** The share of errors that are favourites: a few values that keep turning up, and are wrong more often than right. */
  favoured: number;
}

export interface FitInput {
  /** For each row, its value or -1. */
  codes: Int32Array;
  valueCount: number;
  trustedRows: number;
  /** How much likelier a value is as an error than as a right value, from what is known outside the group. */
  leaning: (code: number, leader: number) => number;
}

const ROUNDS = 12;
/** The chance that an error is copied to another row of its group, against that of a right value. */
const COPYING = 0.2;
/** Right values seldom hold less of a group than this, so up to here copies do not speak for a value. */
const SLIVER = 0.04;
const HIGHEST_ERROR_RATE = 0.15;
const CERTAIN = 1e6;

export function fitDependency({ rows, starts }: Groups, input: FitInput): DependencyFit {
  const { codes, valueCount, trustedRows } = input;
  const groupCount = starts.length - 1;
  const groupOfRow = new Int32Array(codes.length).fill(-1);
  const blockOfRow = new Int32Array(codes.length).fill(-1);
  const leader = new Int32Array(groupCount).fill(-1);
  const voters = new Uint32Array(groupCount);
  const firstBlock = new Uint32Array(groupCount + 1);
  const blockOfCode = new Int32Array(valueCount).fill(-1);
  const code: number[] = [];
  const size: number[] = [];
  const vouched: boolean[] = [];
  for (let group = 0; group < groupCount; group++) {
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      const row = rows[at];
      groupOfRow[row] = group;
      if (codes[row] < 0) continue;
      let block = blockOfCode[codes[row]];
      if (block < firstBlock[group]) {
        block = blockOfCode[codes[row]] = code.push(codes[row]) - 1;
        size.push(0);
        vouched.push(false);
      }
      blockOfRow[row] = block;
      vouched[block] ||= row < trustedRows;
      voters[group]++;
      if (++size[block] > (size[leader[group]] ?? 0)) leader[group] = block;
    }
    firstBlock[group + 1] = code.length;
  }
  const odds = new Float64Array(code.length);
  const fitted = {
    groupOfRow,
    blockOfRow,
    leader,
    voters,
    code,
    size,
    odds,
    errorRate: 0.02,
    variety: 0.1,
    favoured: 0,
  };
  estimate(fitted, firstBlock, vouched, input);
  return fitted;
}

/** Expectation and maximisation. Right values follow a Chinese restaurant process; errors have favourites of their own. */
function estimate(
  fitted: DependencyFit,
  firstBlock: Uint32Array,
  vouched: boolean[],
  { codes, valueCount, trustedRows, leaning }: FitInput,
): void {
  const { leader, voters, code, size, odds } = fitted;
  const split = [...leader.keys()].filter((group) => firstBlock[group + 1] - firstBlock[group] > 1);
  const largest = leader.map((block) => size[block]);
  const wrong = new Float64Array(code.length);
  const leanings = new Float64Array(code.length);
  const asRight = new Float64Array(valueCount);
  const asWrong = new Float64Array(valueCount);
  const frequency = new Float64Array(valueCount);
  let exposed = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] >= 0) frequency[codes[row]] += 1 / codes.length;
    if (row >= trustedRows && fitted.blockOfRow[row] >= 0) exposed++;
  }
  for (const value of code) asRight[value]++;
  const collision = asRight.reduce((sum, blocks) => sum + (blocks / code.length) ** 2, 0);
  const chances =
    voters.reduce((sum, count) => sum + (count > 1 ? Math.log(count - 0.5) + 0.58 : 0), 0) * (1 - collision);
  let wrongBlocks = 0;
  const believe = (block: number, chance: number): void => {
    asWrong[code[block]] += chance - wrong[block];
    asRight[code[block]] -= chance - wrong[block];
    wrongBlocks += chance - wrong[block];
    wrong[block] = chance;
  };
  for (const group of split) {
    for (let block = firstBlock[group]; block < firstBlock[group + 1]; block++) {
      const rival =
        block === leader[group] ? firstBlock[group] + Number(block === firstBlock[group]) : leader[group];
      leanings[block] = leaning(code[block], code[rival]);
      // Starting from doubt lets a value that keeps turning up in divided groups show itself as a favourite error.
      if (!vouched[block]) believe(block, Math.min(0.5, 2 * (1 - size[block] / voters[group])));
    }
  }

  /** The odds that `block` is an error beside `others` right rows, against its being a second right value. */
  const weigh = (block: number, others: number): number => {
    if (vouched[block]) return 0;
    const value = code[block];
    const asValue = (asRight[value] + wrong[block]) / code.length;
    // A value's record elsewhere, without this block, smoothed towards its frequency.
    const smoothing = 10 + wrongBlocks / 2;
    const asError =
      (Math.max(0, asWrong[value] - wrong[block] - 0.5) + (smoothing * (frequency[value] + asValue)) / 2) /
      (wrongBlocks + smoothing);

    const chance = (fitted.errorRate * asError) / (1 - collision);
    let result = (leanings[block] * chance * (others + fitted.variety)) / (fitted.variety * asValue);
    for (let copy = 1; copy < size[block] && result > 1 / CERTAIN; copy++) {
      const share = copy / (others + copy);
      result *= Math.min(1, Math.max(COPYING + chance / share, 1 - share / SLIVER));
    }
    return Math.min(result, CERTAIN);
  };

  for (let round = 0; round < ROUNDS; round++) {
    let wrongRows = 0;
    let extraValues = 0;
    for (const group of split) {
      const end = firstBlock[group + 1];
      let runnerUp = -1;
      for (let block = firstBlock[group]; block < end; block++) {
        odds[block] = weigh(block, voters[group] - size[block]);
      }
      for (let block = firstBlock[group]; block < end; block++) {
        const held = leader[group];
        if (4 * size[block] < largest[group]) continue;
        if (odds[block] < odds[held] || (odds[block] === odds[held] && size[block] > size[held]))
          leader[group] = block;
      }
      for (let block = firstBlock[group]; block < end; block++) {
        if (block !== leader[group] && (runnerUp < 0 || odds[block] < odds[runnerUp])) runnerUp = block;
      }
      // Some block of the group is right, so the leader and the runner-up cannot both be errors.
      const leaderOdds = odds[leader[group]];
      odds[leader[group]] /= 1 + odds[runnerUp];
      for (let block = firstBlock[group]; block < end; block++) {
        if (block !== leader[group]) odds[block] /= 1 + leaderOdds;
        const chance = odds[block] / (1 + odds[block]);
        believe(block, chance);
        wrongRows += chance * size[block];
        extraValues += 1 - chance;
      }
      extraValues--;
    }
    fitted.errorRate = Math.min(HIGHEST_ERROR_RATE, (wrongRows + 0.3) / (exposed + 30));
    fitted.variety = (Math.max(0, extraValues) + 1) / (chances + 10);
  }
  // Among a handful of values, the same signs mark an ordinary minority.
  if (collision > 0.04) return;
  fitted.favoured =
    asWrong.reduce((sum, blocks, value) => sum + (blocks > 2.5 && blocks > asRight[value] ? blocks : 0), 0) /
    (wrongBlocks + 1);
}
