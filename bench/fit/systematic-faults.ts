// Faults that one cause repeats: in a tenth of a column, in a block of rows, or in the rows from another system.
import { holdsQuantities, type ColumnProfile } from '../../src/detect/context/column-profile';
import { writeDate } from '../../src/detect/explain/reformat';
import { sortedValues } from '../../src/detect/measure/sorted-values';
import { pick, randomBelow } from '../../src/random';
import { CELL_FAULTS } from './cell-faults';
import { smallGroup } from './harmless-oddities';
import { between, columnsFor, plant, someRows, type Draft, type Simulation } from './simulate';

const { numberStyle, dateStyle, standIn, malformedCode, otherLayout, otherColumn, blank, lostZeros, typo } =
  CELL_FAULTS;

function blockOfRows({ table, random }: Draft, share: number): number[] {
  const length = Math.ceil(share * table.rowCount);
  const start = randomBelow(random, table.rowCount - length);
  return Array.from({ length }, (_, at) => start + at);
}

function fewOrMany(draft: Draft): Iterable<number> {
  const { random, table } = draft;
  return pick(random, [someRows, blockOfRows])(draft, between(random, 1 / table.rowCount, 0.15));
}

/** One habit in part of one column. */
export const secondHabit: Simulation = (draft) => {
  const { random } = draft;
  const fault = pick(random, [numberStyle, numberStyle, numberStyle, dateStyle, standIn, lostZeros, typo]);
  const column = pick(random, columnsFor(draft, fault.suits));
  if (column !== undefined)
    plant(
      draft,
      fault,
      column,
      someRows(draft, between(random, 0.02, fault === typo ? 0.15 : 0.4)),
      randomBelow(random, 2 ** 31),
    );
};

/** A column has changed its ways since the trusted file was made. */
export const newHabit: Simulation = (draft) => {
  const { random } = draft;
  const fault = pick(random, [numberStyle, dateStyle, blank]);
  const column = pick(
    random,
    columnsFor(draft, (profile) => fault.suits(profile) && profile.filled === draft.table.rowCount),
  );
  if (column !== undefined)
    plant(draft, fault, column, someRows(draft, Math.min(1, 0.2 + random())), randomBelow(random, 2 ** 31));
};

/** Measurements that were not taken are written as zero. */
export const zerosForGaps: Simulation = (draft) => {
  const isMeasurement = (profile: ColumnProfile): boolean => {
    const { numbers, rankAt, standIns } = sortedValues(profile);
    const hasZero = standIns.some((code) => profile.numbers[code] === 0);
    return (
      profile.role === 'number' &&
      numbers.length > 20 &&
      !hasZero &&
      numbers[0] > 0 &&
      numbers[rankAt(0.1)] > 0.2 * numbers[rankAt(0.5)]
    );
  };
  // A row that lacks one measurement often lacks others.
  const order = someRows(draft, 1);
  const areNested = draft.random() < 0.5;
  for (const column of columnsFor(draft, isMeasurement).slice(0, 4)) {
    const share = 0.005 + 0.6 * draft.random() ** 2;
    for (const row of areNested ? order.subarray(0, Math.ceil(share * order.length)) : someRows(draft, share))
      draft.texts[column][row] = '0';
  }
};

/** The rows of one source have no value in a column, and say so with a stand-in. */
const standInForGroup: Simulation = (draft) => {
  const { table, texts, random } = draft;
  const column = pick(random, columnsFor(draft, holdsQuantities));
  if (column === undefined) return;
  const profile = table.columns[column];
  const date = { year: pick(random, [1900, 1970]), month: 1, day: 1 };
  const text =
    profile.role === 'date' ? writeDate(profile, date) : pick(random, ['-1', '-999', '9999', '99999']);
  for (const row of smallGroup(draft)?.rows ?? []) texts[column][row] = text ?? texts[column][row];
};

/** A few values are written over many others. */
export const favourites: Simulation = (draft) => {
  const { table, texts, random } = draft;
  for (const column of columnsFor(
    draft,
    ({ openness, present }) => openness < 0.5 && present.length > 10 && random() < 0.4,
  ).slice(0, 4)) {
    const { values, present } = table.columns[column];
    const chosen = Array.from({ length: pick(random, [1, 1, 3, 8]) }, () => values[pick(random, present)]);
    for (const row of pick(random, [someRows, someRows, blockOfRows])(draft, between(random, 0.02, 0.25)))
      texts[column][row] = pick(random, chosen);
  }
};

/** The two values of a column are mixed up in some rows. */
export const flippedFlags: Simulation = (draft) => {
  for (const column of columnsFor(draft, ({ present }) => present.length === 2).slice(0, 2)) {
    const { values, present, codes } = draft.table.columns[column];
    for (const row of someRows(draft, between(draft.random, 0.002, 0.04)))
      draft.texts[column][row] = values[present[Number(codes[row] === present[0])]];
  }
};

/** Some rows came from another system, which writes several columns in its own way. */
const foreignRows: Simulation = (draft) => {
  const { random } = draft;
  const rows = someRows(draft, between(random, 0.01, 0.06));
  for (const column of columnsFor(draft, ({ role }) => role !== 'category' && random() < 0.7)) {
    const suited = [
      numberStyle,
      dateStyle,
      otherLayout,
      otherLayout,
      malformedCode,
      otherColumn,
      blank,
    ].filter(({ suits }) => suits(draft.table.columns[column]));
    plant(draft, pick(random, suited), column, rows, randomBelow(random, 2 ** 31));
  }
};

const shiftedRows: Simulation = (draft) => {
  const { texts, random } = draft;
  const [start, isRight] = [randomBelow(random, texts.length - 2), random() < 0.5];
  for (const row of texts.length < 4 ? [] : fewOrMany(draft)) {
    const cells = texts.slice(start).map((column) => column[row]);
    const shifted = isRight ? ['', ...cells.slice(0, -1)] : [...cells.slice(1), ''];
    shifted.forEach((text, at) => (texts[start + at][row] = text));
  }
};

export const swappedColumns: Simulation = (draft) => {
  const { texts, random } = draft;
  const a = randomBelow(random, texts.length);
  const b = random() < 0.7 ? (a + 1) % texts.length : randomBelow(random, texts.length);
  for (const row of fewOrMany(draft)) [texts[a][row], texts[b][row]] = [texts[b][row], texts[a][row]];
};

/** A value is typed into the cell before its own. */
const spills: Simulation = (draft) => {
  const { table, texts, random } = draft;
  const isShort = ({ role, values }: ColumnProfile): boolean =>
    role === 'category' && !values.slice(0, 5).join('').includes(' ');
  const column = pick(
    random,
    columnsFor(draft, isShort).filter((at) => at > 0 && table.columns[at - 1].role !== 'number'),
  );
  for (const row of column === undefined ? [] : someRows(draft, between(random, 0.002, 0.1))) {
    texts[column - 1][row] += ` ${texts[column][row]}`;
    texts[column][row] = '';
  }
};

const SYSTEMATIC = [
  secondHabit,
  secondHabit,
  zerosForGaps,
  zerosForGaps,
  zerosForGaps,
  standInForGroup,
  favourites,
  flippedFlags,
  foreignRows,
  foreignRows,
  shiftedRows,
  swappedColumns,
  spills,
];

export const systematicFault: Simulation = (draft) => {
  const before = draft.texts.map((column) => column.join());
  // Not every fault can happen to every table.
  for (let tries = 0; tries < 5 && draft.texts.every((column, at) => column.join() === before[at]); tries++)
    pick(draft.random, SYSTEMATIC)(draft);
};
