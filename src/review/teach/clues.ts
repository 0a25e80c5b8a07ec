// Guesses at why a cell was wrong. Each is a test that other cells can be put to. What the correction took away
// is the likeliest cause, so the text is compared with what it became.
import { columnName, quote } from '../../detect/wording';
import { isMissing } from '../../table/meaning/missing';
import { parseNumber } from '../../table/meaning/number';
import { shapeOf } from '../../table/shape';
import { cellText } from '../../table/table';
import type { Inferred } from '../rewrite/infer';
import { applyRewrite, exactShape } from '../rewrite/rewrite';
import type { Example } from './examples';
import { countOf, noted, type Teacher } from './notebook';

export interface Clue {
  id: string;
  /** The column whose text is tested: the taught one, or another of the same row. */
  column: number;
  test(text: string): boolean;
  /** Before any evidence, the odds that the cells which pass are wrong. */
  odds: number;
  /** Completes "Like the cell that you corrected, …". */
  words: string;
  /** Set where a corrected text may pass too, as a date does once its parts have changed places. */
  survives?: boolean;
}

const LONGEST_SHAPE = 24;
const MOST_MARKS = 6;
const MOST_NEIGHBOURS = 10;

const CHARACTER_CLASSES: [name: string, pattern: RegExp, odds: number][] = [
  ['garbled characters', /[\p{M}\p{Cc}\p{Co}\uFFFD]/u, 0.5],
  ['a character outside ASCII', /[^\0-\x7f]/, 0.1],
  ['a space at one end', /^\s|\s$/, 0.3],
  ['a double space', /\s\s/, 0.2],
  ['a letter', /\p{L}/u, 0.1],
  ['a digit', /\d/, 0.05],
  ['a capital', /\p{Lu}/u, 0.05],
  ['a small letter', /\p{Ll}/u, 0.05],
  ['a space', /\s/, 0.02],
];

/** Matches the texts that have this shape, at a fraction of the cost of working out each one's. */
function shapeTest(shape: string): (text: string) => boolean {
  const runs: Record<string, string> = {
    a: '[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}]+',
    A: '\\p{Lu}+',
    '9': '\\p{Nd}+',
  };
  const source = Array.from(shape, (mark) => runs[mark] ?? `\\u{${mark.codePointAt(0)!.toString(16)}}`);
  const pattern = new RegExp(`^${source.join('')}$`, 'u');
  return (text) => pattern.test(text);
}

/** What the example's own text suggests. */
export function textClues(teacher: Teacher, column: number, { text, to, code }: Example): Clue[] {
  const clues: Clue[] = [];
  // With no correction to compare with, any trait may be the cause, and none is likely.
  const add = (id: string, odds: number, words: string, test: Clue['test']): void => {
    if (!test(text) || (to !== undefined && test(to))) return;
    clues.push({ id, column, test, words, odds: to === undefined ? odds / 4 : odds });
  };
  const fix = to ?? '';
  const { counts } = teacher.table.columns[column];
  // One everyday value put for another is a fault of the row, and says little of the value.
  const swapped =
    !isMissing(text) &&
    counts[code] > 4 &&
    (countOf(teacher, column, fix) > 0 || shapeOf(fix) === shapeOf(text));
  add(
    `value ${text}`,
    swapped && !isMissing(fix) ? 0.004 : 0.15,
    `it holds ${quote(text)}`,
    (other) => other === text,
  );
  add('missing', 0.03, 'it has no real value', isMissing);
  if (text === '') return clues;

  for (const [name, pattern, odds] of CHARACTER_CLASSES) {
    if (to !== '') add(name, odds, `it has ${name}`, (other) => pattern.test(other));
  }
  const gone = (items: string[]): string[] => [...new Set(items)].filter((item) => !fix.includes(item));
  const characters = gone([...text.slice(0, 500)]);
  for (const character of characters.slice(0, MOST_MARKS)) {
    const odds = /[a-z\d]/i.test(character) ? 0.002 : 0.1;
    add(`has ${character}`, odds / characters.length, `it has ${quote(character)}`, (other) =>
      other.includes(character),
    );
  }
  const words = gone(text.slice(0, 500).match(/\p{L}{2,}/gu) ?? []);
  for (const word of words.slice(0, MOST_MARKS)) {
    add(`has ${word}`, 0.02 / words.length, `it has ${quote(word)}`, (other) => other.includes(word));
  }

  const shape = shapeOf(text);
  const like = `it is written like ${quote(text)}`;
  if (shape.length <= LONGEST_SHAPE && to !== '') add(`shape ${shape}`, 0.05, like, shapeTest(shape));
  if (text.length <= LONGEST_SHAPE && to !== '') {
    const exact = exactShape(text);
    add(
      `exact ${exact}`,
      /\d/.test(text) ? 0.02 : 0.002,
      like,
      (other) => other.length === exact.length && exactShape(other) === exact,
    );
  }
  if (fix !== '' && fix.length <= LONGEST_SHAPE) {
    const unlike = `it is not written like ${quote(fix)}`;
    const hasShape = shapeTest(shapeOf(fix));
    const exact = exactShape(fix);
    const hasExactShape = (other: string): boolean =>
      other.length === exact.length && exactShape(other) === exact;
    if (isUsual(teacher, column, shapeOf(fix), hasShape))
      add(`not ${shapeOf(fix)}`, 0.04, unlike, (other) => other !== '' && !hasShape(other));
    if (isUsual(teacher, column, `exactly ${exact}`, hasExactShape))
      add(`not exactly ${exact}`, 0.04, unlike, (other) => other !== '' && !hasExactShape(other));
  }
  const longest = 2 ** Math.floor(Math.log2(text.length));
  if (fix !== '') add(`from ${longest} long`, 0.005, 'it is long', (other) => other.length >= longest);
  const number = parseNumber(text);
  add(`from ${number}`, 0.003, `it is ${text} or more`, (other) => parseNumber(other) >= number);
  add(`up to ${number}`, 0.003, `it is ${text} or less`, (other) => parseNumber(other) <= number);
  return clues;
}

