// What the network knows of a column before any training: the classes of its two softmaxes, and its numbers' ranks.
import { abridge } from '../embedding/embed';
import { guessColumnType } from '../table/meaning/column-type';
import { isMissing } from '../table/meaning/missing';
import { parseNumber } from '../table/meaning/number';
import { shapeOf } from '../table/shape';
import type { Config } from './config';

/** Class 0 of every softmax: whatever the other classes do not name. */
export const OTHER = 0;
const QUANTILES = 128;

export interface Vocabulary {
  /** Class i + 1 is `candidates[i]`. Empty where the classes are bins. */
  candidates: string[];
  /** Class i + 1 holds the numbers whose rank is in the i-th of this many equal parts. 0 where the classes are values. */
  bins: number;
  /** Shape class i + 1 is `shapes[i]`. */
  shapes: string[];
  /** Evenly spaced among the column's sorted numbers. Empty where it is not numeric. */
  quantiles: number[];
  decimalComma: boolean;
}

/** Texts with the number of training cells that hold each. */
export type Tally = Map<string, number>;

function addToTally(tally: Tally, text: string, count: number): void {
  tally.set(text, (tally.get(text) ?? 0) + count);
}

export function cellShape(text: string): string {
  return shapeOf(abridge(text));
}

export function valueClassCount({ candidates, bins }: Vocabulary): number {
  return 1 + candidates.length + bins;
}

export function shapeClassCount({ shapes }: Vocabulary): number {
  return 1 + shapes.length;
}

export function buildVocabulary(tally: Tally, mostCandidates: number, config: Config): Vocabulary {
  const present = [...tally].filter(([text]) => !isMissing(text));
  const texts = present.map(([text]) => text);
  const shapes: Tally = new Map();
  for (const [text, count] of present) addToTally(shapes, cellShape(text), count);
  const { role, decimalComma } = guessColumnType({
    values: texts,
    counts: present.map(([, count]) => count),
  });
  const quantiles = role === 'number' ? findQuantiles(present, decimalComma) : [];
  const binned = quantiles.length > 0 && texts.length > config.bins;
  return {
    candidates: binned ? [] : commonest(present, mostCandidates),
    bins: binned ? config.bins : 0,
    shapes: commonest([...shapes], config.mostShapes),
    quantiles,
    decimalComma,
  };
}

/** A text seen once cannot be told from an error, so it is never a class. */
function commonest(counted: [string, number][], most: number): string[] {
  const repeated = counted.filter(([, count]) => count >= 2).sort((a, b) => b[1] - a[1]);
  return repeated.slice(0, most).map(([text]) => text);
}

function total(counted: [unknown, number][]): number {
  return counted.reduce((sum, [, count]) => sum + count, 0);
}

function findQuantiles(counted: [string, number][], decimalComma: boolean): number[] {
  const numbers = counted
    .map(([text, count]): [number, number] => [parseNumber(text, decimalComma), count])
    .filter(([value]) => Number.isFinite(value))
    .sort((a, b) => a[0] - b[0]);
  const cells = total(numbers);
  const quantiles: number[] = [];
  let passed = 0;
  for (const [value, count] of numbers) {
    passed += count;
    while ((quantiles.length + 0.5) / QUANTILES < passed / cells) quantiles.push(value);
  }
  return quantiles;
}

/** Where a text's number falls among the column's, from 0 to 1. NaN for a text or a column that is not numeric. */
export function rankOf({ quantiles, decimalComma }: Vocabulary, text: string): number {
  const value = quantiles.length > 0 ? parseNumber(text, decimalComma) : NaN;
  if (Number.isNaN(value)) return NaN;
  const below = countWhile(quantiles, (quantile) => quantile < value);
  const upTo = countWhile(quantiles, (quantile) => quantile <= value);
  if (below < upTo || below === 0 || below === quantiles.length) return (below + upTo) / 2 / quantiles.length;
  const between = (value - quantiles[below - 1]) / (quantiles[below] - quantiles[below - 1]);
  return (below - 0.5 + between) / quantiles.length;
}

export function binClass({ bins }: Vocabulary, rank: number): number {
  return 1 + Math.max(0, Math.min(bins - 1, Math.floor(rank * bins)));
}

function countWhile(sorted: number[], holds: (value: number) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
