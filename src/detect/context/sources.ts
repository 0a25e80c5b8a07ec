// Tables in which several sources report on the same things. A plain vote fails there, since poor sources copy each
// other, so each source's word is weighted by how its other reports fare.
import { bestOf, sumOf } from '../../math';
import { shareOf } from './column-profile';
import { groupRows, type Groups } from './groups';
import { strength, type Key } from './keys';
import type { CleanContext } from './row-context';
import { emptyVotes, type Votes } from './votes';

const ROUNDS = 8;
const MOST_SOURCES = 200;
const GROUPS_COMPARED = 300;
/** A source that is right twice as often counts for 2 to this power, so that a crowd of copiers cannot outvote it. */
const SHARPNESS = 4;

interface Poll {
  /** For each row, the value that its group settles on, and that value's share of the weight. */
  winner: Int32Array;
  share: Float32Array;
}

/** The votes on the columns that sources report, by column. Empty where the table is not of this sort. */
export function pollSources(context: CleanContext, keys: Key[][]): Map<number, Votes> {
  const predicted = keys.map((): { column: number; key: Key }[] => []);
  for (const [column, found] of keys.entries()) {
    for (const key of found.filter(
      ({ columns, baseline, coverage }) => columns.length === 1 && baseline < 0.2 && coverage > 0.8,
    ))
      predicted[key.columns[0]].push({ column, key });
  }
  const thing =
    bestOf(predicted.keys(), (column) => sumOf(predicted[column], ({ key }) => key.coverage)) ?? 0;
  const targets = predicted[thing] ?? [];
  const strengths = targets.map(({ key }) => strength(key));
  const isDisputed = strengths.some((firmness) => firmness > 0.4 && firmness < 0.8);
  if (Math.max(...strengths) < 0.8 || !isDisputed) return new Map();
  const groups = groupRows(context.clean.codes, [thing], context.firstRows);
  const columns = targets.map(({ column }) => column);
  const source = findSource(context, groups, columns);
  if (source < 0) return new Map();
  const { polls, reliability } = settle(context, groups, source, columns);
  return new Map(
    targets.map(({ column, key }, at) => {
      const votes = emptyVotes(context.rowCount);
      const { winner, share } = polls[at];
      for (const row of groups.rows) {
        if (winner[row] < 0 || row < context.trustedRows) continue;
        if (winner[row] === context.clean.codes[column][row]) votes.support[row] = 4 * share[row];
        else [votes.expected[row], votes.confidence[row]] = [winner[row], share[row]];
      }
      return [column, { ...votes, sources: { key, column: source, reliability } }];
    }),
  );
}

function poll({ rows, starts }: Groups, codes: Int32Array, weightOf: (row: number) => number): Poll {
  const result = { winner: new Int32Array(codes.length).fill(-1), share: new Float32Array(codes.length) };
  for (let group = 0; group + 1 < starts.length; group++) {
    const members = rows.subarray(starts[group], starts[group + 1]);
    const weights = new Map<number, number>();
    let total = 0;
    let winner = -1;
    for (const row of members) {
      if (codes[row] < 0) continue;
      total += weightOf(row);
      weights.set(codes[row], (weights.get(codes[row]) ?? 0) + weightOf(row));
      if (weights.get(codes[row])! > (weights.get(winner) ?? 0)) winner = codes[row];
    }
    for (const row of members)
      [result.winner[row], result.share[row]] = [winner, (weights.get(winner) ?? 0) / total];
  }
  return result;
}

/** For each value of the source column, how many reports it made and how many of them the polls agree with. */
interface TrackRecords {
  made: Float64Array;
  agreed: Float64Array;
}

function reliabilities({ made, agreed }: TrackRecords): Float64Array {
  return made.map((reports, code) => (agreed[code] + 1) / (reports + 2));
}

/**
 * For each source, how many sources, itself included, nearly always repeat its faulty reports. They share one voice.
 * Agreeing on sound reports shows nothing, since right answers are all alike.
 */
