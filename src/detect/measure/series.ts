// A column read from top to bottom as a series, and the places where it breaks.
import { quantile, spreadSample, sumOf } from '../../math';
import type { ColumnProfile } from '../context/column-profile';
import { rowsWhere } from '../context/groups';

/** The column's numbers in row order, without the gaps, and turned so that most steps go up. */
export interface Series {
  rows: Uint32Array;
  values: Float64Array;
  sign: 1 | -1;
  /** The share of the steps that are not flat which go up, and the share of all steps that are flat. */
  rising: number;
  flat: number;
  /** The middle step, and the share of steps that equal it. */
  step: number;
  regular: number;
  /** How far a value lies from its neighbours, nine times in ten at most; and how far the column ranges. */
  jitter: number;
  spread: number;
}

const FEWEST_ROWS = 12;
const SAMPLE = 2000;
/** Neighbours on each side. */
const WINDOW = 4;
/** A column is in order if this share of its steps go one way, and smooth if its jitter is under this share of its spread. */
export const ORDERED = 0.8;
const SMOOTH = 0.12;
/** Only where this share of the steps are equal does a double step leave a place. */
const STEADY = 0.85;
/** A spike lies this many jitters from its neighbours. */
const SPIKE = 5;

/** The digits at the end of a code such as `ORD-10412` count as its number. */
export const SERIAL = /\d{1,15}$/;

export function seriesOf(
  { role, numbers, codes, values: texts }: ColumnProfile,
  from: number,
): Series | undefined {
  if (role === 'text' || role === 'category') return undefined;
  const numberAt = (row: number): number =>
    role === 'identifier' ? Number(SERIAL.exec(texts[codes[row]].slice(-20))?.[0]) : numbers[codes[row]];
  const everyRow = new Uint32Array(codes.length - from).map((_, at) => from + at);
  const probes = spreadSample(everyRow.subarray(1), SAMPLE);
  const steps = probes.map((row) => numberAt(row) - numberAt(row - 1)).filter(Number.isFinite);
  if (steps.length < FEWEST_ROWS) return undefined;
  const [up, down] = [sumOf(steps, (step) => step > 0), sumOf(steps, (step) => step < 0)];
  const sign = up >= down ? 1 : -1;
  const rising = Math.max(up, down) / (up + down + 1);
  const probed = probes.map(numberAt).filter(Number.isFinite);
  const spread = quantile(probed, 0.95) - quantile(probed, 0.05);
  const jitter = quantile(steps.map(Math.abs), 0.9);
  if (spread === 0 || (rising < ORDERED && jitter > SMOOTH * spread)) return undefined;
  const rows = rowsWhere(everyRow, (row) => Number.isFinite(numberAt(row)));
  const step = sign * quantile(steps, 0.5);
  return {
    rows,
    values: new Float64Array(rows.length).map((_, at) => sign * numberAt(rows[at])),
    sign,
    rising,
    flat: 1 - (up + down) / steps.length,
    step,
    regular: step > 0 ? sumOf(steps, (each) => isClose(sign * each, step)) / steps.length : 0,
    jitter,
    spread,
  };
}

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-6 * Math.abs(b);
}

export function neighboursOf(values: Float64Array, at: number): number[] {
  return [...values.subarray(Math.max(0, at - WINDOW), at), ...values.subarray(at + 1, at + 1 + WINDOW)];
}

export function isPlaceLeft({ values, step, regular }: Series, at: number): boolean {
  return (
    regular > STEADY &&
    isClose(values[at + 1] - values[at - 1], 2 * step) &&
    !isClose(values[at] - values[at - 1], step)
  );
}

export function isBreak(series: Series, at: number): boolean {
  const { values, rising, jitter } = series;
  const [above, value, below] = [values[at - 1], values[at], values[at + 1]];
  if (isPlaceLeft(series, at)) return true;
  if (above <= value && value <= below) return false;
  if (rising >= ORDERED && above <= below) return true;
  if (at === values.length - 1 && series.regular > 0.9 && value <= above) return true;
  if (!(Math.abs(value - above) > SPIKE * jitter || Math.abs(value - below) > SPIKE * jitter)) return false;
  // The first row of a new group is far from the rows above it, but not from those below.
  const around = neighboursOf(values, at);
  const distances = around.map((other) => Math.abs(other - value));
  const width = quantile(around, 0.75) - quantile(around, 0.2);
  return quantile(distances, 0.3) > SPIKE * Math.max(jitter, width / 2);
}
