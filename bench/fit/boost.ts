// Fits boosted trees to weighted examples: logistic loss, Newton steps, binned inputs, and monotone where told.
import type { Direction } from '../../src/detect/check';
import { LEAVES, NODES, type Trees } from '../../src/detect/judge/trees';
import { clamp, logit, sigmoid, spreadSample, sumOf } from '../../src/math';
import { createRandom, type Random } from '../../src/random';

export interface Example {
  inputs: Float32Array;
  /** From 0 to 1. */
  label: number;
  weight: number;
  /** Its part of one piece of evidence. Like examples from one column share one between them. */
  evidence: number;
  /** Log odds that the trees add to. */
  offset?: number;
}

export interface Schedule {
  trees: number;
  rate: number;
  /** Shrinks a leaf with little weight behind it. */
  ridge: number;
  /** Each side of a split rests on this much evidence, so that no leaf describes a single table. */
  leastEvidence: number;
}

/** Sums of the loss's first and second derivatives. */
type Sums = [gradient: number, curvature: number];

interface Fitting extends Schedule {
  directions: Direction[];
  /** By input: the thresholds, and how many of them each example is above. */
  cuts: number[][];
  bins: Uint8Array[];
  gradients: Float32Array;
  curvatures: Float32Array;
  evidence: Float32Array;
  random: Random;
}

const BINS = 40;

const LEAST_CURVATURE = 0.5;
/** A split must lower the loss by this much, for each unit of the ridge. */
const LEAST_GAIN = 0.12;
/** Each node sees this share of the inputs, and each tree this share of the examples. */
const INPUT_SHARE = 0.4;
const EXAMPLE_SHARE = 0.7;
const LARGEST_STEP = 3;

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Errors lie in the tails, so half of the cuts follow the wrong examples. */
function cutsFor(examples: Example[], input: number): number[] {
  const quantiles = (among: Example[]): number[] => {
    const values = spreadSample(among, 5000).map(({ inputs }) => inputs[input]);
    return spreadSample(new Float64Array(values.filter(Number.isFinite)).sort(), BINS / 2);
  };
  const wrong = examples.filter(({ label }) => label > 0.5);
  // A cut just above a value keeps that value on its left, however it was rounded.
  const cuts = [...quantiles(examples), ...quantiles(wrong)].map((value) =>
    rounded(value + Math.abs(value) / 150),
  );
  return [...new Set(cuts)].sort((a, b) => a - b);
}

function binsFor(examples: Example[], input: number, cuts: number[]): Uint8Array {
  const bins = new Uint8Array(examples.length);
  examples.forEach(({ inputs }, at) => {
    while (inputs[input] > cuts[bins[at]]) bins[at]++;
  });
  return bins;
}

export function fitTrees(inputs: Record<string, Direction>, examples: Example[], schedule: Schedule): Trees {
  const { trees: treeCount, rate, ridge } = schedule;
  const directions = Object.values(inputs);
  const cuts = directions.map((_, input) => cutsFor(examples, input));
  const share =
    (sumOf(examples, ({ label, weight }) => label * weight) + 0.5) /
    (sumOf(examples, ({ weight }) => weight) + 2);
  const bias = examples[0]?.offset === undefined ? rounded(logit(share)) : 0;
  const trees: Trees = { inputs: Object.keys(inputs), bias, splits: [], thresholds: [], leaves: [] };
  const fitting: Fitting = {
    ...schedule,
    directions,
    cuts,
    bins: cuts.map((each, input) => binsFor(examples, input, each)),
    gradients: new Float32Array(examples.length),
    curvatures: new Float32Array(examples.length),
    evidence: Float32Array.from(examples, ({ evidence }) => evidence),
    random: createRandom(1),
  };
  const margins = Float64Array.from(examples, ({ offset = 0 }) => bias + offset);
  const everyExample = new Uint32Array(examples.length).map((_, at) => at);
  for (let tree = 0; tree < treeCount; tree++) {
    examples.forEach(({ label, weight }, at) => {
      const chance = sigmoid(margins[at]);
      const drawn = fitting.random() < EXAMPLE_SHARE ? weight : 0;
      fitting.gradients[at] = drawn * (chance - label);
      fitting.curvatures[at] = drawn * chance * (1 - chance);
    });
    const grow = (node: number, members: Uint32Array, low: number, high: number, above: number): void => {
      const sums = sumsOf(fitting, members);
      // A node that a split leaves empty takes its parent's value.
      const value = members.length > 0 ? stepOf(sums, ridge, low, high) : above;
      if (node >= NODES) {
        const leaf = Number((rate * value).toFixed(3));
        trees.leaves[tree * LEAVES + node - NODES] = leaf;
        for (const at of members) margins[at] += leaf;
        return;
      }
      const split = bestSplit(fitting, members, sums, low, high);
      const { input = 0, bin = BINS, middle = value } = split ?? {};
      trees.splits[tree * NODES + node] = input;
      trees.thresholds[tree * NODES + node] = cuts[input][bin] ?? 0;
      const sign = split ? directions[input] : 0;
      const leftCount = split ? partition(members, fitting.bins[input], bin) : members.length;
      const [leftLow, leftHigh, rightLow, rightHigh] = split
        ? [
            sign < 0 ? middle : low,
            sign > 0 ? middle : high,
            sign > 0 ? middle : low,
            sign < 0 ? middle : high,
          ]
        : [value, value, value, value];
      grow(2 * node + 1, members.subarray(0, leftCount), leftLow, leftHigh, value);
      grow(2 * node + 2, members.subarray(leftCount), rightLow, rightHigh, value);
    };
    grow(0, everyExample.slice(), -LARGEST_STEP, LARGEST_STEP, 0);
  }
  return trees;
}

