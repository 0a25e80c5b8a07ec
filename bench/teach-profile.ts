// Makes a profile on the first half of a table, and checks the second half with it and afresh.
import { checkTable } from '../src/pipeline/check';
import { checkWithProfile } from '../src/pipeline/with-profile';
import { createRandom, sampleIndices } from '../src/random';
import { makeProfile } from '../src/review/profile/make';
import { packProfile, unpackProfile } from '../src/review/profile/profile';
import { takeRows } from '../src/table/table';
import { flagsOf, type TrialOptions } from './protocols';
import { scoreDetection, type Score } from './score';
import { takePairRows, type Pair } from './tables';
import { reviewOf } from './teach';

export interface ProfileTrial {
  afresh: Score;
  withProfile: Score;
}

/** The profile holds no decisions, like one from `oddcell check --save-profile`. Findable cells are scored. */
export async function runProfileTrial(
  pair: Pair,
  options: TrialOptions,
  shuffle: boolean,
): Promise<ProfileTrial> {
  const { rowCount } = pair.dirty;
  const order = shuffle
    ? sampleIndices(createRandom(options.seed), rowCount)
    : new Uint32Array(rowCount).map((_, row) => row);
  const first = takeRows(pair.dirty, order.subarray(0, rowCount >> 1));
  const second = takePairRows(pair, order.subarray(rowCount >> 1));

  const { findings, network } = await checkTable(first, options);
  const made = makeProfile(reviewOf(first, findings), { name: pair.name, options: {}, network });
  const profile = await unpackProfile(await packProfile(made));
  const withProfile = await checkWithProfile(second.dirty, profile, options);
  const afresh = await checkTable(second.dirty, options);
  return {
    afresh: scoreDetection(second, 'findable', flagsOf(afresh.findings)),
    withProfile: scoreDetection(second, 'findable', flagsOf(withProfile.findings)),
  };
}
