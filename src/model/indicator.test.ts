import { describe, expect, it } from 'vitest';
import { createRandom, randomNormal } from '../random';
import { fitIndicator, indicate } from './indicator';

const random = createRandom(1);
const draw = (count) => Array.from({ length: count }, () => 3 + Math.abs(randomNormal(random)));
const flaggedShare = (indicator, distances) =>
  distances.filter((distance) => indicate(indicator, distance) > 0).length / distances.length;

describe('the one-class SVM', () => {
  it.each([0.01, 0.05, 0.2])('leaves a share of %f of new clean distances outside', (nu) => {
    const share = flaggedShare(fitIndicator(draw(5000), nu), draw(5000));
    expect(share).toBeGreaterThan(0.7 * nu);
    expect(share).toBeLessThan(1.3 * nu);
  });

  it('flags the high side only, and more surely the further out', () => {
    const indicator = fitIndicator(draw(500));
    const values = [0, 1, 3.5, 8, 12, 30].map((distance) => indicate(indicator, distance));
    expect(values.map((value) => value > 0)).toEqual([false, false, false, true, true, true]);
    expect(values).toEqual(values.toSorted((a, b) => a - b));
  });

  it('does not flag the gap between two kinds of clean cell', () => {
    const indicator = fitIndicator([...Array(300).fill(0.1), ...Array(100).fill(9)]);
    expect([0.1, 5, 9, 10].map((distance) => indicate(indicator, distance) > 0)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  it('flags nothing when it has seen no clean cell', () => {
    expect(indicate(fitIndicator([]), 100)).toBeLessThan(0);
  });

  it('decides the same after a trip through JSON', () => {
    const indicator = fitIndicator(draw(200));
    expect(indicate(JSON.parse(JSON.stringify(indicator)), 6)).toBe(indicate(indicator, 6));
  });
});
