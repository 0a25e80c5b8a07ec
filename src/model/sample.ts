// The bounded sample that a network trains on, and the design that follows from it.
import type { FastText } from '../embedding/fasttext-file';
import { type Random, sampleIndices } from '../random';
import type { Column, Table } from '../table/table';
import { allocateCells, type Cells, createCentrer, createCoder, WIDTH } from './cells';
import type { Config } from './config';
import type { ColumnDesign, Design } from './design';
import type { HiddenCells } from './outputs';
import type { ReportProgress } from './progress';
import { visibilityMatrix } from './visibility';
import { buildVocabulary, shapeClassCount, type Tally, valueClassCount } from './vocabulary';

export interface MaskedTable {
  table: Table;
  hidden?: HiddenCells;
}

export interface Sample {
  design: Design;
  /** The sample's distinct values. Slot 0 is all zeros, and stands for every hidden cell. */
  cells: Cells;
  /** For each column, the slot of each sampled row. Rows are in random order. */
  slots: Int32Array[];
  rowCount: number;
}

export const HIDDEN_SLOT = 0;
export const VALUES_PER_PAUSE = 1024;

export async function drawSample(
  source: MaskedTable,
  fastText: FastText,
  config: Config,
  random: Random,
  reportProgress: ReportProgress,
): Promise<Sample> {
  const rows = chooseRows(source.table, config, random);
  const tallies: Tally[] = [];
  const slots: Int32Array[] = [];
  const firstSlots = [HIDDEN_SLOT + 1];
  for (const [at, column] of source.table.columns.entries()) {
    const tallied = tallyColumn(column, rows, source.hidden?.[at], firstSlots[at]);
    tallies.push(tallied.tally);
    slots.push(tallied.slots);
    firstSlots.push(firstSlots[at] + tallied.tally.size);
    await reportProgress(0, 1);
  }

  const cells = allocateCells(firstSlots[tallies.length]);
  cells.missing[HIDDEN_SLOT] = 1;
  const mostCandidates = shareCandidates(tallies, config);
  const columns: ColumnDesign[] = [];
  for (const [at, tally] of tallies.entries()) {
    const vocabulary = buildVocabulary(tally, mostCandidates, config);
    const code = createCoder(fastText, vocabulary);
    let slot = firstSlots[at];
    for (const text of tally.keys()) {
      code(text, cells, slot++);
      if (slot % VALUES_PER_PAUSE === 0) await reportProgress(slot, cells.classes.length);
    }
    const centre = meanVector(cells, firstSlots[at], [...tally.values()]);
    const finish = createCentrer(at, centre);
    for (slot = firstSlots[at]; slot < firstSlots[at + 1]; slot++) finish(cells, slot);
    const present = slots[at].filter((held) => !cells.missing[held]);
    columns.push({
      ...vocabulary,
      name: source.table.columns[at].name,
      centre,
      valueRarity: rarities(cells.classes, present, valueClassCount(vocabulary)),
      shapeRarity: rarities(cells.shapes, present, shapeClassCount(vocabulary)),
    });
  }
  const visibility = visibilityMatrix(tallies.map((tally) => [...tally.keys()]));
  return { design: { config, columns, visibility }, cells, slots, rowCount: rows.length };
}

/** Rows at random, until there are enough of them or of their distinct values. */
function chooseRows({ rowCount, columns }: Table, config: Config, random: Random): Uint32Array {
  const most = Math.min(config.sampleRows, Math.ceil(config.sampleCells / columns.length));
  const rows = sampleIndices(random, rowCount, most);
  const met = columns.map(({ values }) => new Uint8Array(values.length));
  let distinct = 0;
  let taken = 0;
  for (; taken < rows.length && distinct < config.sampleValues; taken++) {
    columns.forEach(({ codes }, at) => {
      distinct += 1 - met[at][codes[rows[taken]]];
      met[at][codes[rows[taken]]] = 1;
    });
  }
  return rows.subarray(0, taken);
}

/** The tally lists its texts in the order of their slots. */
function tallyColumn(
  { values, codes }: Column,
  rows: Uint32Array,
  hidden: Uint8Array | undefined,
  firstSlot: number,
): { tally: Tally; slots: Int32Array } {
  const slotOfCode = new Int32Array(values.length);
  const counted: [string, number][] = [];
  const slots = Int32Array.from(rows, (row) => {
    if (hidden?.[row]) return HIDDEN_SLOT;
    const code = codes[row];
    slotOfCode[code] ||= firstSlot + counted.push([values[code], 0]) - 1;
    counted[slotOfCode[code] - firstSlot][1]++;
    return slotOfCode[code];
  });
  return { tally: new Map(counted), slots };
}

/** The most candidates that a column may have, for the table to stay within its total. */
function shareCandidates(tallies: Tally[], config: Config): number {
  const wanted = tallies.map((tally) => [...tally.values()].filter((count) => count >= 2).length);
  const totalAt = (most: number): number => wanted.reduce((sum, count) => sum + Math.min(count, most), 0);
  let most = config.mostCandidates;
  while (most > config.bins && totalAt(most) > config.mostTableCandidates) most--;
  return most;
}

function meanVector({ vectors }: Cells, firstSlot: number, counts: number[]): Float32Array {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const mean = new Float32Array(WIDTH);
  counts.forEach((count, at) => {
    const start = (firstSlot + at) * WIDTH;
    for (let place = 0; place < WIDTH; place++) mean[place] += (count / total) * vectors[start + place];
  });
  return mean;
}

/** Half a cell is added to each class, so that none is impossible. */
function rarities(classOfSlot: ArrayLike<number>, slots: Int32Array, classes: number): Float32Array {
  const counts = new Float32Array(classes).fill(0.5);
  for (const slot of slots) counts[classOfSlot[slot]]++;
  return counts.map((count) => Math.log((slots.length + classes / 2) / count));
}
