// Helpers are other threads that score parts of a long table. This is both ends of the line to one.
import type { Device } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import type { MaskedTable } from '../model/sample';
import type { SavedNetwork } from '../model/saved';
import { compileScorer, loadSaved, type ScoringSizes } from '../model/scorer';
import { createFeeder, type Feeder } from '../model/table-rows';

export interface Job {
  network: SavedNetwork;
  fastText: FastText;
  sizes: ScoringSizes;
  /** A helper that cannot open the same device declines, since another would round differently. */
  device: Pick<Device, 'kind' | 'label'>;
}

/** A check may begin while an abandoned one is still ending, so jobs have numbers. */
export interface Helper {
  open(id: number, job: Job): Promise<void>;
  score(id: number, part: MaskedTable): ReturnType<Feeder>;
  close(id: number): Promise<void>;
}

/** Each grows to about 130 MB, and a third would take a million rows of distinct values past 1.5 GB. */
const MOST_HELPERS = 2;

let lastId = 0;

export function helpersFor(cores: number): number {
  return Math.max(0, Math.min(MOST_HELPERS, cores - 1));
}

/** What a helper's thread exposes. */
export function createHelper(openDevice: (only?: 'wasm') => Promise<Device>): Helper {
  const jobs = new Map<number, { opening: Promise<Device>; score?: Feeder }>();
  return {
    async open(id, { network, fastText, sizes, device: wanted }) {
      const opening = openDevice(wanted.kind === 'wasm' ? 'wasm' : undefined);
      jobs.set(id, { opening });
      const device = await opening;
      if (device.label !== wanted.label) throw new Error(`The helper has ${device.label}.`);
      const workspace = await loadSaved(device, network, sizes.slots);
      const scorer = await compileScorer(workspace, network, sizes);
      jobs.get(id)!.score = createFeeder(scorer, fastText);
    },
    score: (id, part) => jobs.get(id)!.score!(part),
    async close(id) {
      const opening = jobs.get(id)?.opening;
      jobs.delete(id);
      (await opening)?.dispose();
    },
  };
}

/** Opens `job` on each helper, and closes it when `work` has ended. */
export async function withHelpers<Result>(
  helpers: Helper[],
  job: Job,
  work: (scorers: Promise<Feeder>[]) => Promise<Result>,
): Promise<Result> {
  const id = ++lastId;
  const scorers = helpers.map(async (helper): Promise<Feeder> => {
    await helper.open(id, job);
    return (part) => helper.score(id, part);
  });
  void Promise.allSettled(scorers);
  try {
    return await work(scorers);
  } finally {
    void Promise.allSettled(helpers.map((helper) => helper.close(id)));
  }
}
