// Rows whose cells would fit their columns better in another order: shifted by one, or with two of them swapped.
import { bestOf } from '../../math';
import { shapeOf } from '../../table/shape';
import { cellText } from '../../table/table';
import type { ColumnProfile } from '../context/column-profile';
import { onceForTable, type TableContext } from '../context/table-context';

/** A new order of some of a row's cells. Nothing is lost: each of `columns` takes the text of one of `from`. */
export interface Move {
  type: 'swap' | 'shift';
  columns: number[];
  from: number[];
}

export interface MovedRow {
  row: number;
  move: Move;
  /** How much likelier the row is after the move, and its least improved cell, in nats. */
  gain: number;
  leastGain: number;
  /** The cells that fit badly before. */
  misfits: number;
}

/** A cell fits badly if under this share of its column are like it. */
const UNUSUAL = 0.3;
const SMALLEST_GAIN = 3;
/** Rows with more cells than this that fit badly are searched for shifts only. */
const MOST_SWAPPED = 6;
const MOST_ROWS = 5000;

/** Coarse enough that a column has only a few: a gap, a number, or the order of letters, digits and marks. */
function sortOf(shape: string): string {
  if (/^-?9?([.,]9)+$/.test(shape)) return '9';
  return shape
    .slice(0, 12)
    .replace(/^-/, '')
    .replace(/[aA][aA '’.,&()-]*/g, 'a')
    .slice(0, 5);
}

/** How like a column any text is, as a share of its rows. */
interface Fit {
  ofCode: Float32Array;
  ofText(text: string): number;
}

function fitOf({ values, counts, shapes, shapeOfValue, codes, role }: ColumnProfile): Fit {
  const sorts = shapes.map(sortOf);
  const rowsOfShape = new Float64Array(shapes.length);
  counts.forEach((rows, code) => (rowsOfShape[shapeOfValue[code]] += rows));
  const rowsOfSort = new Map<string, number>();
  sorts.forEach((sort, shape) => rowsOfSort.set(sort, (rowsOfSort.get(sort) ?? 0) + rowsOfShape[shape]));
  const known = role === 'category' ? new Map(values.map((text, code) => [text, counts[code]])) : undefined;
  const typical = codes.length / values.length;
  // Among categories, a value must also be one of them.
  const share = (sort: string, rows: number): number =>
    (((rowsOfSort.get(sort) ?? 0) + 0.3) / (codes.length + 1)) *
    (known ? Math.min(1, (rows + 0.1) / Math.min(typical, 30)) : 1);
  return {
    ofCode: new Float32Array(values.length).map((_, code) => share(sorts[shapeOfValue[code]], counts[code])),
    ofText: (text) => share(sortOf(shapeOf(text.slice(0, 100))), known?.get(text) ?? 0),
  };
}

export const movedRowsOf = onceForTable((context: TableContext): MovedRow[] => {
  const { columns, firstRows } = context;
  const fits = columns.map(fitOf);
  const misfitCounts = new Uint16Array(context.rowCount);
  const fitsBadly = (column: number, code: number): boolean => fits[column].ofCode[code] < UNUSUAL;
  // Free text and sparse columns have no usual sort to go by.
  const telling = [...columns.keys()].filter((column) => fits[column].ofCode.some((share) => share > 0.6));
  for (const column of telling) {
    const { codes } = columns[column];
    for (const row of firstRows) if (fitsBadly(column, codes[row])) misfitCounts[row]++;
  }
  const moves = new Map<string, Move>();
  const moved: MovedRow[] = [];
  for (const row of firstRows.filter((each) => misfitCounts[each] >= 2).subarray(0, MOST_ROWS)) {
    const misfits = telling.filter((column) => fitsBadly(column, columns[column].codes[row]));
    const text = (column: number): string => cellText(context, row, column);
    // Gaps where most rows have values, and values where most have gaps, are too common to show a move.
    if (misfits.every((column) => text(column) === '' || 2 * columns[column].filled < context.rowCount))
      continue;
    const scored = [...movesFor(misfits, columns.length, text)].map((move) => {
      const gains = move.columns.map((column, at) =>
        Math.log(fits[column].ofText(text(move.from[at])) / fits[column].ofCode[columns[column].codes[row]]),
      );
      return {
        row,
        move,
        gain: gains.reduce((a, b) => a + b),
        leastGain: Math.min(...gains),
        misfits: misfits.length,
      };
    });
    const best = bestOf(scored, ({ gain }) => gain);
    if (!best || best.gain < SMALLEST_GAIN) continue;
    // Rows with the same move share one object.
    const name = `${best.move.columns} ${best.move.from}`;
    moved.push({ ...best, move: moves.get(name) ?? moves.set(name, best.move).get(name)! });
  }
  return moved;
});

function* movesFor(misfits: number[], width: number, text: (column: number) => string): Iterable<Move> {
  for (const a of misfits.length <= MOST_SWAPPED ? misfits : []) {
    for (const b of misfits) if (a < b) yield { type: 'swap', columns: [a, b], from: [b, a] };
  }
  const [first, last] = [misfits[0], misfits.at(-1)!];
  for (const start of new Set([Math.max(0, first - 2), Math.max(0, first - 1), first])) {
    for (const end of new Set([width - 1, last])) {
      const columns = Array.from({ length: end - start + 1 }, (_, at) => start + at);
      if (columns.length < 3) continue;
      // A shift makes room by one blank, which goes to the other end.
      if (text(start) === '') yield { type: 'shift', columns, from: [...columns.slice(1), start] };
      if (text(end) === '') yield { type: 'shift', columns, from: [end, ...columns.slice(0, -1)] };
    }
  }
}
