// The ways in which a pair of tables is put to the detector. The truth of the checked rows never goes in.
import { FLAG_SCORE, type Findings } from '../src/detect/findings';
import { checkTable, type CheckOptions } from '../src/pipeline/check';
import { createRandom, sampleIndices } from '../src/random';
import { takeRows, type Table } from '../src/table/table';
import type { Flag } from './score';
import { takePairRows, type Pair } from './tables';

export interface Trial {
  /** The rows that were checked, with their truth. */
  pair: Pair;
  findings: Findings;
  seconds: number;
}

export type TrialOptions = Pick<CheckOptions, 'runtime' | 'config'> & { seed: number };

const TRUSTED_SHARE = 0.8;

export async function runPlain(pair: Pair, options: CheckOptions): Promise<Trial> {
  const start = performance.now();
  const { findings } = await checkTable(pair.dirty, options);
  return { pair, findings, seconds: (performance.now() - start) / 1000 };
}

/** The clean version of four shuffled rows in five is trusted, and the dirty version of the rest is checked. */
export function splitForTrust(pair: Pair, seed: number): { checked: Pair; trusted: Table } {
  const order = sampleIndices(createRandom(seed), pair.dirty.rowCount);
  const cut = Math.round(TRUSTED_SHARE * order.length);
  return {
    checked: takePairRows(pair, order.subarray(cut)),
    trusted: takeRows(pair.clean, order.subarray(0, cut)),
  };
}

export function runTrusted(pair: Pair, options: TrialOptions): Promise<Trial> {
  const { checked, trusted } = splitForTrust(pair, options.seed);
  return runPlain(checked, { ...options, trusted });
}

export function flagsOf({ cells }: Findings): Flag[] {
  return cells
    .filter(({ score }) => score >= FLAG_SCORE)
    .map(({ row, column, suggestions }) => ({ row, column, fix: suggestions[0] }));
}
