// Guesses at why a cell was wrong. Each is a test that other cells can be put to. What the correction took away
// is the likeliest cause, so the text is compared with what it became.
import { distance } from 'fastest-levenshtein';
import { FLAG_SCORE } from '../../detect/findings';
import { columnName, quote } from '../../detect/wording';
import { isMissing } from '../../table/meaning/missing';
import { parseNumber } from '../../table/meaning/number';
import { shapeOf } from '../../table/shape';
import { cellText } from '../../table/table';
import type { Inferred } from '../../rewrite/infer';
import { applyFitted } from '../../rewrite/fit';
import { exactShape } from '../../rewrite/rewrite';
import type { Example } from './examples';
import { counterOf, cached, type Teacher } from './teacher';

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

/** Clues are drawn from this many of the errors, and tested on all of them. */
const MOST_SEEDS = 12;
const LONGEST_SHAPE = 24;
const MOST_MARKS = 6;
/** Numbers of rows. */
const RARE = 2;
const COMMON = 10;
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

export function gatherClues(
  teacher: Teacher,
  column: number,
  examples: Example[],
  rewrites: Inferred[],
): Clue[] {
  const missed = (example: Example): number => Number(example.score < FLAG_SCORE);
  const seeds = examples
    .filter(({ wrong }) => wrong)
    .sort((a, b) => missed(b) - missed(a))
    .slice(0, MOST_SEEDS);
  const clues = [
    ...seeds.flatMap((seed) => textClues(teacher, column, seed)),
    ...seeds.filter(missed).flatMap((seed) => rowClues(teacher, column, seed)),
    ...rewrites.flatMap((rewrite) => rewriteClues(teacher, column, rewrite, examples)),
    ...columnClues(teacher, column, examples),
  ];
  // Of a clue that several examples suggest, the likeliest form comes last and stands.
  clues.sort((a, b) => a.odds - b.odds);
  return [...new Map(clues.map((clue) => [`${clue.column} ${clue.id}`, clue])).values()];
}

/** Matches the texts that have this shape, at a fraction of the cost of working out each one's. */
function shapeTest(teacher: Teacher, shape: string): (text: string) => boolean {
  const runs: Record<string, string> = {
    a: '[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}]+',
    A: '\\p{Lu}+',
    '9': '\\p{Nd}+',
  };
  const source = Array.from(shape, (mark) => runs[mark] ?? `\\u{${mark.codePointAt(0)!.toString(16)}}`);
  // Unicode classes are slow to compile.
  const pattern = cached(teacher, `pattern ${shape}`, () => new RegExp(`^${source.join('')}$`, 'u'));
  return (text) => pattern.test(text);
}

function exactShapeTest(exact: string): (text: string) => boolean {
  return (text) => text.length === exact.length && exactShape(text) === exact;
}

function placesOf(text: string): number {
  return /\.(\d+)$/.exec(text)?.[1].length ?? 0;
}

/** Whether the fix is another value altogether. Then every trait differs, and none of them is to blame. */
function isReplaced(text: string, fix: string): boolean {
  const [before, after] = [text, fix].map((each) => each.slice(0, 100).toLowerCase());
  return !before.includes(after) && distance(before, after) > 0.5 * Math.max(before.length, after.length);
}