function isUsual(teacher: Teacher, column: number, id: string, test: Clue['test']): boolean {
  return noted(teacher, 'small', `usual ${column} ${id}`, () => {
    const texts = Array.from(teacher.sample, (row) => cellText(teacher.table, row, column)).filter(Boolean);
    return texts.filter(test).length >= 0.8 * texts.length;
  });
}

/** That a rewrite fits a cell, alone or for some sizes of one of its numbers. */
export function rewriteClues(
  teacher: Teacher,
  column: number,
  { id, rewrite, made }: Inferred,
  examples: Example[],
): Clue[] {
  const fits = (text: string): boolean => applyRewrite(rewrite, text) !== undefined;
  const givesKnown = (text: string): boolean => {
    const result = applyRewrite(rewrite, text);
    return result !== undefined && countOf(teacher, column, result) > 0;
  };
  const words = 'it takes the same change';
  // A rewrite that can be applied to its own result gives no sign of which cells need it.
  const survives = made.some(([, to]) => fits(to));
  const clues: Clue[] = [
    { id, column, test: fits, words, survives, odds: survives ? 0.003 : 0.3 },
    { id: `known ${id}`, column, test: givesKnown, words, survives, odds: survives ? 0.001 : 0.03 },
  ];
  const numbersOf = (text: string): number[] => (text.match(/\d+/g) ?? []).slice(0, 4).map(Number);
  const right = examples.filter(({ wrong, text }) => !wrong && fits(text)).map(({ text }) => numbersOf(text));
  const wrong = made.map(([from]) => numbersOf(from));
  for (const place of right.length > 0 ? wrong[0].keys() : []) {
    for (const sign of [1, -1]) {
      const edge = Math.max(...wrong.map((numbers) => sign * numbers[place]));
      const beyond = Math.min(...right.map((numbers) => sign * numbers[place]).filter((size) => size > edge));
      const cut = (edge + beyond) / 2;
      const test = (text: string): boolean => fits(text) && sign * numbersOf(text)[place] < cut;
      if (Number.isFinite(cut))
        clues.push({ id: `${id} ${place} ${sign} ${cut}`, column, test, words, survives, odds: 0.002 });
    }
  }
  return clues;
}

/** That a question about the column covers a cell, and that the whole column is wrong. */
export function columnClues(teacher: Teacher, column: number, examples: Example[]): Clue[] {
  const clues = teacher.detected[column].offers.map(({ id, change }): Clue => {
    const answered = examples.some(({ text, to }) => to !== undefined && change(text) === to);
    const test = (text: string): boolean => change(text) !== undefined;
    return {
      id,
      column,
      test,
      words: 'it has the oddity that much of this column shares',
      odds: answered ? 0.5 : 0.02,
    };
  });
  const words = 'it is in a column where every cell has needed a change';
  return [...clues, { id: 'all', column, test: (text) => text !== '', words, survives: true, odds: 2e-5 }];
}

/** What the rest of the row suggests: errors come in batches, from one source or in another system's format. */
export function rowClues(teacher: Teacher, column: number, { row }: Example): Clue[] {
  const { table, detected } = teacher;
  const clues: Clue[] = [];
  table.columns.forEach(({ values, codes, counts }, other) => {
    if (other === column) return;
    const text = values[codes[row]];
    const where = `it is in a row whose ${columnName(table, other)} is`;
    const share = counts[codes[row]] / table.rowCount;
    if (counts[codes[row]] >= 5 && share < 0.5 && values.length <= table.rowCount / 10) {
      const test = (each: string): boolean => each === text;
      clues.push({ id: `value ${text}`, column: other, test, words: `${where} ${quote(text)}`, odds: 2e-4 });
    }
    const shape = shapeOf(text.slice(0, 200));
    if (detected[other].scores[row] > 0.3 && shape.length <= LONGEST_SHAPE) {
      const words = `${where} written like ${quote(text)}`;
      clues.push({ id: `shape ${shape}`, column: other, test: shapeTest(shape), words, odds: 1e-3 });
    }
  });
  return clues.sort((a, b) => b.odds - a.odds).slice(0, MOST_NEIGHBOURS);
}
