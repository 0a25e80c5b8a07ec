// The ways in which one cell goes wrong, modelled on the errors that maintainers of public tables have fixed.
import { commonest, holdsQuantities, type ColumnProfile } from '../../src/detect/context/column-profile';
import type { TableContext } from '../../src/detect/context/table-context';
import { writeDate } from '../../src/detect/explain/reformat';
import { DOMAINS, headerWords } from '../../src/detect/knowledge/domains';
import { neighbouringKeys } from '../../src/detect/measure/likeness';
import { seriesOf } from '../../src/detect/measure/series';
import { pick, randomBelow, randomNormal, type Random } from '../../src/random';
import { datePartsOf, formatDateLike } from '../../src/table/meaning/date';
import { cellText } from '../../src/table/table';

export interface Scene {
  random: Random;
  table: TableContext;
  profile: ColumnProfile;
  row: number;
  /** Draws that stay the same throughout a column, so that one fault can be a habit. */
  habit: Random;
}

export interface CellFault {
  /** How often a column that it suits has it as a lone slip, beside the other faults. 0 for one that only comes in numbers. */
  weight: number;
  suits(profile: ColumnProfile): boolean;
  /** The spoilt text, or the same text where the fault cannot happen to it. */
  spoil(text: string, scene: Scene): string;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const PLACEHOLDERS = ['N/A', 'NA', '?', 'null', '-', 'NULL', 'n/a', 'unknown', '***', 'TBD', 'NaN', 'empty'];
const FILLERS = [
  '0',
  '-1',
  '99999',
  'test',
  'xx',
  'n',
  'no',
  'see note',
  'Other',
  '12345',
  'www.example.com',
  'Yes',
  'asdf',
];
const STRAY_MARKS = [...'*#?!.,;_-/\'"`~^%&()'];
const DATE_STYLES = [
  '2001-02-03',
  '02/03/2001',
  '2/3/2001',
  '2/3/01',
  '03-Feb-2001',
  'Feb 3, 2001',
  '2001/02/03',
  '3 February 2001',
];

const anyColumn = (): boolean => true;
const isText = (profile: ColumnProfile): boolean => !holdsQuantities(profile);
const isNumber = ({ role }: ColumnProfile): boolean => role === 'number';
const isDate = ({ role }: ColumnProfile): boolean => role === 'date';
const hasWords = (profile: ColumnProfile): boolean =>
  isText(profile) && /\p{L}{5}/u.test(profile.values[commonest(profile)]);
const isId = ({ openness, role, name }: ColumnProfile): boolean =>
  role !== 'text' && (/\bid$/.test(headerWords(name)) || (openness > 0.98 && role === 'identifier'));
const isSeries = (profile: ColumnProfile): boolean => seriesOf(profile, 0) !== undefined;

function splice(text: string, at: number, removed: number, added: string = ''): string {
  return text.slice(0, at) + added + text.slice(at + removed);
}

/** A key in the case of the character that it stands beside. */
function like(model: string, key: string): string {
  return model === model.toLowerCase() ? key : key.toUpperCase();
}

/** One slip of the fingers. */
export function mistype(text: string, random: Random): string {
  const at = randomBelow(random, text.length);
  const own = text[at];
  const keys = random() < 0.6 ? neighbouringKeys(own.toLowerCase()) : '';
  const wrongKey = like(
    own,
    pick(random, keys || (/\d/.test(own) && random() < 0.7 ? '0123456789' : LETTERS)),
  );
  return pick(random, [
    splice(text, at, 1),
    splice(text, at, 1),
    splice(text, at, 1, wrongKey),
    splice(text, at, 1, wrongKey),
    splice(text, at, 0, wrongKey),
    splice(text, at, 0, own),
    splice(text, at, 2, text.slice(at + 1, at + 2) + own),
  ]);
}

/** Slips of the mind: a double letter, a vowel, two letters in the wrong order. They spare the first letter. */
function misspell(word: string, random: Random): string {
  const placeOf = (pattern: RegExp): number =>
    pick(random, [...word.slice(1, -1).matchAll(pattern)])?.index + 1;
  const [double, vowel, any] = [/(.)\1/g, /[aeiou]/gi, /./g].map(placeOf);
  const draw = random();
  if (draw < 0.25 && double) return splice(word, double, 1);
  if (draw < 0.4 && vowel) return splice(word, vowel, 1, like(word[vowel], pick(random, 'aaeeiiou')));
  if (draw < 0.6) return splice(word, any, 1);
  if (draw < 0.75) return splice(word, any, 2, word[any + 1] + word[any]);
  return draw < 0.85 ? splice(word, any, 0, word[any]) : word[0] + mistype(word.slice(1), random);
}

function inOneWord(text: string, random: Random, change: (word: string) => string): string {
  const found = pick(random, [...text.slice(0, 300).matchAll(/[A-Za-z]{5,}/g)]);
  return found ? splice(text, found.index, found[0].length, change(found[0])) : text;
}

function inOneDigit(text: string, random: Random): string {
  const at = pick(random, [...text.matchAll(/\d/g)].slice(0, 4))?.index;
  if (at === undefined) return text;
  const digit = pick(random, '0123456789');
  const swapped = /\d/.test(text[at + 1] ?? '') ? splice(text, at, 2, text[at + 1] + text[at]) : text;
  return pick(random, [
    splice(text, at, 1, digit),
    splice(text, at, 0, digit),
    splice(text, at, 0, text[at]),
    splice(text, at, 1) || text,
    swapped,
  ]);
}

function scaled(text: string, factor: number, digits: number = 12): string {
  const [, decimals = ''] = text.split('.');
  const number = Number((Number(text) * factor).toPrecision(digits));
  return Number.isNaN(number)
    ? text
    : factor > 0.1
      ? number.toFixed(Math.min(20, decimals.length))
      : String(number);
}

/** A wrong year, month or day, written as the column writes dates. */
function misdate(text: string, { random, profile, row }: Scene): string {
  const day = profile.numbers[profile.codes[row]];
  if (Number.isNaN(day)) return text;
  const parts = datePartsOf(day);
  const changed = pick(random, [
    { year: parts.year + pick(random, [-1, -1, -1, 1, 10, -10, 100, -100, 1000]) },
    { month: ((parts.month + pick(random, [0, 10, 10, 2])) % 12) + 1 },
    { day: ((parts.day + pick(random, [9, 17, 0, 26])) % 28) + 1 },
    parts.day <= 12 ? { day: parts.month, month: parts.day } : { year: parts.year - 1 },
  ]);
  const [date] = text.split(/[T ](?=\d+:)/);
  return (formatDateLike({ ...parts, ...changed }, date, profile.dayFirst) ?? date) + text.slice(date.length);
}

function otherRow(_: string, { random, profile: { values, codes } }: Scene): string {
  return random() < 0.7 ? values[pick(random, codes)] : pick(random, values);
}

export const CELL_FAULTS = {
  typo: {
    weight: 4,
    suits: isText,
    spoil: (text, { random, habit }) => mistype(text, habit() < 0.3 ? habit : random),
  },
  misspelling: {
    weight: 8,
    suits: hasWords,
    spoil: (text, { random }) => inOneWord(text, random, (word) => misspell(word, random)),
  },
  stuckKey: {
    weight: 0,
    suits: anyColumn,
    spoil: (text, { random, habit }) =>
      splice(text, randomBelow(random, text.length), 1, like(text, pick(habit, LETTERS))),
  },
  otherLayout: {
    weight: 0,
    suits: isText,
    spoil(text, { habit }) {
      const [first, ...rest] = text.split(/[\s,_-]+/);
      const ending = pick(habit, ['', ' (new)', ' 2', '/5', '.']);
      return (
        pick(habit, [
          `${rest.join(' ')}, ${first}`,
          [first, ...rest].join(pick(habit, '_/|')).toLowerCase(),
        ]) + ending
      );
    },
  },
  garble: {
    weight: 0.4,
    suits: isText,
    spoil: (text, { random }) =>
      pick(random, [
        text.replaceAll(pick(random, text), pick(random, LETTERS)),
        mistype(mistype(text, random) || text, random),
        [...text].reverse().join(''),
        text.replace(/[a-z]/gi, (letter) => (random() < 0.6 ? like(letter, pick(random, LETTERS)) : letter)),
      ]),
  },
  strayMark: {
    weight: 1.2,
    suits: anyColumn,
    spoil: (text, { random }) =>
      splice(
        text,
        random() < 0.5 ? text.length : randomBelow(random, text.length),
        0,
        pick(random, [
          pick(random, STRAY_MARKS),
          pick(random, LETTERS),
          pick(random, '0123456789'),
          pick(random, ['**', ' *', ' ?', '..']),
          pick(random, 'éñüÇØ’§ЖΩ'),
        ]),
      ),
  },
  malformedCode: {
    weight: 4.5,
    suits: ({ role, values, present }) =>
      role === 'identifier' || (role !== 'number' && values[present[0]].length <= 12),
    spoil: (text, scene) =>
      pick(scene.random, [
        text.replace(/[-:./_ ]/, () => pick(scene.random, ['', '.', ' ', '-', ','])),
        text.replace(/[-:./_ ](?=[^-:./_ ]*$)/, () => pick(scene.random, ['', '.', ':'])),
        text + otherRow(text, scene),
        text.slice(0, Math.ceil(text.length / 2)),
        mistype(text, scene.random),
      ]),
  },
  accent: {
    weight: 3,
    // Only where a column is written for machines is an accent a fault.
    suits: (profile) => hasWords(profile) && /^[a-z\d_.@-]+$/.test(profile.values[commonest(profile)]),
    spoil: (text, { random }) =>
      pick(random, [
        text.replace('e', 'é'),
        text.replace('e', 'é'),
        text.replace(/s\b/, '’s'),
        text.replace(/\w+$/, '($&)'),
      ]),
  },
  otherCase: {
    weight: 0.15,
    suits: isText,
    spoil: (text, { random }) =>
      text === text.toLowerCase()
        ? pick(random, [text.toUpperCase(), text[0].toUpperCase() + text.slice(1)])
        : text.toLowerCase(),
  },
  lostZeros: {
    weight: 0.5,
    suits: ({ values }) => values.slice(0, 200).some((text) => /^0\d+$/.test(text)),
    spoil: (text) => text.replace(/^0+(?=\d+$)/, ''),
  },
  otherRow: { weight: 1, suits: ({ openness }) => openness < 0.6, spoil: otherRow },
  otherColumn: {
    weight: 0.3,
    suits: anyColumn,
    spoil: (text, { random, table, row }) =>
      cellText(table, row, randomBelow(random, table.columns.length)) || text,
  },
  blank: { weight: 0, suits: anyColumn, spoil: () => '' },
  lostId: { weight: 3, suits: (profile) => isId(profile) && profile.openness === 1, spoil: () => '' },
  placeholder: { weight: 0.05, suits: anyColumn, spoil: (_, { habit }) => pick(habit, PLACEHOLDERS) },
  filler: { weight: 0.6, suits: anyColumn, spoil: (_, { habit }) => pick(habit, FILLERS) },
  standIn: {
    weight: 0.5,
    suits: isNumber,
    spoil: (_, { habit }) => pick(habit, ['0', '0', '-1', '999', '9999', '-999', '99999', '11111111']),
  },
  scale: {
    weight: 0.7,
    suits: isNumber,
    spoil: (text, { random }) => scaled(text, pick(random, [10, 10, 100, 1000, 0.1, 0.01, 0.001])),
  },
  digit: { weight: 0.6, suits: isNumber, spoil: (text, { random }) => inOneDigit(text, random) },
  sign: {
    weight: 0.15,
    suits: isNumber,
    spoil: (text) => (text[0] === '-' ? text.slice(1) : Number(text) ? `-${text}` : text),
  },
  noise: {
    weight: 0.05,
    suits: isNumber,
    spoil: (text, { random }) => scaled(text, Math.exp(0.5 * randomNormal(random))),
  },
  numberStyle: {
    weight: 0.8,
    suits: isNumber,
    spoil: (text, { habit }) =>
      pick(habit, [
        text.replace('.', ','),
        text.replace('.', ','),
        `${text}%`,
        `$${text}`,
        `${text} ${pick(habit, ['kg', 'oz', 'USD', 'm'])}`,
        text.replace(/(?<=^\d+)(?=\d{3}\b)/, ','),
        text.replace(/[%$,]/g, ''),
      ]),
  },
  outOfDomain: {
    weight: 0.7,
    suits: ({ name, role }) =>
      role === 'number' && DOMAINS.some(({ header }) => header?.test(headerWords(name))),
    spoil: (text, { random }) =>
      pick(random, [inOneDigit(text, random), `1${text}`, `-${text}`.replace('--', ''), scaled(text, 10)]),
  },
  wrongDate: { weight: 1.2, suits: isDate, spoil: misdate },
  dateStyle: {
    weight: 1.2,
    suits: isDate,
    spoil(text, { random, habit, profile, row }) {
      const day = profile.numbers[profile.codes[row]];
      if (Number.isNaN(day)) return text;
      const impossible = writeDate(profile, {
        ...datePartsOf(day),
        ...pick(random, [{ month: 2, day: 30 }, { day: 32 }]),
      });
      const styled = formatDateLike(datePartsOf(day), pick(habit, DATE_STYLES), false);
      return (
        pick(habit, [
          styled,
          styled,
          styled,
          impossible,
          String(Math.floor(day) + 25_569),
          writeDate(profile, { year: pick(habit, [1900, 1970]), month: 1, day: 1 }),
        ]) ?? text
      );
    },
  },
  outOfSequence: {
    weight: 2.5,
    suits: isSeries,
    spoil(text, scene) {
      const { random, profile, row } = scene;
      const beside = profile.values[profile.codes[row - 1]] || text;
      const slipped = isDate(profile) ? misdate(text, scene) : inOneDigit(text, random);
      return pick(random, [
        slipped,
        slipped,
        slipped,
        beside,
        isNumber(profile) && random() < 0.4 ? '0' : slipped,
      ]);
    },
  },
  dateOutOfSequence: { weight: 16, suits: (profile) => isDate(profile) && isSeries(profile), spoil: misdate },
  repeatedId: {
    weight: 4,
    suits: isId,
    spoil: (text, { random, profile: { values, codes }, row }) =>
      values[random() < 0.6 ? codes[row - 1] : pick(random, codes)] || text,
  },
} satisfies Record<string, CellFault>;
