// Decides which clues are rules: tests whose cells are wrong, whatever the detector thought. A rule earns belief by
// accounting for errors that the detector missed, and loses it for each right cell that it covers. Clues that account
// for the same errors are rivals and share that belief, so a cell that meets only some of them stays in doubt.
import { cellText } from '../../table/table';
import { FLAG_SCORE } from '../../detect/findings';
import type { Clue } from './clues';
import type { Example } from './examples';
import { maskOf, cached, type Teacher } from './teacher';

export interface Rule {
  clue: Clue;
  /** The chance that the rule holds and strikes a given cell that it covers. */
  strength: number;
  /** The wrong examples that it covers. */
  support: number;
}

/** Rivals: at most one of them holds. */
export type Rivals = Rule[];

/** A rule may strike nearly all of its cells, most of them, or half. Each rate has its weight. */
const RATES: [rate: number, weight: number][] = [
  [0.98, 0.8],
  [0.8, 0.15],
  [0.5, 0.05],
];
/** The chance that a cell is wrong, or marked wrong by mistake, for no reason that a clue or the detector could give. */
const LEAK = 0.015;
/** An error that was flagged anyway still speaks a little for a clue that its correction removed, up to a limit. */
const FLAGGED_SUPPORT = 1.6;
const MOST_FLAGGED_SUPPORT = 50;
/** Against a clue, for each corrected text that still passes it. */
const SURVIVOR_PENALTY = 0.2;
const MOST_SETS = 6;
const DRAWS = 8;
/** Weaker rules would flag nothing at any sensitivity, and cost a pass over the column. */
const WEAKEST = 0.05;

interface Case {
  clue: Clue;
  /** Indices of the wrong examples that it covers. */
  covered: number[];
  rightCovered: number;
  /** Its odds, given all but the missed errors and the right cells. */
  odds: number;
}

/** Also gives, for each example, the chance that some rule accounts for it. */
export function findRules(
  teacher: Teacher,
  column: number,
  clues: Clue[],
  examples: Example[],
): { sets: Rivals[]; explained: number[] } {
  let cases = clues
    .map((clue) => makeCase(teacher, column, clue, examples))
    .filter(({ covered }) => covered.length > 0);
  // A flagged cell was looked at because it was flagged, so that it is wrong is no surprise.
  const expected = examples.map(({ score }) => (score >= FLAG_SCORE ? 1 : Math.max(score, LEAK)));
  const explained = examples.map(() => 0);
  const sets: Rivals[] = [];
  while (sets.length < MOST_SETS && cases.length > 0) {
    const weighed = cases.map((each) => ({ ...each, ...weigh(each, expected) }));
    for (const each of weighed)
      if (each.belief > WEAKEST / 10) each.belief *= plausibility(teacher, column, each.clue);
    const [best] = weighed.sort((a, b) => b.belief - a.belief);
    if (best.belief < WEAKEST) break;
    const surprise = (covered: number[]): number => covered.reduce((sum, at) => sum + 1.1 - expected[at], 0);
    const isRival = ({ covered }: Case): boolean =>
      surprise(covered.filter((at) => best.covered.includes(at))) >= 0.6 * surprise(covered);
    const rivals = weighed.filter(isRival);
    const struck = examples.map(() => 0);
    sets.push(
      representatives(rivals).map(([{ clue, covered, rate }, chance]) => {
        for (const at of covered) struck[at] += rate * chance;
        return { clue, strength: rate * chance, support: covered.length };
      }),
    );
    struck.forEach((chance, at) => {
      expected[at] += (1 - expected[at]) * chance;
      explained[at] += (1 - explained[at]) * chance;
    });
    cases = cases.filter((each) => !isRival(each));
  }
  return { sets, explained };
}

/** A few of the rivals, evenly spaced through their belief, each with the chance that it or one like it holds. */
function representatives<Rival extends { belief: number }>(rivals: Rival[]): [Rival, number][] {
  const total = rivals.reduce((sum, { belief }) => sum + belief, 0);
  const drawsUpTo = (belief: number): number => Math.round((DRAWS * belief) / total);
  let before = 0;
  return rivals.flatMap((rival): [Rival, number][] => {
    const draws = -drawsUpTo(before) + drawsUpTo((before += rival.belief));
    return draws > 0 ? [[rival, ((draws / DRAWS) * total) / (1 + total)]] : [];
  });
}

/** Raises `scores` in place. Rivals add up, since only one can hold; sets are independent causes. */
export function applyRules(teacher: Teacher, sets: Rivals[], scores: Float32Array): void {
  const { columns } = teacher.table;
  // Work is done for each value where it can be, which leaves one pass over the rows for each column tested.
  const sparedByColumn = new Map<number, Float32Array>();
  for (const rivals of sets) {
    for (const tested of new Set(rivals.map(({ clue }) => clue.column))) {
      const { length } = columns[tested].values;
      const struck = new Float32Array(length);
      for (const { clue, strength } of rivals.filter((rule) => rule.clue.column === tested)) {
        const mask = maskOf(teacher, tested, clue.id, clue.test);
        for (let code = 0; code < length; code++) struck[code] += strength * mask[code];
      }
      const spared = sparedByColumn.get(tested) ?? new Float32Array(length).fill(1);
      for (let code = 0; code < length; code++) spared[code] *= 1 - struck[code];
      sparedByColumn.set(tested, spared);
    }
  }
  for (const [tested, spared] of sparedByColumn) {
    const { codes } = columns[tested];
    for (let row = 0; row < codes.length; row++) scores[row] += (1 - scores[row]) * (1 - spared[codes[row]]);
  }
}

function makeCase({ table }: Teacher, column: number, clue: Clue, examples: Example[]): Case {
  const found: Case = { clue, covered: [], rightCovered: 0, odds: clue.odds };
  const ofText = clue.column === column && !clue.survives;
  let flaggedSupport = 1;
  examples.forEach(({ row, wrong, to, score }, at) => {
    const survived = ofText && to !== undefined && clue.test(to);
    if (survived) found.odds *= SURVIVOR_PENALTY;
    if (!clue.test(cellText(table, row, clue.column))) return;
    if (wrong) found.covered.push(at);
    else found.rightCovered++;
    if (ofText && to !== undefined && !survived && score >= FLAG_SCORE) flaggedSupport *= FLAGGED_SUPPORT;
  });
  found.odds *= Math.min(flaggedSupport, MOST_FLAGGED_SUPPORT);
  return found;
}

/** The odds that the clue is a rule, and the share of its cells that it then strikes. */
function weigh({ covered, rightCovered, odds }: Case, expected: number[]): { belief: number; rate: number } {
  let belief = 0;
  let rates = 0;
  for (const [rate, weight] of RATES) {
    let likelihood = weight * (1 - rate) ** rightCovered;
    for (const at of covered) likelihood *= 1 + (rate * (1 - expected[at])) / expected[at];
    belief += likelihood;
    rates += likelihood * rate;
  }
  return { belief: belief * odds, rate: rates / belief };
}

/** A rule that would overturn many cells which the detector found sound needs more evidence than one that would not. */
function plausibility(teacher: Teacher, column: number, clue: Clue): number {
  return cached(teacher, `plausible ${column} ${clue.column} ${clue.id}`, () => {
    const { table, sample, detected } = teacher;
    let overturned = 0;
    for (const row of sample) {
      if (clue.test(cellText(table, row, clue.column))) overturned += 1 - detected[column].scores[row];
    }
    return 1 / (1 + (8 * overturned) / sample.length);
  });
}
