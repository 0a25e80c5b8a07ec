// Carries an answer to the rows that share its key: once one row gives a flight's time, the rest are right or wrong by it.
import type { Condition } from '../../detect/findings';
import { isMissing } from '../../table/meaning/missing';
import { cellText } from '../../table/table';
import type { Example } from './examples';
import { keyGroups, noted, type KeyGroups, type Teacher } from './notebook';
import { pollSources } from './sources';

/** How often an answer is itself a mistake. */
const SLIP = 0.02;
/** From this share of dissent within groups, the majority is a poor guide and the sources are weighed. */
const DISPUTED = 0.15;

/** What a group's cells should hold. */
export interface Truth {
  text: string;
  chance: number;
  /** The row that gave it, or nothing where it comes from weighing the sources. */
  from?: number;
}

export interface Consensus {
  key: number[];
  groups: KeyGroups;
  /** By group. */
  truths: Map<number, Truth>;
}

export function membersOf({ rows, starts }: KeyGroups, group: number): Uint32Array {
  return rows.subarray(starts[group], starts[group + 1]);
}

/** A row whose key is itself in doubt may be in the wrong group. */
export function hasSoundKey({ table, detected }: Teacher, key: number[], row: number): boolean {
  return key.every((column) => detected[column].scores[row] < 0.5 && cellText(table, row, column) !== '');
}

export function conditionsOf({ table }: Teacher, key: number[], row: number): Condition[] {
  return key.map((column) => ({ column, value: cellText(table, row, column) }));
}

export function findConsensus(teacher: Teacher, column: number, examples: Example[]): Consensus | undefined {
  const key = teacher.detected[column].evidence?.keys[0];
  if (!key) return undefined;
  const groups = keyGroups(teacher, key);
  const { dissent, doubted } = measureDissent(teacher, column, key, groups);
  const answers = new Map<number, Example[]>();
  for (const example of examples) {
    const known = !example.wrong || example.to !== undefined;
    const group = groups.kindOfRow[example.row];
    if (known && hasSoundKey(teacher, key, example.row))
      answers.set(group, [...(answers.get(group) ?? []), example]);
  }

  // The key binds the column if the detector doubts those who dissent, and if the answers bear it out.
  let borneOut = 4 * doubted;
  let belied = 4 * (1 - doubted);
  const truths = new Map<number, Truth>();
  for (const [group, given] of answers) {
    const [text, ...others] = given.map((example) => example.to ?? example.text);
    const members = membersOf(groups, group);
    if (members.length < 2) continue;
    const share = shareHolding(teacher, column, members, text);
    const agreed = others.every((other) => other === text);
    if (!agreed) belied += 3;
    else if (given[0].wrong && given[0].text !== '' && share > 0) borneOut += 2;
    else if (!given[0].wrong && share < 0.5) belied += 1 - Math.min(1, 2 * dissent);
    // Where groups seldom disagree, an answer against a firm majority is as likely to be a slip.
    const likely =
      share >= 0.5
        ? 1
        : (2 * dissent * (share + 0.1)) /
          (1 + Math.log10(members.length) ** 2 * (1 - 2 * Math.min(dissent, 0.5)));
    const chance = likely / (likely + SLIP ** given.length);
    if (agreed && !isMissing(text)) truths.set(group, { text, chance, from: given[0].row });
  }
  const binds = borneOut / (borneOut + belied);
  if (dissent >= DISPUTED && binds > 0.5) pollSources(teacher, column, { key, groups, truths });
  for (const truth of truths.values()) truth.chance *= Math.min(1, binds ** 2 + 0.2 * binds);
  return { key, groups, truths };
}

/** Of the members that hold anything. */
function shareHolding({ table }: Teacher, column: number, members: Uint32Array, text: string): number {
  const stride = Math.ceil(members.length / 200);
  let filled = 0;
  let holding = 0;
  for (let at = 0; at < members.length; at += stride) {
    const held = cellText(table, members[at], column);
    filled += Number(held !== '');
    holding += Number(held === text);
  }
  return holding / Math.max(1, filled);
}

/** How often two rows of a group disagree, and in how many of those pairs the detector doubts one. */
function measureDissent(
  teacher: Teacher,
  column: number,
  key: number[],
  groups: KeyGroups,
): { dissent: number; doubted: number } {
  return noted(teacher, 'small', `dissent ${column}`, () => {
    const { codes, values } = teacher.table.columns[column];
    const { scores } = teacher.detected[column];
    let [pairs, differing, doubted] = [0, 0, 0];
    teacher.sample.forEach((row, at) => {
      const members = membersOf(groups, groups.kindOfRow[row]);
      const other = members[at % members.length];
      if (
        other === row ||
        !hasSoundKey(teacher, key, row) ||
        values[codes[row]] === '' ||
        values[codes[other]] === ''
      )
        return;
      pairs++;
      if (codes[row] === codes[other]) return;
      differing++;
      doubted += Math.max(scores[row], scores[other]);
    });
    // A pair differs when either row dissents.
    return { dissent: (differing + 0.5) / (2 * pairs + 1), doubted: (doubted + 0.7) / (differing + 1) };
  });
}
