// Where several sources report on the same things, learns from the answered groups whose word to take for the rest.
// Each value in a group scores the weights of the sources that give it, and a softmax picks among the values.
import { isMissing } from '../../table/meaning/missing';
import type { Consensus } from './consensus';
import { membersOf, cached, type KeyGroups, type Teacher } from './teacher';

const MOST_SOURCES = 200;
const FEWEST_ANSWERS = 2;
const ROUNDS = 60;
const RATE = 0.04;
/** Of each source's weight, and of the weight of the detector's own choice, which starts at `HEAD_START`. */
const VARIANCE = 0.5;
const HEAD_START = 4;

/** One of the values in a group. */
interface Candidate {
  code: number;
  /** Indices of weights: the sources that give it and, last, the detector if it doubts the value least. */
  backers: number[];
}

/** Adds a truth for every group that has none. */
export function pollSources(teacher: Teacher, column: number, { key, groups, truths }: Consensus): void {
  const source = cached(teacher, `source ${key}`, () => findSource(teacher, key, groups));
  if (source < 0 || truths.size < FEWEST_ANSWERS) return;
  const { values } = teacher.table.columns[column];
  const ballots = cached(teacher, `ballots ${column}`, () => collectBallots(teacher, column, source, groups));
  const answered = Array.from(truths, ([group, { text }]) => ({
    ballot: ballots[group],
    winner: ballots[group].findIndex(({ code }) => values[code] === text),
  })).filter(({ winner }) => winner >= 0);

  const start = new Float64Array(teacher.table.columns[source].values.length + 1).fill(HEAD_START, -1);
  const weights = start.slice();
  for (let round = 0; round < ROUNDS; round++) {
    for (const { ballot, winner } of answered) {
      chancesOf(ballot, weights).forEach((chance, at) => {
        for (const backer of ballot[at].backers) weights[backer] += RATE * (Number(at === winner) - chance);
      });
    }
    weights.forEach((weight, backer) => (weights[backer] -= (RATE * (weight - start[backer])) / VARIANCE));
  }
  ballots.forEach((ballot, group) => {
    if (truths.has(group) || ballot.length < 2) return;
    const chances = chancesOf(ballot, weights);
    const best = chances.indexOf(Math.max(...chances));
    if (chances[best] > 0.6)
      truths.set(group, { text: values[ballot[best].code], chance: 0.9 * chances[best] });
  });
}

function chancesOf(ballot: Candidate[], weights: Float64Array): number[] {
  const totals = ballot.map(({ backers }) => backers.reduce((sum, backer) => sum + weights[backer], 0));
  const most = Math.max(...totals);
  const odds = totals.map((total) => Math.exp(total - most));
  const sum = odds.reduce((a, b) => a + b);
  return odds.map((each) => each / sum);
}

/** The column of few values that names each of a group's rows once, or -1. */
function findSource({ table, sample }: Teacher, key: number[], groups: KeyGroups): number {
  if (table.rowCount < 4 * groups.starts.length) return -1;
  const sampled = Array.from(sample.subarray(0, 30), (row) => groups.kindOfRow[row]);
  return table.columns.findIndex(({ values, codes }, column) => {
    if (key.includes(column) || values.length > MOST_SOURCES) return false;
    const differ = (group: number): boolean => {
      const members = membersOf(groups, group);
      return (
        members.length <= MOST_SOURCES &&
        new Set(members.map((row) => codes[row])).size >= 0.9 * members.length
      );
    };
    return sampled.filter(differ).length >= 0.9 * sampled.length;
  });
}

function collectBallots(
  { table, detected }: Teacher,
  column: number,
  source: number,
  groups: KeyGroups,
): Candidate[][] {
  const { codes, values } = table.columns[column];
  const { scores } = detected[column];
  const sources = table.columns[source];
  return Array.from(groups.firstRows, (_, group) => {
    const ballot = new Map<number, Candidate>();
    let soundest = -1;
    for (const row of membersOf(groups, group)) {
      if (isMissing(values[codes[row]])) continue;
      if (!ballot.has(codes[row])) ballot.set(codes[row], { code: codes[row], backers: [] });
      ballot.get(codes[row])!.backers.push(sources.codes[row]);
      if (soundest < 0 || scores[row] < scores[soundest]) soundest = row;
    }
    ballot.get(codes[soundest])?.backers.push(sources.values.length);
    return [...ballot.values()];
  });
}
