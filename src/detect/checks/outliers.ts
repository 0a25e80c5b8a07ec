// A number or a date that lies beyond a gap. A heavy tail thins step by step, on a log scale if not on a plain one.
import { count } from '../../format-count';
import { spreadSample, sumOf } from '../../math';
import { defineCheck } from '../check';
import { holdsQuantities, rowsOfValue, type ColumnProfile } from '../context/column-profile';
import { columnsNear, type TableContext } from '../context/table-context';
import { COHORT, measureValues } from '../measure/cohort';
import { sortedValues, type SortedValues } from '../measure/sorted-values';

/** The largest gap between the middle and a value. Sizes are in widths of all that lies inside it. */
interface Gap {
  /** The rank of the last value inside. */
  edge: number;
  size: number;
  logSize: number;
}

const FEWEST_ROWS = 10;
/** The share of rows at each end that are looked at. */
const TAIL = 0.08;
const SMALLEST_GAP = 0.2;
/** Between whole numbers, and between days, a gap up to this size is no gap. */
const [FEW_UNITS, FEW_DAYS] = [2, 20];
const MOST_COMPANIONS = 30;

export const outliers = defineCheck({
  name: 'outliers',
  scope: 'value',
  measurements: {
    ...COHORT,
    isDate: 0,
    isLow: 0,
    gap: 1,
    logGap: 1,
    /** From the edge of the gap to the value itself, and the value over that edge. */
    distance: 1,
    ratio: 0,
    /** How far the tail already runs before the gap, in widths of the middle. */
    tail: 0,
    valuesInside: 0,
    valuesBeyond: 0,
    /** It is the only sign of its kind. */
    flipsSign: 1,
    /** How central the value would be with its point moved, or a digit dropped. */
    rescaled: 1,
    /** Its decimal places and its final zeros, less a typical value's. */
    extraPlaces: 0,
    extraZeros: 0,
    wholeNumbers: 0,
    /** How far out the row's most extreme other number lies, and the more extreme of the cells above and below. */
    companion: 1,
    neighbour: 1,
  },
  *measure(context, column) {
    const profile = context.columns[column];
    if (!holdsQuantities(profile)) return;
    const sorted = sortedValues(profile);
    const { codes, numbers, below, total } = sorted;
    if (total < FEWEST_ROWS) return;
    const { values, counts, role } = profile;
    const [low, high] = [sorted.rankAt(TAIL), sorted.rankAt(1 - TAIL)];
    const typical = spreadSample(codes, 25).map((code) => values[code]);
    const [places, zeros] = [placesOf, zerosOf].map((of) => sumOf(typical, of) / typical.length);
    for (const [start, far, step] of [
      [low, high, -1],
      [high, low, 1],
    ]) {
      const cohorts = new Map<number, ReturnType<typeof measureValues>>();
      for (const [rank, { edge, size, logSize }] of gapsOutwards(
        sorted,
        start,
        far,
        step,
        role === 'number',
      )) {
        const code = codes[rank];
        const [row] = rowsOfValue(profile, code);
        const beyond = step > 0 ? codes.subarray(edge + 1) : codes.subarray(0, edge);
        if (!cohorts.has(edge)) cohorts.set(edge, measureValues(context, column, beyond));
        const width = Math.abs(numbers[edge] - numbers[far]) || Math.abs(numbers[edge]) || 1;
        const inside = step > 0 ? below[edge] : total - below[edge] + counts[codes[edge]];
        const side = role === 'date' ? (step > 0 ? 'earlier' : 'later') : step > 0 ? 'less' : 'more';
        yield {
          at: code,
          kind: 'outlier',
          measured: {
            ...cohorts.get(edge)!,
            isDate: role === 'date',
            isLow: step < 0,
            gap: size,
            logGap: logSize,
            distance: Math.abs(numbers[rank] - numbers[edge]) / width,
            ratio: numbers[rank] / numbers[edge] || 0,
            tail: Math.abs(numbers[edge] - numbers[start]) / (numbers[high] - numbers[low]) || 0,
            valuesInside: codes.length - beyond.length,
            valuesBeyond: beyond.length,
            flipsSign: role === 'number' && numbers[rank] * numbers[edge] < 0,
            rescaled: role === 'number' ? centrality(sorted, values[code], numbers[rank]) : 0,
            extraPlaces: placesOf(values[code]) - places,
            extraZeros: zerosOf(values[code]) - zeros,
            wholeNumbers: places === 0,
            companion: companionOf(context, column, row),
            neighbour: Math.min(tailAt(profile, row - 1), tailAt(profile, row + 1)),
          },
          reason: () => {
            // Values that look like stand-ins are not among the sorted ones, but a reader would count them.
            const isInside = (standIn: number): boolean =>
              step * (profile.numbers[standIn] - numbers[edge]) <= 0;
            const held = inside + sumOf(sorted.standIns.filter(isInside), (standIn) => counts[standIn]);
            return `${count(held)} of ${count(profile.filled)} values are ${values[codes[edge]]} or ${side}; this one lies far beyond.`;
          },
        };
      }
    }
  },
});

