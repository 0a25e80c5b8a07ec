// Decides which clues are rules: tests whose cells are wrong, whatever the detector thought. A clue needs two errors
// for it and no right cell against it. Its odds then grow with each error that it covers and that nothing else explains:
//
//   odds = prior odds × Π 1 / P(the error, without the clue)
//
// Clues that cover the same errors are rivals and share one belief, so a cell that meets only some of them stays in doubt.
import { FLAG_SCORE } from '../../detect/findings';
import { cellText } from '../../table/table';
import type { Clue } from './clues';
import type { Example } from './examples';
import { cached, maskOf, type Revision, type Teacher } from './teacher';

export const FEWEST_ERRORS = 2;
/** The chance that a cell is wrong for no reason that a clue or the detector could give. */
const LEAK = 0.015;
/** For a clue, for each flagged error whose correction removed it; against, for each corrected text that still has it. */
const REMOVED = 1.6;
const SURVIVED = 0.2;
/** A clue that would overturn the whole column needs this many times the evidence. */
const OVERTURNING = 8;
const MOST_SETS = 6;
const MOST_RIVALS = 8;
/** Weaker rules would flag nothing at any sensitivity, and cost a pass over the column. */
const WEAKEST = 0.05;

export interface Rule {
  clue: Clue;
  covers(row: number): boolean;
  /** The chance that it holds. */
  strength: number;
  /** How many errors it covers. */
  support: number;
}

interface Candidate {
  clue: Clue;
  errors: Example[];
  odds: number;
}

/** Strongest first. */
export function findRules(teacher: Teacher, column: number, clues: Clue[], examples: Example[]): Rule[] {
  let candidates = clues.flatMap((clue) => candidateOf(teacher, column, clue, examples) ?? []);
  // A flagged cell was looked at because it was flagged, so that it is wrong is no surprise.
  const expected = new Map(
    examples.map((example) => [example, example.score >= FLAG_SCORE ? 1 : Math.max(example.score, LEAK)]),
  );
  const surprise = (errors: Example[]): number =>
    errors.reduce((sum, error) => sum + 1.1 - expected.get(error)!, 0);
  const rules: Rule[] = [];
  for (let set = 0; set < MOST_SETS; set++) {
    const weighed = candidates
      .map((each) => ({
        ...each,
        belief: each.errors.reduce(
          (odds, error) => Math.min(odds / expected.get(error)!, Number.MAX_SAFE_INTEGER ** 4),
          each.odds,
        ),
      }))
      .sort((a, b) => b.belief - a.belief);
    const [best] = weighed;
    if (!best || best.belief < WEAKEST) break;
    const isRival = ({ errors }: Candidate): boolean =>
      surprise(errors.filter((error) => best.errors.includes(error))) >= 0.6 * surprise(errors);
    const rivals = weighed.filter(isRival).slice(0, MOST_RIVALS);
    const total = rivals.reduce((sum, { belief }) => sum + belief, 1);
    for (const { clue, errors, belief } of rivals) {
      const strength = belief / total;
      if (strength < WEAKEST) continue;
      const mask = maskOf(teacher, clue.column, clue.id, clue.test);
      const { codes } = teacher.table.columns[clue.column];
      rules.push({ clue, covers: (row) => mask[codes[row]] === 1, strength, support: errors.length });
      for (const error of errors) expected.set(error, Math.min(1, expected.get(error)! + strength));
    }
    candidates = candidates.filter((each) => !isRival(each));
  }
  return rules.sort((a, b) => b.strength - a.strength);
}

/** Rivals exclude each other, so their chances add up. */
export function reviseByRules(rules: Rule[]): Revision {
  return (row, score) => {
    let chance = 0;
    for (const rule of rules) if (rule.covers(row)) chance += rule.strength;
    return score + (1 - score) * Math.min(chance, 1 - LEAK);
  };
}

function candidateOf(
  teacher: Teacher,
  column: number,
  clue: Clue,
  examples: Example[],
): Candidate | undefined {
  const { table, sample, detected } = teacher;
  const passes = (row: number): boolean => clue.test(cellText(table, row, clue.column));
  const errors = examples.filter(({ row }) => passes(row));
  if (errors.length < FEWEST_ERRORS || errors.some(({ wrong }) => !wrong)) return undefined;
  const overturned = cached(
    teacher,
    `overturned ${column} ${clue.column} ${clue.id}`,
    () =>
      sample.reduce((sum, row) => sum + (passes(row) ? 1 - detected[column].scores[row] : 0), 0) /
      sample.length,
  );
  let odds = clue.odds / (1 + OVERTURNING * overturned);
  for (const example of clue.column === column && !clue.survives ? examples : []) {
    if (example.to === undefined) continue;
    if (clue.test(example.to)) odds *= SURVIVED;
    else if (example.score >= FLAG_SCORE && errors.includes(example)) odds *= REMOVED;
  }
  return { clue, errors, odds };
}