function countCopies(
  context: CleanContext,
  { rows, starts }: Groups,
  source: number,
  targets: number[],
): number[] {
  const { codes, values } = context.columns[source];
  const met = values.map(() => new Uint32Array(values.length));
  const matched = values.map(() => new Uint32Array(values.length));
  const reports = targets.map((target) => context.columns[target].codes);
  for (let group = 0; group + 1 < Math.min(starts.length, GROUPS_COMPARED); group++) {
    const members = rows.subarray(starts[group], starts[group + 1]);
    for (const a of members.filter((row) => targets.some((target) => context.clean.codes[target][row] < 0))) {
      for (const b of members) {
        met[codes[a]][codes[b]]++;
        if (reports.every((report) => report[a] === report[b])) matched[codes[a]][codes[b]]++;
      }
    }
  }
  return met.map((times, a) =>
    Math.max(1, times.filter((count, b) => count >= 10 && matched[a][b] >= 0.9 * count).length),
  );
}

function trackRecords(
  context: CleanContext,
  { rows }: Groups,
  source: number,
  targets: number[],
  polls: Pick<Poll, 'winner'>[],
): TrackRecords {
  const { codes, values } = context.columns[source];
  const made = new Float64Array(values.length);
  const agreed = new Float64Array(values.length);
  targets.forEach((target, at) => {
    for (const row of rows) {
      made[codes[row]]++;
      if (context.clean.codes[target][row] >= 0 && context.clean.codes[target][row] === polls[at].winner[row])
        agreed[codes[row]]++;
    }
  });
  return { made, agreed };
}

/** The column that names each thing's reports once each, and on which agreement with the majority depends. */
function findSource(context: CleanContext, groups: Groups, targets: number[]): number {
  const size = groups.rows.length;
  if (size < 4 * groups.starts.length) return -1;
  const polls = targets.map((target) => poll(groups, context.clean.codes[target], () => 1));
  let best = -1;
  // The share of the variance in agreement that the source explains.
  let most = 0.05;
  context.columns.forEach(({ values, codes, role }, column) => {
    if (
      role !== 'category' ||
      targets.includes(column) ||
      values.length < 3 ||
      values.length > Math.min(MOST_SOURCES, size / 10)
    )
      return;
    // Periods and bands also name each thing once, but values are meant to differ between them.
    if (shareOf(context.columns[column], (text) => /\d/.test(text)) > 0.5) return;
    let repeats = 0;
    for (let group = 0; group + 1 < groups.starts.length; group++) {
      const members = groups.rows.subarray(groups.starts[group], groups.starts[group + 1]);
      repeats += members.length - new Set(members.map((row) => codes[row])).size;
    }
    if (repeats > 0.1 * size) return;
    const { made, agreed } = trackRecords(context, groups, column, targets, polls);
    const reports = size * targets.length;
    const mean = agreed.reduce((sum, value) => sum + value) / reports;
    const between =
      made.reduce((sum, n, code) => (n > 0 ? sum + n * (agreed[code] / n - mean) ** 2 : sum), 0) / reports;
    const explained = between / (mean * (1 - mean)) - values.length / size;
    if (explained > most) [best, most] = [column, explained];
  });
  return best;
}

function settle(
  context: CleanContext,
  groups: Groups,
  source: number,
  targets: number[],
): { polls: Poll[]; reliability: Float64Array } {
  const sources = context.columns[source];
  const copies = countCopies(context, groups, source, targets);
  // The first round goes by what needs no vote: how often a source gives a usable value at all.
  const unopposed = targets.map((target) => ({ winner: context.clean.codes[target] }));
  let reliability = reliabilities(trackRecords(context, groups, source, targets, unopposed));
  let polls: Poll[] = [];
  const weightOf = (row: number): number =>
    row < context.trustedRows
      ? 1e3
      : reliability[sources.codes[row]] ** SHARPNESS / copies[sources.codes[row]];
  for (let round = 0; round < ROUNDS; round++) {
    polls = targets.map((target) => poll(groups, context.clean.codes[target], weightOf));
    reliability = reliabilities(trackRecords(context, groups, source, targets, polls));
  }
  return { polls, reliability };
}
