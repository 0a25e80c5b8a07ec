// A robust straight-line fit of one column of numbers on a few others.
import { quantile } from '../../math';

export interface Line {
  inputs: number[];
  slopes: number[];
  intercept: number;
  /** The usual size of a miss near a prediction; like a standard deviation, but unmoved by errors. */
  typicalMiss: (predicted: number) => number;
  /** The column's spread over the line's typical miss. */
  tightness: number;
  exact: boolean;
  /** The share of rows that miss by far. Where many do, the line is not a rule. */
  strays: number;
}

const MOST_INPUTS = 4;
const LOOSEST = 4;
const BANDS = 8;

/** The 80th percentile of a normal variable's size is 1.28 deviations. */
function spreadOf(misses: Float64Array): number {
  return quantile(misses.map(Math.abs), 0.8) / 1.28;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Least squares with inputs chosen one at a time, by Gram-Schmidt. The last weight is the intercept. */
function stepwise(
  data: Float64Array[],
  target: number,
  candidates: number[],
  rows: number[],
): { inputs: number[]; weights: number[] } {
  // Each vector carries, after its rows, the mix of the original columns and the constant that it stands for.
  const size = rows.length;
  const vectors = [...candidates, -1, target].map((column, position) => {
    const vector = new Float64Array(size + candidates.length + 2);
    for (let at = 0; at < size; at++) vector[at] = column < 0 ? 1 : data[column][rows[at]];
    vector[size + position] = 1;
    return vector;
  });
  const heads = vectors.map((vector) => vector.subarray(0, size));
  const residual = heads[heads.length - 1];
  const floors = heads.map((head) => 1e-20 * dot(head, head));
  const chosen: number[] = [];
  for (let next = candidates.length; next >= 0 && chosen.length <= MOST_INPUTS;) {
    chosen.push(next);
    const norm = dot(heads[next], heads[next]);
    vectors.forEach((vector, position) => {
      if (chosen.includes(position)) return;
      const along = dot(heads[position], heads[next]) / norm;
      const basis = vectors[next];
      for (let at = 0; at < vector.length; at++) vector[at] -= along * basis[at];
    });
    const left = dot(residual, residual);
    const gains = candidates.map((_, position) => {
      const own = dot(heads[position], heads[position]);
      return chosen.includes(position) || own <= floors[position]
        ? 0
        : dot(heads[position], residual) ** 2 / own;
    });
    const gain = Math.max(...gains);
    next = gain > 0.05 * left && left > floors[floors.length - 1] ? gains.indexOf(gain) : -1;
  }
  const mix = vectors[vectors.length - 1].subarray(size);
  const inputs = chosen.slice(1);
  return {
    inputs: inputs.map((position) => candidates[position]),
    weights: [...inputs, candidates.length].map((position) => -mix[position]),
  };
}

/** `data` holds the columns, with NaN for no value. Undefined where nothing predicts `target` closely. */
export function fitLine(data: Float64Array[], target: number): Line | undefined {
  const y = data[target];
  const having = [...y.keys()].filter((row) => !Number.isNaN(y[row]));
  const gapsOf = (column: number): number[] =>
    data[column].includes(NaN) ? having.filter((row) => Number.isNaN(data[column][row])) : [];
  const usable = [...data.keys()]
    .map((column) => ({ column, gaps: gapsOf(column) }))
    .filter(({ column, gaps }) => column !== target && gaps.length < 0.15 * having.length);
  const candidates = usable.map(({ column }) => column);
  const incomplete = new Set(usable.flatMap(({ gaps }) => gaps));
  const rows = having.filter((row) => !incomplete.has(row));
  if (rows.length < 40 || candidates.length === 0) return undefined;
  const actual = new Float64Array(rows.length).map((_, at) => y[rows[at]]);
  const median = quantile(actual, 0.5);
  const spread = spreadOf(actual.map((value) => value - median));
  let kept = rows;
  for (let round = 0; ; round++) {
    const { inputs, weights } = stepwise(data, target, candidates, kept);
    const intercept = weights[inputs.length];
    const predicted = new Float64Array(rows.length).fill(intercept);
    inputs.forEach((input, term) => {
      for (let at = 0; at < rows.length; at++) predicted[at] += weights[term] * data[input][rows[at]];
    });
    const misses = actual.map((value, at) => value - predicted[at]);
    const floor = 1e-6 * spread;
    const usual = Math.max(floor, spreadOf(misses));
    if (inputs.length === 0 || !(spread / usual > Math.min(LOOSEST, 1.2 + round))) return undefined;
    kept = rows.filter((_, at) => Math.abs(misses[at]) <= 2.5 * usual);
    if (round < 3) continue;
    const edges = Array.from({ length: Math.min(BANDS, rows.length / 40) - 1 }, (_, band) =>
      quantile(predicted, (band + 1) / Math.min(BANDS, rows.length / 40)),
    );
    const bandOf = (value: number): number => edges.findLastIndex((edge) => value > edge) + 1;
    const bandOfRow = predicted.map(bandOf);
    const bands = [...edges, 0].map((_, band) =>
      Math.max(usual / 2, floor, spreadOf(misses.filter((_, at) => bandOfRow[at] === band)) || 0),
    );
    const [lowest, highest] = [quantile(predicted, 0.02), quantile(predicted, 0.98)];
    // Out in a tail the line is a guess, and its misses grow with the distance.
    const typicalMiss = (value: number): number =>
      bands[bandOf(value)] * (1 + (4 * Math.max(0, lowest - value, value - highest)) / spread);
    const strays =
      misses.filter((miss, at) => Math.abs(miss) > 5 * typicalMiss(predicted[at])).length / rows.length;
    return {
      inputs,
      slopes: weights.slice(0, -1),
      intercept,
      typicalMiss,
      tightness: spread / usual,
      exact: usual === floor,
      strays,
    };
  }
}
