import { expect, test } from 'vitest';
import { predict } from '../../src/detect/judge/trees';
import { sigmoid } from '../../src/math';
import { createRandom } from '../../src/random';
import { fitTrees } from './boost';

const SCHEDULE = { trees: 40, rate: 0.2, ridge: 3, leastEvidence: 8 };

function examples(chanceOf) {
  const random = createRandom(1);
  return Array.from({ length: 4000 }, () => {
    const inputs = Float32Array.of(random(), random());
    return { evidence: 1, inputs, label: Number(random() < chanceOf(...inputs)), weight: 1 };
  });
}

test('the trees give calibrated chances where two inputs interact', () => {
  const trees = fitTrees(
    { a: 0, b: 0 },
    examples((a, b) => (a > 0.5 && b > 0.5 ? 0.9 : 0.1)),
    SCHEDULE,
  );
  const chanceAt = (a, b) => sigmoid(predict(trees, Float32Array.of(a, b)));
  expect(Math.abs(chanceAt(0.8, 0.8) - 0.9)).toBeLessThan(0.1);
  expect(Math.abs(chanceAt(0.8, 0.2) - 0.1)).toBeLessThan(0.1);
});

test('a monotone input never lowers the odds, even where the examples do', () => {
  const trees = fitTrees(
    { a: 1, b: 0 },
    examples((a, b) => (a > 0.4 && a < 0.6 ? 0.1 : a * b)),
    SCHEDULE,
  );
  for (const b of [0.1, 0.5, 0.9]) {
    const odds = Array.from({ length: 50 }, (_, step) => predict(trees, Float32Array.of(step / 50, b)));
    expect(odds.slice(1).every((next, at) => next >= odds[at] - 1e-9)).toBe(true);
    expect(odds.at(-1)).toBeGreaterThan(odds[0]);
  }
});