/** Walks out from rank `start`, and gives each rank that lies beyond a gap. `far` is the middle's other end. */
function* gapsOutwards(
  { numbers }: SortedValues,
  start: number,
  far: number,
  step: number,
  isNumber: boolean,
): Iterable<[number, Gap]> {
  let widest: Gap | undefined;
  const worth = ({ size, logSize }: Gap): number =>
    step > 0 ? Math.min(size, 1.5 * logSize) : Math.max(size, logSize);
  for (let rank = start + step; rank >= 0 && rank < numbers.length; rank += step) {
    const [value, inner, other] = [numbers[rank], numbers[rank - step], numbers[far]];
    const size = Math.abs(value - inner) / (Math.abs(inner - other) || Math.abs(inner) || 1);
    const hasLogs = isNumber && inner > 0 && other > 0 && inner !== other;
    const logSize = !hasLogs
      ? size
      : value > 0
        ? Math.abs(Math.log(value / inner) / Math.log(inner / other))
        : 10;
    const gap = { edge: rank - step, size, logSize };
    const least = !isNumber
      ? FEW_DAYS
      : Number.isInteger(value) && Number.isInteger(inner) && inner * value > 0
        ? FEW_UNITS
        : 0;
    if (Math.abs(value - inner) > least && worth(gap) >= (widest ? worth(widest) : SMALLEST_GAP))
      widest = gap;
    if (widest) yield [rank, widest];
  }
}

function placesOf(text: string): number {
  return /[.,](\d*)\D*$/.exec(text)?.[1].length ?? 0;
}

function zerosOf(text: string): number {
  return /0*$/.exec(text)![0].length;
}

function centrality(sorted: SortedValues, text: string, number: number): number {
  const scaled = [-1, 1e-3, 0.01, 0.1, 10, 100, 1e3].map((factor) => number * factor);
  const shortened = Array.from(text.slice(0, 12), (_, at) => Number(text.slice(0, at) + text.slice(at + 1)));
  return Math.max(...[...scaled, ...shortened].filter(Number.isFinite).map(sorted.tailShare));
}

/** The share of the column from a row's number outwards, or a half where the row has none. */
function tailAt(profile: ColumnProfile, row: number): number {
  const number = profile.numbers[profile.codes[row]];
  return Number.isFinite(number) && sortedValues(profile).total >= FEWEST_ROWS
    ? sortedValues(profile).tailShare(number)
    : 0.5;
}

/** A large county is large in many columns, and a slip in one. In rows, counted from the end. */
function companionOf({ columns, rowCount }: TableContext, column: number, row: number): number {
  const others = columnsNear(columns, column, MOST_COMPANIONS);
  const tails = others.map((other) =>
    other === columns[column] || other.role !== 'number' ? 0.5 : tailAt(other, row),
  );
  return Math.min(...tails) * rowCount;
}
