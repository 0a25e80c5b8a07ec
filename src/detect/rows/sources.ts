// Tables in which several sources report on the same things. A plain vote fails there, since poor sources copy each
// other, so each source's word is weighted by how its other reports fare.
import { conditionsOf } from '../conditions';
import { count } from '../../counting';
import { addClaim, logit } from '../claim';
import { shareOf } from '../profile';
import type { Subject } from '../subject';
import { columnName, describeConditions, quote } from '../wording';
import { groupRows, type Groups, type Witnesses } from './groups';
import { strength, type Key } from './keys';
import { type Votes } from './votes';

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

export function weighSources(subject: Subject, witnesses: Witnesses, keys: Key[][], votes: Votes[]): void {
  const reported = subject.columns.map((_, thing) => {
    const targets = keys.flatMap((found, column) => {
      const key = found.find(({ columns }) => columns.join() === `${thing}`);
      return key && key.baseline < 0.2 && key.coverage > 0.8 ? [{ column, key }] : [];
    });
    return { thing, targets, weight: targets.reduce((sum, { key }) => sum + key.coverage, 0) };
  });
  const { thing, targets } = reported.reduce((a, b) => (b.weight > a.weight ? b : a));
  const strengths = targets.map(({ key }) => strength(key));
  if (Math.max(...strengths) < 0.8 || !strengths.some((firmness) => firmness > 0.4 && firmness < 0.8)) return;
  const groups = groupRows(witnesses.codes, [thing], subject.firstRows);
  const columns = targets.map(({ column }) => column);
  const source = findSource(subject, witnesses, groups, columns);
  if (source < 0) return;
  for (const { column, key } of targets) {
    keys[column].splice(0, Infinity, key);
    votes[column].bySources = true;
    votes[column].hearings.clear();
    votes[column].expected.fill(-1);
  }
  settle(subject, witnesses, groups, source, columns, keys, votes);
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
  subject: Subject,
  witnesses: Witnesses,
  { rows, starts }: Groups,
  source: number,
  targets: number[],
): number[] {
  const { codes, values } = subject.columns[source];
  const met = values.map(() => new Uint32Array(values.length));
  const matched = values.map(() => new Uint32Array(values.length));
  const reports = targets.map((target) => subject.columns[target].codes);
  for (let group = 0; group + 1 < Math.min(starts.length, GROUPS_COMPARED); group++) {
    const members = rows.subarray(starts[group], starts[group + 1]);
    for (const a of members.filter((row) => targets.some((target) => witnesses.codes[target][row] < 0))) {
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
  subject: Subject,
  witnesses: Witnesses,
  { rows }: Groups,
  source: number,
  targets: number[],
  polls: Pick<Poll, 'winner'>[],
): TrackRecords {
  const { codes, values } = subject.columns[source];
  const made = new Float64Array(values.length);
  const agreed = new Float64Array(values.length);
  targets.forEach((target, at) => {
    for (const row of rows) {
      made[codes[row]]++;
      if (witnesses.codes[target][row] >= 0 && witnesses.codes[target][row] === polls[at].winner[row])
        agreed[codes[row]]++;
    }
  });
  return { made, agreed };
}

/** The column that names each thing's reports once each, and on which agreement with the majority depends. */
function findSource(subject: Subject, witnesses: Witnesses, groups: Groups, targets: number[]): number {
  const size = groups.rows.length;
  if (size < 4 * groups.starts.length) return -1;
  const polls = targets.map((target) => poll(groups, witnesses.codes[target], () => 1));
  let best = -1;
  // The share of the variance in agreement that the source explains.
  let most = 0.05;
  subject.columns.forEach(({ values, codes, role }, column) => {
    if (
      role !== 'category' ||
      targets.includes(column) ||
      values.length < 3 ||
      values.length > Math.min(MOST_SOURCES, size / 10)
    )
      return;
    // Periods and bands also name each thing once, but values are meant to differ between them.
    if (shareOf(subject.columns[column], (text) => /\d/.test(text)) > 0.5) return;
    let repeats = 0;
    for (let group = 0; group + 1 < groups.starts.length; group++) {
      const members = groups.rows.subarray(groups.starts[group], groups.starts[group + 1]);
      repeats += members.length - new Set(members.map((row) => codes[row])).size;
    }
    if (repeats > 0.1 * size) return;
    const { made, agreed } = trackRecords(subject, witnesses, groups, column, targets, polls);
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
  subject: Subject,
  witnesses: Witnesses,
  groups: Groups,
  source: number,
  targets: number[],
  keys: Key[][],
  votes: Votes[],
): void {
  const sources = subject.columns[source];
  const copies = countCopies(subject, witnesses, groups, source, targets);
  // The first round goes by what needs no vote: how often a source gives a usable value at all.
  const unopposed = targets.map((target) => ({ winner: witnesses.codes[target] }));
  let reliability = reliabilities(trackRecords(subject, witnesses, groups, source, targets, unopposed));
  let polls: Poll[] = [];
  const weightOf = (row: number): number =>
    row < subject.trustedRows
      ? 1e3
      : reliability[sources.codes[row]] ** SHARPNESS / copies[sources.codes[row]];
  for (let round = 0; round < ROUNDS; round++) {
    polls = targets.map((target) => poll(groups, witnesses.codes[target], weightOf));
    reliability = reliabilities(trackRecords(subject, witnesses, groups, source, targets, polls));
  }
  targets.forEach((target, at) => {
    const { claims, expected, confidence, expectedBy, support } = votes[target];
    const { winner, share } = polls[at];
    for (const row of groups.rows) {
      if (winner[row] < 0 || row < subject.trustedRows) continue;

      const agrees = winner[row] === witnesses.codes[target][row];
      [expected[row], confidence[row], expectedBy[row]] = [
        agrees ? -1 : winner[row],
        0.6 + 0.4 * share[row],
        0,
      ];
      support[row] = agrees ? 4 * share[row] : 0;
      if (agrees || witnesses.codes[target][row] < 0) continue;
      const conditions = conditionsOf(subject, keys[target][0].columns, row);
      const record = count(Math.round(100 * reliability[sources.codes[row]]));
      const reason =
        `The more reliable rows with ${describeConditions(subject, conditions)} say ${quote(subject.columns[target].values[winner[row]])}; ` +
        `${columnName(subject, source)} ${quote(sources.values[sources.codes[row]])} agrees with them ${record}% of the time.`;
      addClaim(claims, row, {
        odds: Math.min(4, logit(0.99 * share[row])),
        kind: 'dependency',
        reason,
        conditions,
      });
    }
  });
}
