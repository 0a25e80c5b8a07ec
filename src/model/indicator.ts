// The error indicator (section 3.6): a one-class SVM on one column's reconstruction distances.

/** A fitted SVM, as plain data. */
export interface Indicator {
  /** The support vectors, and their weights, which sum to 1. */
  supports: number[];
  weights: number[];
  /** The RBF kernel is exp(-gamma (a - b)²). */
  gamma: number;
  rho: number;
}

/** The solver's work grows with the square of this. Quantiles stand in for any more distances. */
const MOST_POINTS = 1000;
const TOLERANCE = 1e-6;
const MOST_ITERATIONS = 20_000;
/** A column that is rebuilt perfectly has no spread, and would otherwise flag the least rounding. */
const NARROWEST_KERNEL = 0.5;

/**
 * Fits on the distances of clean cells, which are 0 or more. About `nu` of them end up outside the boundary.
 *
 * Only the high side may flag, so the SVM is fitted on the distances and their mirror images about 0, with a kernel
 * as wide as the largest: the region that it learns is then one interval, with 0 at its centre.
 */
export function fitIndicator(cleanDistances: ArrayLike<number>, nu: number = 0.01): Indicator {
  const sorted = Float64Array.from(cleanDistances).filter(Number.isFinite).sort();
  if (sorted.length === 0) return { supports: [0], weights: [1], gamma: 0, rho: 0 };
  const count = Math.min(sorted.length, MOST_POINTS);
  const distances = Array.from(
    { length: count },
    (_, at) => sorted[Math.floor(((at + 0.5) * sorted.length) / count)],
  );
  const points = [...distances, ...distances.map((distance) => -distance)];
  const gamma = 1 / (2 * (2 * Math.max(distances[count - 1], NARROWEST_KERNEL)) ** 2);
  const { alphas, rho } = solve(points, gamma, nu);
  return {
    supports: points.filter((_, at) => alphas[at] > 0),
    weights: [...alphas].filter((alpha) => alpha > 0),
    gamma,
    rho,
  };
}

/** The decision value: above 0 for a distance that clean cells do not reach, and rising with the distance. */
export function indicate({ supports, weights, gamma, rho }: Indicator, distance: number): number {
  let density = 0;
  for (let at = 0; at < supports.length; at++) density += weights[at] * kernel(supports[at], distance, gamma);
  return rho - density;
}

function kernel(a: number, b: number, gamma: number): number {
  return Math.exp(-gamma * (a - b) ** 2);
}

/**
 * Schölkopf's dual: minimise ½ αᵀKα, with Σα = 1 and 0 ≤ α ≤ 1 / (nu n). Sequential minimal optimisation moves
 * weight between the two points that most violate the optimality conditions, until none do.
 */
function solve(points: number[], gamma: number, nu: number): { alphas: Float64Array; rho: number } {
  const cap = 1 / (nu * points.length);
  const alphas = new Float64Array(points.length);
  const gradient = new Float64Array(points.length); // Kα
  const addWeight = (at: number, weight: number): void => {
    alphas[at] += weight;
    points.forEach((point, other) => (gradient[other] += weight * kernel(points[at], point, gamma)));
  };
  for (let at = 0; at * cap < 1; at++) addWeight(at, Math.min(cap, 1 - at * cap));

  for (let iteration = 0; ; iteration++) {
    let gains = -1;
    let loses = -1;
    alphas.forEach((alpha, at) => {
      if (alpha < cap && (gains < 0 || gradient[at] < gradient[gains])) gains = at;
      if (alpha > 0 && (loses < 0 || gradient[at] > gradient[loses])) loses = at;
    });
    const gap = gains < 0 ? 0 : gradient[loses] - gradient[gains];
    if (gap < TOLERANCE || iteration === MOST_ITERATIONS) {
      // The lower end of the optimal range, so that a point on the boundary counts as inside it.
      return { alphas, rho: gradient[gains < 0 ? loses : gains] - TOLERANCE };
    }
    const curvature = 2 - 2 * kernel(points[gains], points[loses], gamma);
    const moved = Math.min(gap / curvature, cap - alphas[gains], alphas[loses]);
    addWeight(gains, moved);
    addWeight(loses, -moved);
  }
}
