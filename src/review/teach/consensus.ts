// Carries an answer to the rows that share its key: once one row gives a flight's time, the rest are right or wrong by it.
import { FLAG_SCORE } from '../../detect/findings';
import { isMissing } from '../../table/meaning/missing';
import { cellText } from '../../table/table';
import type { Example } from './examples';
import { keyGroups, membersOf, cached, type KeyGroups, type Revision, type Teacher } from './teacher';

/** How often an answer is itself a mistake. */
const SLIP = 0.02;
/** What an answer adds to the log odds of a dissenter that the detector had already weighed against the same value. */
const CONFIRMATION = 2;

/** What a group's cells should hold. */
export interface Truth {
  text: string;
  chance: number;
  /** The answer that gave it. */
  from: Example;
}

export interface Consensus {
  key: number[];
  groups: KeyGroups;
  sound: Uint8Array;
  /** The chance that rows which share the key must agree in this column. */
  binds: number;
  /** By group. */
  truths: Map<number, Truth>;
}

/** For each row, 1 unless its key is blank or in doubt, which may put it in the wrong group. */
function soundRows(teacher: Teacher, key: number[]): Uint8Array {
  return cached(teacher, `sound ${key}`, () => {
    const sound = new Uint8Array(teacher.table.rowCount).fill(1);
    for (const column of key) {
      const { codes, values } = teacher.table.columns[column];
      const { scores } = teacher.detected[column];
      const blank = values.indexOf('');
      for (let row = 0; row < sound.length; row++)
        if (scores[row] >= FLAG_SCORE || codes[row] === blank) sound[row] = 0;
    }
    return sound;
  });
}

export function findConsensus(teacher: Teacher, column: number, examples: Example[]): Consensus | undefined {
  const key = teacher.detected[column].evidence?.keys[0];
  if (!key || examples.length === 0) return undefined;
  const groups = keyGroups(teacher, key);
  const sound = soundRows(teacher, key);
  const { dissent, doubted } = measureDissent(teacher, column, groups, sound);
  const answers = new Map<number, Example[]>();
  for (const example of examples) {
    const known = !example.wrong || example.to !== undefined;
    const group = groups.distinctOfRow[example.row];
    if (known && sound[example.row]) answers.set(group, [...(answers.get(group) ?? []), example]);
  }

  // The key binds the column if the detector doubts those who dissent, and if the answers bear it out.
  let borneOut = 4 * doubted;
  let belied = 4 * (1 - doubted);
  const truths = new Map<number, Truth>();
  for (const [group, given] of answers) {
    const [from] = given;
    const text = from.to ?? from.text;
    const members = membersOf(groups, group);
    if (members.length < 2) continue;
    const share = shareHolding(teacher, column, members, text);
    const agreed = given.every((other) => (other.to ?? other.text) === text);
    if (!agreed) belied += 3;
    else if (from.wrong && share > 0 && isPlausible(teacher, column, from.row)) borneOut += 2;
    else if (!from.wrong && share < 0.5) belied += 1 - Math.min(1, 2 * dissent);
    // Where groups seldom disagree, an answer against a firm majority is as likely to be a slip.
    const likely = share >= 0.5 ? 1 : dissent * (share + 0.1);
    if (agreed && !isMissing(text))
      truths.set(group, { text, chance: likely / (likely + SLIP ** given.length), from });
  }
  return { key, groups, sound, truths, binds: borneOut / (borneOut + belied) };
}

export function reviseByConsensus(
  { table }: Teacher,
  column: number,
  consensus: Consensus | undefined,
): Revision {
  if (!consensus) return (_, score) => score;
  const { groups, sound, truths, binds } = consensus;
  const { codes, values } = table.columns[column];
  return (row, score) => {
    const truth = truths.get(groups.distinctOfRow[row]);
    if (!truth || !sound[row]) return score;
    const { text, chance, from } = truth;
    const weight = chance * Math.min(1, 1.1 * binds);
    if (values[codes[row]] === text) return score * (1 - weight);
    const surprised = from.wrong !== from.score >= FLAG_SCORE;
    if (surprised) return score + weight * (codes[row] === from.code ? 1 : binds) * (1 - score);
    const boost = Math.exp(weight * CONFIRMATION);
    return (score * boost) / (1 - score + score * boost);
  };
}

/** What the row's cell should hold, where that is more likely than not. */
export function truthFor(consensus: Consensus | undefined, row: number): Truth | undefined {
  if (!consensus) return undefined;
  const truth = consensus.truths.get(consensus.groups.distinctOfRow[row]);
  const isLikely = truth && truth.chance * consensus.binds >= FLAG_SCORE;
  return isLikely && consensus.sound[row] ? truth : undefined;
}

/** Whether the cell's text would pass in some other row. Only such cells say anything about the key. */
function isPlausible({ table, detected }: Teacher, column: number, row: number): boolean {
  const kind = detected[column].explain(row)?.kind;
  return (kind === undefined || kind === 'dependency') && cellText(table, row, column) !== '';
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

/** How often a row differs from its group, and in how many pairs that differ the detector doubts one. */
function measureDissent(
  teacher: Teacher,
  column: number,
  groups: KeyGroups,
  sound: Uint8Array,
): { dissent: number; doubted: number } {
  return cached(teacher, `dissent ${column}`, () => {
    const { codes } = teacher.table.columns[column];
    const { scores } = teacher.detected[column];
    let [pairs, differing, doubted] = [0, 0, 0];
    teacher.sample.forEach((row, at) => {
      const members = membersOf(groups, groups.distinctOfRow[row]);
      const other = members[at % members.length];
      const telling = isPlausible(teacher, column, row) && isPlausible(teacher, column, other);
      if (other === row || !telling || !sound[row]) return;
      pairs++;
      if (codes[row] === codes[other]) return;
      differing++;
      doubted += Math.max(scores[row], scores[other]);
    });
    // A pair differs when either row dissents.
    return { dissent: (differing + 0.5) / (2 * pairs + 1), doubted: (doubted + 0.7) / (differing + 1) };
  });
}
