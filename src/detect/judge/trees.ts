// Boosted decision trees, as the judge keeps them.

/** Every tree is complete, with its nodes in breadth-first order. An input above a node's threshold goes right. */
export interface Trees {
  /** The names of the inputs, in order. */
  inputs: string[];
  bias: number;
  splits: number[];
  thresholds: number[];
  leaves: number[];
}

const DEPTH = 4;
export const LEAVES = 2 ** DEPTH;
export const NODES = LEAVES - 1;

/** Log odds. */
export function predict({ bias, splits, thresholds, leaves }: Trees, inputs: Float32Array): number {
  let sum = bias;
  for (let root = 0, firstLeaf = 0; root < splits.length; root += NODES, firstLeaf += LEAVES) {
    let node = 0;
    while (node < NODES) node = 2 * node + (inputs[splits[root + node]] > thresholds[root + node] ? 2 : 1);
    sum += leaves[firstLeaf + node - NODES];
  }
  return sum;
}