/** What the example's own text suggests. */
function textClues(teacher: Teacher, column: number, { text, to }: Example): Clue[] {
  const clues: Clue[] = [];
  // With no correction to compare with, any trait may be the cause, and none is likely.
  const add = (id: string, odds: number, words: string, test: Clue['test']): void => {
    if (!test(text) || (to !== undefined && test(to))) return;
    clues.push({ id, column, test, words, odds: to === undefined ? odds / 4 : odds });
  };
  const countOf = counterOf(teacher, column);
  const fix = to ?? '';
  const replaced = isReplaced(text, fix);
  // One everyday value put for another is a fault of the row, and says little of the value.
  const isEveryday = countOf(fix) > 0 || shapeOf(fix) === shapeOf(text);
  const ofTheRow =
    !isMissing(text) && !isMissing(fix) && (replaced || (isEveryday && !/\p{L}{4}/u.test(text)));
  add(`value ${text}`, ofTheRow ? 0.004 : 0.15, `it holds ${quote(text)}`, (other) => other === text);
  add('missing', 0.03, 'it has no real value', isMissing);
  if (text === '') return clues;

  for (const [name, pattern, odds] of CHARACTER_CLASSES) {
    if (to !== '') add(name, odds, `it has ${name}`, (other) => pattern.test(other));
  }
  const gone = (items: string[]): string[] => [...new Set(items)].filter((item) => !fix.includes(item));
  const characters = gone([...text.slice(0, 500)]);
  for (const character of characters.slice(0, MOST_MARKS)) {
    const odds = /[a-z\d]/i.test(character) ? (replaced ? 1e-4 : 0.002) : 0.1;
    add(`has ${character}`, odds / characters.length, `it has ${quote(character)}`, (other) =>
      other.includes(character),
    );
  }
  const words = gone(text.slice(0, 500).match(/\p{L}{2,}/gu) ?? []);
  const wordOdds = replaced ? 2e-4 : 0.02;
  for (const word of words.slice(0, MOST_MARKS)) {
    add(`has ${word}`, wordOdds / words.length, `it has ${quote(word)}`, (other) => other.includes(word));
  }

  const shape = shapeOf(text);
  const like = `it is written like ${quote(text)}`;
  if (shape.length <= LONGEST_SHAPE && to !== '')
    add(`shape ${shape}`, ofTheRow && /^[Aa ]+$/.test(shape) ? 0.003 : 0.05, like, shapeTest(teacher, shape));
  if (text.length <= LONGEST_SHAPE && to !== '') {
    const exact = exactShape(text);
    add(`exact ${exact}`, /\d/.test(text) ? 0.02 : 0.002, like, exactShapeTest(exact));
  }
  if (fix !== '' && fix.length <= LONGEST_SHAPE) {
    const unlike = `it is not written like ${quote(fix)}`;
    const hasShape = shapeTest(teacher, shapeOf(fix));
    const exact = exactShape(fix);
    const hasExactShape = exactShapeTest(exact);
    if (usualShape(teacher, column) === shapeOf(fix))
      add(`not ${shapeOf(fix)}`, 0.04, unlike, (other) => other !== '' && !hasShape(other));
    if (usualShape(teacher, column, exactShape) === exact)
      add(`not exactly ${exact}`, 0.04, unlike, (other) => other !== '' && !hasExactShape(other));
  }
  const longest = 2 ** Math.floor(Math.log2(text.length));
  if (fix !== '') add(`from ${longest} long`, 0.005, 'it is long', (other) => other.length >= longest);
  if (countOf(fix) >= COMMON) {
    add('rare', 0.02, 'it holds a rare value', (other) => countOf(other) <= RARE);
  }
  // Wrong numbers lie beyond some point between the fix and the text. Each guess at that point is a clue.
  const [wrong, right] = [parseNumber(text), parseNumber(fix)];
  for (const way of Number.isNaN(wrong - right) ? [] : [1, 0.75, 0.5, 0.25]) {
    const edge = Number((right + way * (wrong - right)).toPrecision(way === 1 ? 15 : 2));
    if (wrong > right)
      add(`from ${edge}`, 0.001, `it is ${edge} or more`, (other) => parseNumber(other) >= edge);
    else add(`up to ${edge}`, 0.001, `it is ${edge} or less`, (other) => parseNumber(other) <= edge);
  }
  const places = placesOf(fix);
  if (!Number.isNaN(right))
    add(
      `over ${places} places`,
      0.01,
      `it has more than ${places} decimals`,
      (other) => placesOf(other) > places,
    );
  return clues;
}

