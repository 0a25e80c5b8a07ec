// The spoilt tables that the judge is fitted to.
import { createTableContext, finish, type TableContext } from '../../src/detect/context/table-context';
import type { Lexicon } from '../../src/detect/knowledge/lexicon';
import { spreadSample } from '../../src/math';
import { createRandom, pick, randomBelow, sampleIndices, type Random } from '../../src/random';
import { columnFromTexts, takeRows, type Table } from '../../src/table/table';
import { listTables, splitCorpus } from '../tables';
import { generateTable, sourceReports } from './generated-tables';
import { harmlessOddities } from './harmless-oddities';
import { clearPlainStandIns, joined, narrowed, repeated } from './reshape';
import { carelessEntry, fewSlips, spoil, together, type Simulation } from './simulate';
import { favourites, flippedFlags, swappedColumns, systematicFault, zerosForGaps } from './systematic-faults';

export interface TrainingTable {
  name: string;
  /** The spoilt table, and the truth of its own rows. */
  context: TableContext;
  dirty: Table;
  clean: Table;
  /** What each of its cells counts for, and what a wrong one counts for on top of that. */
  weight: number;
  errorWeight: number;
}

const MOST_COLUMNS = 24;
const GENERATED = 160;
/** Tables of any length get as many slips, but they are met about once in this many cells, and so are weighed. */
const CELLS_A_SLIP = 500;

function slipWeightOf({ rowCount }: Table): number {
  return Math.max(0.1, rowCount / CELLS_A_SLIP);
}

/** Some of the distinct values of each column of texts, as a list by itself. */
function listsOf({ columns }: TableContext, random: Random): Table[] {
  return columns
    .filter(({ role, present }) => role !== 'number' && present.length >= 10)
    .slice(0, 4)
    .map(({ name, values, present }) => {
      const codes = present.subarray(0, 12 + randomBelow(random, 400));
      return {
        rowCount: codes.length,
        columns: [columnFromTexts(name, codes.length, (row) => values[codes[row]])],
      };
    });
}

export async function buildTrainingSet(root: string, lexicon: Lexicon): Promise<TrainingTable[]> {
  const set: TrainingTable[] = [];
  const contextOf = (table: Table, trusted?: Table): TableContext =>
    finish(createTableContext(table, { lexicon, trusted }));

  const phrases: string[] = [];
  let earlier: Table | undefined;
  const addVersions = (name: string, whole: Table, weight: number, seed: number): void => {
    const random = createRandom(seed);
    const add = (clean: Table, simulation: Simulation, errorWeight: number = 1, trusted?: Table): void => {
      const dirty = spoil(contextOf(clean), simulation, random);
      set.push({ name, context: contextOf(dirty, trusted), dirty, clean, weight, errorWeight });
    };
    const table = spoil(contextOf(narrowed(whole, MOST_COLUMNS, random)), clearPlainStandIns, random);
    const varied = (): Table => spoil(contextOf(table), harmlessOddities(phrases), random);
    add(table, fewSlips, slipWeightOf(table));
    if (random() < weight) add(varied(), fewSlips, slipWeightOf(table));
    if (random() < 0.45) add(random() < 0.15 ? repeated(table, random) : varied(), carelessEntry);
    if (random() < 0.35 && weight === 1 && earlier) {
      const join = joined([table, earlier], random);
      const simulation = pick(random, [
        carelessEntry,
        favourites,
        together(favourites, carelessEntry),
        together(swappedColumns, carelessEntry),
      ]);
      add(random() < 0.2 ? repeated(join, random) : join, simulation);
    }
    earlier = table;
    if (random() < 0.55) add(table, systematicFault);
    if (
      random() < 0.4 &&
      table.columns.length <= 14 &&
      table.columns.some(({ values }) => values.length === 2)
    )
      add(table, flippedFlags);
    if (random() < 0.25 && table.columns.length <= 14) add(table, zerosForGaps);
    for (const { values, present } of contextOf(table).columns.filter(
      ({ role }) => role === 'text' || role === 'category',
    ))
      phrases.push(
        ...spreadSample(present, 3)
          .map((code) => values[code])
          .filter((text) => /^[\p{L} ,&/-]{4,40}$/u.test(text)),
      );
    for (const list of listsOf(contextOf(table), random)) add(list, fewSlips, slipWeightOf(list));
    if (random() < 0.2 && table.rowCount >= 200) {
      const order =
        random() < 0.5
          ? sampleIndices(random, table.rowCount)
          : new Uint32Array(table.rowCount).map((_, row) => row);
      const cut = Math.floor((0.5 + 0.3 * random()) * order.length);
      const simulation = pick(random, [fewSlips, carelessEntry, carelessEntry, systematicFault]);
      add(takeRows(table, order.subarray(cut)), simulation, 1, takeRows(table, order.subarray(0, cut)));
    }
  };

  const corpus = splitCorpus(listTables(root, 'corpus')).fitted;
  if (corpus.length === 0) throw new Error(`There are no tables in ${root}/corpus.`);
  const sourceOf = (name: string): string => name.split('-')[0];
  for (const [at, { name, load }] of corpus.entries()) {
    // No source of tables weighs more than a third of the corpus.
    const weight = Math.min(
      1,
      corpus.length / 3 / corpus.filter((other) => sourceOf(other.name) === sourceOf(name)).length,
    );
    const table = await load();
    if (table.rowCount >= 12) addVersions(name, table, weight, at);
  }
  const random = createRandom(0);
  for (let at = 0; at < GENERATED; at++) {
    addVersions(`generated-${at}`, generateTable(random), 0.5, corpus.length + at);
    if (at % 4 > 0) continue;
    const { dirty, clean } = sourceReports(random);
    set.push({ name: `sources-${at}`, context: contextOf(dirty), dirty, clean, weight: 1, errorWeight: 1 });
  }
  return set;
}
