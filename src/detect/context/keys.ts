// Finds, for each column, the columns or pairs of columns whose value predicts it.
import { createRandom, sampleIndices } from '../../random';
import { groupRows, rowsWhere, type Groups } from './groups';
import type { CleanContext } from './row-context';
import { columnsNear } from './table-context';

export interface Key {
  columns: number[];
  /** Of the rows that follow the first of their group, the share that hold the group's commonest value. */
  purity: number;
  /** The same with the whole table as one group. */
  baseline: number;
  /** The share of rows that have another in their group. */
  coverage: number;
}

/** Cells visited in the search for single keys, and again for pairs. */
const BUDGET = 3e7;
const MOST_ROWS = 30_000;
/** In a very wide table a key is tried only on the columns near it, and only the first columns are paired. */
const MOST_PAIRS = 250_000;
const MOST_PARTS = 300;
const MOST_KEYS = 5;
/** Fewer agreeing rows than this can be chance. */
const FEWEST_ROWS = 12;
const FIRST_LOOK = 200;
const WEAKEST = 0.3;

/** How much of what the commonest value leaves unexplained the key explains. */
export function strength({ purity, baseline }: Key): number {
  return (purity - baseline) / (1.002 - baseline);
}

export function findKeys({ columns: profiles, trustedRows, clean }: CleanContext): Key[][] {
  const width = profiles.length;
  const size = Math.min(MOST_ROWS, Math.max(1000, BUDGET / width ** 2));
  // Trusted rows show a dependency without its errors.
  const trusted = rowsWhere(clean.firstRows, (row) => row < trustedRows);
  const firstRows = trusted.length > clean.firstRows.length / 2 ? trusted : clean.firstRows;
  const sample = sampleIndices(createRandom(0), firstRows.length, Math.floor(size))
    .sort()
    .map((at) => firstRows[at]);
  const local = clean.codes.map((codes) => new Int32Array(sample.length).map((_, at) => codes[sample[at]]));
  const all = sample.map((_, at) => at);
  const tally = new Uint32Array(Math.max(...profiles.map(({ values }) => values.length)));
  const whole = { rows: all, starts: Uint32Array.of(0, all.length) };
  const baselines = local.map((codes) => measure(whole, codes, tally).purity);
  const everyColumn = [...local.keys()];
  const keys: Key[][] = local.map(() => []);

  const tryKey = (
    columns: number[],
    among: number[],
    admit: (key: Key, target: number) => boolean,
  ): number => {
    const groups = groupRows(local, columns, all);
    const coverage = groups.rows.length / all.length;
    const first = columns.length > 1 ? firstGroups(groups) : undefined;
    for (const target of groups.rows.length < FEWEST_ROWS ? [] : among) {
      if (columns.includes(target)) continue;
      // Most pairs predict nothing, which the first few hundred rows show.
      if (first && measure(first, local[target], tally).purity < (1 + baselines[target]) / 2) continue;
      const { purity, followers } = measure(groups, local[target], tally);
      // A key that covers only some rows must do better than those rows' own commonest value.
      const covered = { rows: groups.rows, starts: Uint32Array.of(0, groups.rows.length) };
      const isPartial = coverage < 0.9 && purity > baselines[target];
      const baseline = Math.max(
        baselines[target],
        isPartial ? measure(covered, local[target], tally).purity : 0,
      );
      const key = { columns, purity, baseline, coverage };
      const surprising = followers * (1 - key.baseline) >= FEWEST_ROWS;
      if (surprising && strength(key) >= WEAKEST && admit(key, target)) keys[target].push(key);
    }
    return coverage;
  };

  const isTarget = (column: number): boolean => !profiles[column].ignored;
  const near = (column: number): number[] =>
    columnsNear(everyColumn, column, Math.ceil(MOST_PAIRS / width)).filter(isTarget);
  const coverages = local.map((_, column) => tryKey([column], near(column), () => true));
  const singles = keys.map((found) => new Map(found.map((key) => [key.columns[0], strength(key)])));
  const single = (column: number, target: number): number => singles[target].get(column) ?? 0;
  const unsettled = everyColumn.filter(
    (target) =>
      isTarget(target) &&
      baselines[target] < 0.99 &&
      !keys[target].some((key) => strength(key) > 0.9 && key.coverage > 0.8),
  );
  const parts = everyColumn
    .filter((column) => coverages[column] > 0.5 && baselines[column] < 0.9)
    .slice(0, MOST_PARTS);
  const pairs = parts
    .flatMap((a) => parts.filter((b) => a < b && single(a, b) < 0.9 && single(b, a) < 0.9).map((b) => [a, b]))
    .slice(0, BUDGET / (all.length * (unsettled.length + 8)));
  for (const pair of unsettled.length > 0 ? pairs : []) {
    // A pair must do far better than either part: smaller groups agree by themselves, errors and all.
    tryKey(pair, unsettled, (key, target) => {
      const alone = Math.max(...pair.map((column) => single(column, target)));
      return strength(key) > 0.85 && alone < 0.8 && 1 - strength(key) < (1 - alone) / 4 && key.coverage > 0.2;
    });
  }
  const worth = (key: Key): number => key.coverage ** 0.5 / (1.05 - strength(key)) / key.columns.length;
  return keys.map((found) => found.sort((a, b) => worth(b) - worth(a)).slice(0, MOST_KEYS));
}

/** Enough groups for a first look, or nothing where that would be most of them. */
function firstGroups({ rows, starts }: Groups): Groups | undefined {
  const end = starts.findIndex((start, group) => group >= 20 && start >= FIRST_LOOK);
  return end > 0 && 2 * starts[end] < rows.length ? { rows, starts: starts.subarray(0, end + 1) } : undefined;
}

/** `tally` is scratch space, all zero before and after. */
function measure(
  { rows, starts }: Groups,
  codes: Int32Array,
  tally: Uint32Array,
): { purity: number; followers: number } {
  let agreeing = 0;
  let followers = 0;
  for (let group = 0; group + 1 < starts.length; group++) {
    let most = 0;
    let voters = 0;
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      const code = codes[rows[at]];
      if (code < 0) continue;
      voters++;
      if (++tally[code] > most) most = tally[code];
    }
    for (let at = starts[group]; at < starts[group + 1]; at++)
      if (codes[rows[at]] >= 0) tally[codes[rows[at]]] = 0;
    if (voters === 0) continue;
    agreeing += most - 1;
    followers += voters - 1;
  }
  return { purity: agreeing / Math.max(1, followers), followers };
}
