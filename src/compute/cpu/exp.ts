// The exponential for softmaxes on the CPU, where `Math.exp` would take most of their time.

// e to this power is lost in a 32-bit sum that holds 1.
const NEGLIGIBLE = -20;
const STEPS = 64;
const POWERS = Float64Array.from({ length: 1 - NEGLIGIBLE * STEPS }, (_, step) => Math.exp(-step / STEPS));

/** For `x` up to 0, or above it by a rounding. A table and three terms of the series are right to 3e-9. */
export function exp(x: number): number {
  if (x < NEGLIGIBLE) return 0;
  const step = x < 0 ? (-x * STEPS) | 0 : 0;
  const rest = x + step / STEPS;
  return POWERS[step] * (1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6))));
}