function sumsOf({ gradients, curvatures }: Fitting, members: Uint32Array): Sums {
  let [gradient, curvature] = [0, 0];
  for (let at = 0; at < members.length; at++) {
    gradient += gradients[members[at]];
    curvature += curvatures[members[at]];
  }
  return [gradient, curvature];
}

function stepOf([gradient, curvature]: Sums, ridge: number, low: number, high: number): number {
  return clamp(-gradient / (curvature + ridge), low, high);
}

/** How much a step lowers the loss. */
function gainOf([gradient, curvature]: Sums, ridge: number, step: number): number {
  return -gradient * step - ((curvature + ridge) * step ** 2) / 2;
}

/** `middle` lies between the two sides' steps. Keeping each side's subtree to its side of it keeps the tree monotone. */
function bestSplit(
  fitting: Fitting,
  members: Uint32Array,
  total: Sums,
  low: number,
  high: number,
): { input: number; bin: number; middle: number } | undefined {
  const { gradients, curvatures, evidence, directions, cuts, ridge, leastEvidence } = fitting;
  const allEvidence = members.reduce((sum, member) => sum + evidence[member], 0);
  let best;
  let mostGain = gainOf(total, ridge, stepOf(total, ridge, low, high)) + LEAST_GAIN * ridge;
  const [gradientOfBin, curvatureOfBin, evidenceOfBin] = [0, 1, 2].map(() => new Float64Array(BINS + 1));
  for (const [input, bins] of low < high ? fitting.bins.entries() : []) {
    if (fitting.random() > INPUT_SHARE) continue;
    gradientOfBin.fill(0);
    curvatureOfBin.fill(0);
    evidenceOfBin.fill(0);
    for (let at = 0; at < members.length; at++) {
      const member = members[at];
      gradientOfBin[bins[member]] += gradients[member];
      curvatureOfBin[bins[member]] += curvatures[member];
      evidenceOfBin[bins[member]] += evidence[member];
    }
    const left: Sums = [0, 0];
    let leftEvidence = 0;
    for (let bin = 0; bin < cuts[input].length; bin++) {
      left[0] += gradientOfBin[bin];
      left[1] += curvatureOfBin[bin];
      leftEvidence += evidenceOfBin[bin];
      if (Math.min(leftEvidence, allEvidence - leftEvidence) < leastEvidence) continue;
      const right: Sums = [total[0] - left[0], total[1] - left[1]];
      if (Math.min(left[1], right[1]) < LEAST_CURVATURE) continue;
      const [leftStep, rightStep] = [stepOf(left, ridge, low, high), stepOf(right, ridge, low, high)];
      const gain = gainOf(left, ridge, leftStep) + gainOf(right, ridge, rightStep);
      if (gain <= mostGain || directions[input] * (rightStep - leftStep) < 0) continue;
      [best, mostGain] = [{ input, bin, middle: (leftStep + rightStep) / 2 }, gain];
    }
  }
  return best;
}

/** Puts the members up to `bin` first, in their order, and says how many they are. */
function partition(members: Uint32Array, bins: Uint8Array, bin: number): number {
  const right = new Uint32Array(members.length);
  let [leftCount, rightCount] = [0, 0];
  for (let at = 0; at < members.length; at++) {
    if (bins[members[at]] <= bin) members[leftCount++] = members[at];
    else right[rightCount++] = members[at];
  }
  members.set(right.subarray(0, rightCount), leftCount);
  return leftCount;
}
