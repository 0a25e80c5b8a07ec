// Every measurement on the results page. Each is kept on disk as it is made, so that a long run can be resumed.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeRuntime } from '../../src/cli/runtime';
import { ABLATIONS } from '../../src/model/config';
import {
  meanAccuracy,
  measureAccuracy,
  measureFalseAlarms,
  measureTrial,
  overSeeds,
  type Accuracy,
  type FalseAlarms,
} from '../accuracy';
import { runPlain, type TrialOptions } from '../protocols';
import { mean } from '../score';
import { simulate } from '../simulate';
import { listPairs, listTables, type Named } from '../tables';
import { runTeach, type Taught } from '../teach';
import { runProfileTrial } from '../teach-profile';
import { scoreNetworkAlone } from './network-alone';

const SEEDS = 3;
export const KEPT = '.cache/results';
const PAPER_TABLES = ['hospital', 'flights', 'movies', 'soccer', 'adult'];
const ABLATION_TABLES = ['hospital-retyped', 'inpatient', 'billionaire', 'soccer', 'tax'];
/** Whether each is shuffled before it is halved. */
const PROFILE_TABLES: Record<string, boolean> = { tax: false, inpatient: true };

type ByTable<Result> = Record<string, Result>;

export interface Measurements {
  plain: ByTable<{ accuracy: Accuracy; taught: Taught[] }>;
  trusted: ByTable<Accuracy>;
  clean: ByTable<FalseAlarms>;
  setAside: ByTable<{ planted: Accuracy; untouched: FalseAlarms }>;
  profile: ByTable<{ afresh: number; withProfile: number }>;
  /** By configuration. */
  ablation: Record<string, ByTable<Accuracy>>;
  networkAlone: Record<string, ByTable<number>>;
}

/** `isMine` shares the work among processes: a measurement that is neither kept nor this one's is left out. */
export async function measureAll(root: string, isMine: (job: number) => boolean): Promise<Measurements> {
  mkdirSync(KEPT, { recursive: true });
  const runtime = nodeRuntime();
  let jobs = 0;
  const each = async <Item, Result>(
    section: string,
    items: Named<Item>[],
    measure: (item: Item, name: string) => Promise<Result>,
  ): Promise<ByTable<Result>> => {
    const results: ByTable<Result> = {};
    for (const { name, load } of items) {
      const path = join(KEPT, `${section}.${name}.json`);
      if (isMine(jobs++) && !existsSync(path)) {
        console.error(`${section}: ${name}`);
        writeFileSync(path, JSON.stringify(await measure(await load(), name)));
      }
      if (existsSync(path)) results[name] = JSON.parse(readFileSync(path, 'utf8')) as Result;
    }
    return results;
  };
  const pairs = listPairs(root);
  const among = (names: string[]): typeof pairs =>
    names.flatMap((name) => pairs.filter((pair) => pair.name === name));

  const plain = await each('plain', pairs, async (pair) => {
    const runs = await overSeeds(SEEDS, async (seed) => {
      const trial = await runPlain(pair, { runtime, seed });
      return { accuracy: measureTrial(trial), taught: runTeach(pair, trial.findings, seed) };
    });
    return { accuracy: meanAccuracy(runs.map((run) => run.accuracy)), taught: runs.map((run) => run.taught) };
  });
  const trusted = await each('trusted', among(PAPER_TABLES), (pair) =>
    measureAccuracy(pair, 'trusted', SEEDS, { runtime }),
  );
  const clean = await each('clean', listTables(root, 'clean'), (table) =>
    measureFalseAlarms(table, SEEDS, { runtime }),
  );
  // The detector was made on the tables at even positions.
  const unseen = listTables(root, 'corpus').filter((_, position) => position % 4 === 1);
  const setAside = await each('set-aside', unseen, async (table, name) => ({
    planted: await measureAccuracy(simulate(name, table, 1), 'plain', 1, { runtime }),
    untouched: await measureFalseAlarms(table, 1, { runtime }),
  }));
  const profile = await each('profile', among(Object.keys(PROFILE_TABLES)), async (pair, name) => {
    const runs = await overSeeds(SEEDS, (seed) =>
      runProfileTrial(pair, { runtime, seed }, PROFILE_TABLES[name]),
    );
    return {
      afresh: mean(runs.map((run) => run.afresh.f1)),
      withProfile: mean(runs.map((run) => run.withProfile.f1)),
    };
  });

  const ablation: Measurements['ablation'] = {};
  const networkAlone: Measurements['networkAlone'] = {};
  const configurations: Record<string, TrialOptions['config']> = {
    default: {},
    ...ABLATIONS,
    none: 'no network',
  };
  for (const [name, config] of Object.entries(configurations)) {
    ablation[name] = await each(`ablation-${name}`, among(ABLATION_TABLES), async (pair, table) =>
      name === 'default' && plain[table]
        ? plain[table].accuracy
        : measureAccuracy(pair, 'plain', SEEDS, { runtime, config }),
    );
    if (config === 'no network') continue;
    networkAlone[name] = await each(`alone-${name}`, among(ABLATION_TABLES), (pair) =>
      scoreNetworkAlone(pair, runtime, config),
    );
  }
  return { plain, trusted, clean, setAside, profile, ablation, networkAlone };
}
