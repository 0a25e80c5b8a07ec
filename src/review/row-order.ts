// Filters, searches and sorts the rows, and finds the way from flag to flag among them.
import { isBlank } from '../table/meaning/missing';
import { sortByCode } from '../table/sort-by-code';
import { rowsMeeting } from './inspect';
import { decisionAt, forEachDecided, statusOf, WHOLE_ROW } from './log';
import { currentColumn, everyColumn, type Review } from './review';
import { sizeReader } from './sizes';
import { valueMask } from './suspects';
import type { Cell, FlagPlace, View } from './views';

/** Past this many distinct texts, the language's own order takes seconds, and lower-case code order stands in. */
const MOST_COLLATED = 50_000;

export interface RowOrder {
  view: View;
  rows: Uint32Array;
  /** For each row of the table, its index in `rows`, or -1. */
  positions: Int32Array;
}

export function orderRows(review: Review, view: View = {}): RowOrder {
  const { rowCount } = review.table;
  let rows: Uint32Array = new Uint32Array(rowCount).map((_, row) => row);
  for (const passes of filtersOf(review, view)) rows = rows.filter((row) => passes[row]);
  if (view.sort) rows = sortRows(review, rows, view.sort);
  const positions = new Int32Array(rowCount).fill(-1);
  rows.forEach((row, position) => (positions[row] = position));
  return { view, rows, positions };
}

/** The order of a view once the flags have changed. Most views do not depend on them. */
export function reorder(review: Review, order: RowOrder): RowOrder {
  return followsFlags(order.view) ? orderRows(review, order.view) : order;
}

function followsFlags({ flaggedOnly, group, status, kind, column }: View): boolean {
  return Boolean(flaggedOnly || group || status || kind || column !== undefined);
}

/** Each has 1 for the rows that pass it. */
function filtersOf(review: Review, view: View): Uint8Array[] {
  const { table } = review;
  const filters: Uint8Array[] = [];
  const addFilter = (): ((row: number) => void) => {
    const passes = new Uint8Array(table.rowCount);
    filters.push(passes);
    return (row) => (passes[row] = 1);
  };
  const { status, kind, column, search } = view;
  if (status && status !== 'open') {
    const pass = addFilter();
    for (const each of column === undefined ? everyColumn(review) : [column]) {
      forEachDecided(review.log, each, (row, { decision }) => {
        if (statusOf(decision) === status && (!kind || decision.kind === kind)) pass(row);
      });
    }
  } else if (followsFlags(view)) {
    forEachFlag(review, view, addFilter());
  }
  if (view.conditions?.length) rowsMeeting(table, view.conditions).forEach(addFilter());
  if (view.rows) view.rows.forEach(addFilter());
  if (search) {
    const pass = addFilter();
    const wanted = search.toLowerCase();
    for (const each of table.columns.keys()) {
      const current = currentColumn(review, each);
      const matches = valueMask(current, (text) => text.toLowerCase().includes(wanted));
      if (matches.includes(1)) current.codes.forEach((code, row) => matches[code] && pass(row));
    }
  }
  return filters;
}

/** Visits the open flags that the view's filters on cells allow or, for a group, its open members. */
function forEachFlag(review: Review, view: View, visit: (row: number, column: number) => void): void {
  const listing = view.group === undefined ? undefined : review.listed.get(view.group);
  if (view.group !== undefined && !listing) return;
  for (const column of listing ? [listing.group.column] : everyColumn(review)) {
    if (view.column !== undefined && view.column !== column) continue;
    const kindAt = (row: number): string | undefined =>
      column === WHOLE_ROW ? 'duplicate' : (listing?.group ?? review.suspects[column].explain(row))?.kind;
    for (const row of listing?.rows ?? review.gathered.get(column)!.flags) {
      if (view.kind && kindAt(row) !== view.kind) continue;
      if (view.status === 'later' && !decisionAt(review.log, row, column)) continue;
      visit(row, column);
    }
  }
}

/** Numbers and dates come first, by size; then other texts; and blanks last, whichever the direction. */
function sortRows(review: Review, rows: Uint32Array, sort: NonNullable<View['sort']>): Uint32Array {
  const column = currentColumn(review, sort.column);
  const { values, codes } = column;
  const sizes = Float64Array.from(values, sizeReader(column));
  const blank = Uint8Array.from(values, (text) => Number(isBlank(text)));
  const compareTexts = textOrder(values);
  const sign = sort.descending ? -1 : 1;
  const compare = (a: number, b: number): number =>
    blank[a] - blank[b] ||
    Number(Number.isNaN(sizes[a])) - Number(Number.isNaN(sizes[b])) ||
    sign * (sizes[a] - sizes[b] || compareTexts(a, b));

  // Each distinct value is compared once, and the rows are then dealt out by a counting sort.
  const ranks = new Uint32Array(values.length);
  const present = new Uint8Array(values.length);
  for (const row of rows) present[codes[row]] = 1;
  const inOrder = [...values.keys()].filter((code) => present[code]).sort(compare);
  inOrder.forEach((code, rank) => (ranks[code] = rank));
  const rankOfRow = codes.map((code) => ranks[code]);
  return sortByCode(rows, rankOfRow, inOrder.length).sorted;
}

function textOrder(values: string[]): (a: number, b: number) => number {
  if (values.length <= MOST_COLLATED) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return (a, b) => compare(values[a], values[b]);
  }
  const keys = values.map((text) => text.toLowerCase());
  return (a, b) => (keys[a] < keys[b] ? -1 : Number(keys[a] > keys[b]));
}

/** Wraps at the ends. Flags that were set aside come only when no other is left. */
export function nextFlag(
  review: Review,
  { view, positions }: RowOrder,
  from: Cell | undefined,
  direction: 1 | -1,
): FlagPlace | undefined {
  const width = review.table.columns.length + 1;
  const lap = review.table.rowCount * width + 1;
  const placeOf = (row: number, column: number): number => positions[row] * width + column - WHOLE_ROW;
  const start = from && positions[from.row] >= 0 ? placeOf(from.row, from.column) : -1;
  let best: FlagPlace | undefined;
  let shortest = Infinity;
  forEachFlag(review, view, (row, column) => {
    if (positions[row] < 0) return;
    const ahead = direction * (placeOf(row, column) - start);
    const distance = ahead > 0 ? ahead : ahead + lap;
    if (distance >= shortest) return;
    const penalty = decisionAt(review.log, row, column) ? lap : 0;
    if (distance + penalty >= shortest) return;
    shortest = distance + penalty;
    best = { row, column, position: positions[row] };
  });
  return best;
}

export function scrollMarks(
  review: Review,
  { view, rows, positions }: RowOrder,
  buckets: number,
): Uint32Array {
  const marks = new Uint32Array(buckets);
  forEachFlag(review, view, (row) => {
    if (positions[row] >= 0) marks[Math.floor((positions[row] * buckets) / rows.length)]++;
  });
  return marks;
}
