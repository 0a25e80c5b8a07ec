// Corrects the detector's own doubts. A logistic model learns, from the decisions, a shift of the log odds for the
// column as a whole and for each kind of finding, shape, value and condition within it.
import { logit, sigmoid } from '../../detect/claim';
import { shapeOf } from '../../table/shape';
import { firstAtLeast } from '../suspects';
import type { Example } from './examples';
import { noted, type Teacher } from './notebook';

/** Below this the detector has no doubt to correct, and only a rule can flag the cell. */
export const FAINTEST = 0.02;
/** For the column, the kind, the kind and shape, and the very same finding: how far each may shift, as a variance. */
const VARIANCES = [0.8, 1.5, 2, 12];
const TRAITS = VARIANCES.length;
/** The detector is taken to be no surer than this, so that a few answers can overrule it. */
const SUREST = 0.98;
const SWEEPS = 12;

/** The doubted cells of a column. */
export interface Pool {
  rows: Uint32Array;
  /** `TRAITS` indices for each row, from the widest trait to the narrowest. */
  traits: Uint32Array;
  traitCount: number;
}

export function poolOf(teacher: Teacher, column: number): Pool {
  return noted(teacher, 'large', `pool ${column}`, () => {
    const { scores, explain } = teacher.detected[column];
    const { codes, values } = teacher.table.columns[column];
    const rows: number[] = [];
    for (let row = 0; row < scores.length; row++) if (scores[row] >= FAINTEST) rows.push(row);
    const known = new Map<string | number, number>();
    const indexOf = (trait: string | number): number =>
      known.get(trait) ?? known.set(trait, known.size).size - 1;
    const shapes = new Map<number, string>();
    const traits = new Uint32Array(rows.length * TRAITS);
    rows.forEach((row, at) => {
      const code = codes[row];
      const { kind = 'faint', conditions } = explain(row) ?? {};
      if (!shapes.has(code)) shapes.set(code, shapeOf(values[code].slice(0, 24)));
      const finding = conditions ? `${code} ${conditions.map(({ value }) => value)}` : code;
      traits.set(['', kind, `${kind} ${shapes.get(code)}`, finding].map(indexOf), at * TRAITS);
    });
    return { rows: Uint32Array.from(rows), traits, traitCount: known.size };
  });
}

/** The traits of the cell at this index of the pool. */
export function traitsAt({ traits }: Pool, at: number): Uint32Array {
  return traits.subarray(at * TRAITS, (at + 1) * TRAITS);
}

/** Shifts `scores` in place. `explained` is how far a rule already accounts for each example. */
export function calibrate(pool: Pool, scores: Float32Array, examples: Example[], explained: number[]): void {
  const cases = examples.flatMap(({ row, wrong, score }, index) => {
    const at = firstAtLeast(pool.rows, row);
    if (pool.rows[at] !== row) return [];
    const weight = 1 - explained[index];
    return [
      { traits: traitsAt(pool, at), wrong: Number(wrong), odds: logit(Math.min(score, SUREST)), weight },
    ];
  });
  const shifts = new Float32Array(pool.traitCount);
  const byTrait = new Map<number, { variance: number; cases: typeof cases }>();
  for (const each of cases) {
    each.traits.forEach((trait, level) => {
      if (!byTrait.has(trait)) byTrait.set(trait, { variance: VARIANCES[level], cases: [] });
      byTrait.get(trait)!.cases.push(each);
    });
  }
  // Coordinate descent. The curvature is bounded by a quarter, which keeps every step safe.
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [trait, { variance, cases: holders }] of byTrait) {
      let slope = -shifts[trait] / variance;
      for (const { wrong, odds, weight } of holders) slope += weight * (wrong - sigmoid(odds));
      const step = slope / (1 / variance + holders.length / 4);
      shifts[trait] += step;
      for (const each of holders) each.odds += step;
    }
  }
  for (let at = 0; cases.length > 0 && at < pool.rows.length; at++) {
    let shift = 0;
    for (let level = 0; level < TRAITS; level++) shift += shifts[pool.traits[at * TRAITS + level]];
    const score = scores[pool.rows[at]];
    const shifted = sigmoid(logit(Math.min(score, SUREST)) + shift);
    scores[pool.rows[at]] = shift >= 0 ? Math.max(score, shifted) : shifted;
  }
}