/** The shape of four in five of a column's filled cells, if there is one. */
function usualShape(
  teacher: Teacher,
  column: number,
  shaper: (text: string) => string = shapeOf,
): string | undefined {
  return cached(teacher, `usual ${column} ${shaper === shapeOf}`, () => {
    const texts = Array.from(teacher.sample.subarray(0, 200), (row) => cellText(teacher.table, row, column));
    const shapes = texts
      .filter(Boolean)
      .map((text) => shaper(text.slice(0, 200)))
      .sort();
    const middle = shapes[shapes.length >> 1];
    const isUsual = shapes.filter((shape) => shape === middle).length >= 0.8 * shapes.length;
    return isUsual && middle?.length <= LONGEST_SHAPE ? middle : undefined;
  });
}

/** That a rewrite fits a cell, alone or for some sizes of one of its numbers. */
function rewriteClues(
  teacher: Teacher,
  column: number,
  { id, rewrite, made }: Inferred,
  examples: Example[],
): Clue[] {
  const countOf = counterOf(teacher, column);
  const fits = (text: string): boolean => applyFitted(rewrite, text) !== undefined;
  const givesKnown = (text: string): boolean => {
    const result = applyFitted(rewrite, text);
    return result !== undefined && countOf(result) > 0;
  };
  const words = 'it takes the same change';
  // A rewrite that can be applied to its own result gives no sign of which cells need it.
  const survives = made.some(([, to]) => fits(to));
  // Dropping or moving words is what any new value might look like, so it takes more than one example to believe.
  const odds = survives ? 0.003 : rewrite.type === 'cut' || rewrite.type === 'template' ? 0.03 : 0.3;
  const clues: Clue[] = [
    { id, column, test: fits, words, survives, odds },
    { id: `known ${id}`, column, test: givesKnown, words, survives, odds: odds / 3 },
  ];
  if (!survives) return clues;
  const right = examples.filter(({ wrong, text }) => !wrong && fits(text)).map(({ text }) => numbersOf(text));
  const bounds = boundsBetween(
    made.map(([from]) => numbersOf(from)),
    right,
  );
  for (const some of [...bounds.map((bound) => [bound]), ...(bounds.length > 1 ? [bounds] : [])]) {
    const within = (numbers: number[]): boolean =>
      some.every(([place, sign, cut]) => sign * numbers[place] < cut);
    const test = (text: string): boolean => fits(text) && within(numbersOf(text));
    clues.push({ id: `${id} ${some}`, column, test, words, survives, odds: 0.002 });
  }
  return clues;
}

function numbersOf(text: string): number[] {
  return (text.match(/\d+/g) ?? []).slice(0, 4).map(Number);
}

/** For each number of a text and each direction, a cut halfway from the wrong examples to the nearest right one beyond. */
function boundsBetween(wrong: number[][], right: number[][]): [place: number, sign: number, cut: number][] {
  return [...wrong[0].keys()].flatMap((place) =>
    [1, -1].flatMap((sign): [number, number, number][] => {
      const edge = Math.max(...wrong.map((numbers) => sign * numbers[place]));
      const beyond = right.map((numbers) => sign * numbers[place]).filter((size) => size > edge);
      return beyond.length > 0 ? [[place, sign, (edge + Math.min(...beyond)) / 2]] : [];
    }),
  );
}

/** That a question about the column covers a cell, and that the whole column is wrong. */
function columnClues(teacher: Teacher, column: number, examples: Example[]): Clue[] {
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
function rowClues(teacher: Teacher, column: number, { row }: Example): Clue[] {
  const { table } = teacher;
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
    const usual = usualShape(teacher, other);
    if (usual !== undefined && shapeOf(text) !== usual) {
      const isUsual = shapeTest(teacher, usual);
      const test = (each: string): boolean => (each === '') === (text === '') && !isUsual(each);
      const words = `${where} ${text === '' ? 'blank' : 'written in an unusual way'}`;
      clues.push({ id: `unusual ${text === ''}`, column: other, test, words, odds: 1e-3 });
    }
  });
  return clues.sort((a, b) => b.odds - a.odds).slice(0, MOST_NEIGHBOURS);
}
