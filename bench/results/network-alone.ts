// What a configuration of the network can find with no other evidence, and at its own best threshold.

import type { Config } from '../../src/model/config';
import { learn } from '../../src/pipeline/learn';
import type { Runtime } from '../../src/pipeline/runtime';
import { isWrong } from '../score';
import type { Pair } from '../tables';

/**
 * Ranks cells by how far their reconstruction distance stands above their column's, in median deviations, and returns
 * the best findable F1 that any cut gives. The truth picks the cut, so this is an upper bound.
 */
export async function scoreNetworkAlone(
  pair: Pair,
  runtime: Runtime,
  config?: Partial<Config>,
): Promise<number> {
  const source = { table: pair.dirty };
  const [columns] = (await learn(runtime, { source, score: [source], config })).scores;
  const median = (values: Float32Array): number => values.toSorted()[values.length >> 1];
  const cells = columns.flatMap(({ distance: distances }, column) => {
    const middle = median(distances);
    // Half a nat keeps a column that is rebuilt almost perfectly from magnifying its rounding.
    const spread = median(distances.map((distance) => Math.abs(distance - middle))) + 0.5;
    return Array.from(distances, (distance, row) => ({
      height: (distance - middle) / spread,
      wrong: isWrong(pair, 'findable', row, column),
    }));
  });
  const ranked = cells.filter(({ wrong }) => wrong !== undefined).sort((a, b) => b.height - a.height);
  const errors = ranked.filter(({ wrong }) => wrong).length;
  let found = 0;
  let best = 0;
  ranked.forEach(({ wrong, height }, at) => {
    if (wrong) found++;
    if (ranked[at + 1]?.height !== height) best = Math.max(best, (2 * found) / (at + 1 + errors));
  });
  return best;
}
