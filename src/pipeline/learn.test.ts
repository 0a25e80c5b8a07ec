import { readFile } from 'node:fs/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { DeviceError } from '../compute/device';
import { openDevice } from '../compute/open-device';
import { ABLATIONS } from '../model/config';
import { checkSaved } from '../model/saved';
import { createRandom, pick, randomNormal } from '../random';
import { tableFromRows, takeRows } from '../table/table';
import { createHelper } from './helper';
import { learn } from './learn';
import { openRowReader } from './row-reader';

const runtime = {
  openDevice: () => openDevice(),
  loadEmbeddings: () => readFile(new URL('../../public/embeddings/fasttext.bin', import.meta.url)),
};

const HEADER = ['colour', 'city', 'weight', 'state', 'price'];
const [COLOUR, CITY, WEIGHT, STATE, PRICE] = HEADER.keys();
const STATES = {
  Reno: 'NV',
  Elko: 'NV',
  Austin: 'TX',
  Waco: 'TX',
  Salem: 'OR',
  Bend: 'OR',
  Provo: 'UT',
  Moab: 'UT',
};

/** The city fixes the state, the price follows the weight, and the colour is noise. */
function makeRows(count, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => {
    const city = pick(random, Object.keys(STATES));
    const weight = 1 + 9 * random();
    const price = 3 * weight + 0.5 * randomNormal(random);
    return [pick(random, ['red', 'green', 'blue']), city, weight.toFixed(2), STATES[city], price.toFixed(2)];
  });
}

const rows = makeRows(400);
rows[0] = ['red', 'Reno', '5.00', 'TX', '15.00'];
rows[1] = ['red', 'Waco', '2.00', 'TX', '27.00'];
rows[2] = ['red', 'Moab', '5.00', '', '15.00'];
rows[3] = ['red', 'Moab', '5.00', 'N/A', '15.00'];
rows[4] = rows[3];
const table = tableFromRows(HEADER, rows);
const steps = (count) => ({ mostSteps: count, batchRows: 64 });
const briefly = (more, on = runtime) =>
  learn(on, { source: { table }, score: [{ table }], config: steps(3), ...more });
const highest = (values, count) => [...values.keys()].sort((a, b) => values[b] - values[a]).slice(0, count);

describe('a trained network', () => {
  let learned;
  const score = async (other, hidden) =>
    (await learn(runtime, { source: { network: learned.network }, score: [{ table: other, hidden }] }))
      .scores[0];
  beforeAll(async () => {
    learned = await briefly({ config: steps(150) });
  }, 120_000);

  it('finds a value that breaks a dependency, and names the right one', () => {
    const { distance, misfit, candidates, best } = learned.scores[0][STATE];
    expect(highest(distance, 1)).toEqual([0]);
    expect(highest(misfit, 1)).toEqual([0]);
    expect(candidates[best[0]]).toBe('NV');
  });

  it('finds a number that is ordinary for its column but not for its row', () => {
    expect(highest(learned.scores[0][PRICE].distance, 1)).toEqual([1]);
  });

  it('attends to the planted dependencies', () => {
    const [characters, words] = learned.attentionMap;
    const bothHeads = (column) => characters[column].map((weight, seen) => weight + words[column][seen]);
    expect(highest(bothHeads(STATE), 1)).toEqual([CITY]);
    expect(highest(words[PRICE], 1)).toEqual([WEIGHT]);
  });

  it('never offers a blank or a placeholder, and says what belongs in its place', () => {
    const { candidates, best, misfit } = learned.scores[0][STATE];
    expect(candidates.toSorted()).toEqual(['NV', 'OR', 'TX', 'UT']);
    expect([2, 3, 4].map((row) => [candidates[best[row]], misfit[row]])).toEqual(Array(3).fill(['UT', 0]));
  });

  it("leaves a cell's reconstruction unchanged when the cell changes", async () => {
    const variants = ['NV', 'TX', 'something else', ''].map((state) => rows[0].with(STATE, state));
    const scores = await score(tableFromRows(HEADER, variants));
    expect(new Set(scores[STATE].bestProbability).size).toBe(1);
    expect(new Set(scores[CITY].bestProbability).size).toBe(4);
  });

  it('scores a hidden cell, and keeps it from the rest of its row', async () => {
    const pair = tableFromRows(HEADER, [rows[0], rows[0].with(STATE, 'NV')]);
    const scores = await score(
      pair,
      HEADER.map((_, column) => new Uint8Array(2).fill(Number(column === STATE))),
    );
    expect(scores[CITY].distance[0]).toBe(scores[CITY].distance[1]);
    expect(scores[STATE].distance[0]).toBeGreaterThan(scores[STATE].distance[1] + 2);
  });

  it('gives the same scores after it is saved and loaded', async () => {
    const network = checkSaved(structuredClone(learned.network));
    expect((await learn(runtime, { source: { network }, score: [{ table }] })).scores).toEqual(
      learned.scores,
    );
  });

  it('scores a table whose columns are reordered, absent or new', async () => {
    const fresh = makeRows(50, 2);
    const changed = fresh.map((row) => [row[STATE], 'x', row[CITY], row[COLOUR]]);
    const [state, added] = await score(tableFromRows(['State', 'notes', 'city', 'colour'], changed));
    expect(Array.from(state.best, (best) => state.candidates[best])).toEqual(fresh.map((row) => row[STATE]));
    expect([added.distance[0], added.best[0]]).toEqual([0, -1]);
  });

  describe('on a table with more values than the device keeps', { timeout: 60_000 }, () => {
    const long = tableFromRows(
      HEADER,
      makeRows(20_000, 3).map((row, at) => row.with(COLOUR, `c${at}`).with(PRICE, `1.${at}`)),
    );
    const scoreWith = (helpers) =>
      learn(
        { ...runtime, helpers: () => helpers },
        { source: { network: learned.network }, score: [{ table: long }] },
      );
    let alone;
    beforeAll(async () => {
      alone = await scoreWith([]);
    }, 60_000);

    it('scores each row as it would in a short table', async () => {
      const some = Array.from({ length: 200 }, (_, at) => 100 * at + 99);
      (await score(takeRows(long, some))).forEach(({ distance }, column) =>
        expect([...distance]).toEqual(
          some.map((row) => expect.closeTo(alone.scores[0][column].distance[row], 3)),
        ),
      );
    });

    it('gives the same bits with a helper, takes none on another device, and frees both', async () => {
      const counts = { GPU: 0, [alone.device]: 0, disposed: 0 };
      const helpers = [alone.device, 'GPU'].map((label) => {
        const helper = createHelper(async () => {
          const device = await openDevice();
          return { ...device, label, dispose: () => (counts.disposed++, device.dispose()) };
        });
        return { ...helper, score: (id, part) => (counts[label]++, helper.score(id, structuredClone(part))) };
      });
      expect(await scoreWith(helpers)).toEqual(alone);
      expect(counts[alone.device]).toBeGreaterThan(0);
      expect(counts).toMatchObject({ GPU: 0, disposed: 2 });
    });
  });

  it('is refused when it is damaged or newer', () => {
    const { network } = learned;
    const cut = { ...network.weights, narrow: { ...network.weights.narrow, values: new Float32Array(3) } };
    const damages = [
      { weights: cut },
      { weights: {} },
      { columns: network.columns.slice(1) },
      { config: null },
    ];
    for (const damage of damages) expect(() => checkSaved({ ...network, ...damage })).toThrow('damaged');
    expect(() => checkSaved(null)).toThrow('damaged');
    expect(() => checkSaved({ ...network, version: network.version + 1 })).toThrow('newer');
  });

  it('reads one row as it scored it', async () => {
    const reader = await openRowReader(runtime, learned.network, table);
    const { attention, candidates } = await reader.read(0);
    reader.dispose();
    expect(candidates[STATE][0].value).toBe('NV');
    expect(candidates[STATE][0].probability).toBeCloseTo(learned.scores[0][STATE].bestProbability[0], 4);
    expect(attention.flatMap((head) => head.map((seen, column) => seen[column]))).toEqual(Array(10).fill(0));
    expect(attention[1][PRICE][WEIGHT]).toBeGreaterThan(0.3);
  });
});

describe('training', { timeout: 60_000 }, () => {
  it('repeats with the same seed, and not with another', async () => {
    const [first, again, other] = [
      await briefly({ seed: 7 }),
      await briefly({ seed: 7 }),
      await briefly({ seed: 8 }),
    ];
    expect(again.scores).toEqual(first.scores);
    expect(other.scores).not.toEqual(first.scores);
  });

  it('keeps hidden cells out of the candidates', async () => {
    const hidden = HEADER.map(() => Uint8Array.from(rows, (row) => Number(row[COLOUR] === 'blue')));
    const { scores } = await briefly({ source: { table, hidden } });
    expect(scores[0][COLOUR].candidates.toSorted()).toEqual(['green', 'red']);
  });

  it('scores with what it has learned when it is stopped', async () => {
    const stop = new AbortController();
    let taken = 0;
    const onProgress = ({ stage }) => stage === 'train' && ++taken === 30 && stop.abort();
    const { scores } = await briefly({ config: steps(150), stop: stop.signal, onProgress });
    expect(taken).toBe(30);
    expect(highest(scores[0][STATE].distance, 1)).toEqual([0]);
  });

  it('ends early when there is nothing to learn but the rows themselves', async () => {
    const random = createRandom(3);
    const noise = Array.from({ length: 200 }, () => [0, 1, 2].map(() => `v${Math.floor(40 * random())}`));
    let last;
    const onProgress = (progress) => progress.stage === 'train' && (last = progress);
    await briefly({
      source: { table: tableFromRows(['a', 'b', 'c'], noise) },
      config: steps(200),
      onProgress,
    });
    expect(last.done).toBeLessThan(180);
  });

  it.each([
    ['one cell', [['a']]],
    ['nothing but blanks', Array(20).fill(['', ' '])],
    ['an enormous cell', [...rows.slice(0, 20), rows[0].with(CITY, 'word '.repeat(6553))]],
    [
      '200 columns',
      Array.from({ length: 5 }, (_, row) => Array.from({ length: 200 }, (_, at) => `${at % (row + 1)}`)),
    ],
  ])('gives finite scores for %s', async (_, cells) => {
    const odd = tableFromRows(
      cells[0].map(() => 'same name'),
      cells,
    );
    const config = { ...steps(2), batchRows: 4 };
    const { scores } = await briefly({ source: { table: odd }, score: [{ table: odd }], config });
    expect(scores[0]).toHaveLength(cells[0].length);
    expect(scores[0].every(({ distance }) => distance.every((value) => value > 0 && value < 10))).toBe(true);
  });

  it.each(Object.entries(ABLATIONS))('is changed by the %s ablation', async (_, ablation) => {
    const [usual, changed] = [await briefly(), await briefly({ config: { ...steps(3), ...ablation } })];
    expect(changed.scores[0][STATE].distance).not.toEqual(usual.scores[0][STATE].distance);
  });
});

describe('recovery', { timeout: 60_000 }, () => {
  /** Its "GPU" is the CPU, with `spoil` applied to each workspace. */
  function faulty(spoil, spoilsCpu = false) {
    const counts = { opened: 0, disposed: 0 };
    const open = async (only) => {
      const device = await openDevice();
      counts.opened++;
      const dispose = () => (counts.disposed++, device.dispose());
      if (only && !spoilsCpu) return { ...device, dispose };
      const load = async (contents) => spoil(await device.load(contents), contents, counts.opened);
      return { ...device, load, dispose, ...(!only && { kind: 'webgpu', label: 'GPU' }) };
    };
    return { ...runtime, openDevice: open, counts };
  }
  const failing = (workspace, fault) => ({
    ...workspace,
    compileStep: () => Promise.reject(new DeviceError(fault, 'as planned')),
  });
  const poisoned = (workspace, { constants: { vectors } }) => {
    workspace.writeConstant(
      'vectors',
      0,
      vectors.values.map(() => NaN),
    );
    return workspace;
  };

  it('tries smaller batches when memory runs out', async () => {
    const on = faulty((workspace, _, attempt) =>
      attempt === 1 ? failing(workspace, 'out-of-memory') : workspace,
    );
    const { device, notes } = await briefly({}, on);
    expect(device).toBe('GPU');
    expect(notes).toEqual([expect.stringMatching(/out of memory.*smaller batches/)]);
  });

  it.each([
    ['is lost', (workspace) => failing(workspace, 'lost')],
    ['gives NaN', poisoned],
  ])('moves to the CPU, and gives its usual scores, when the GPU always %s', async (_, spoil) => {
    const on = faulty(spoil);
    const { scores, device, notes } = await briefly({}, on);
    expect([device, notes.at(-1)]).toEqual([
      expect.stringContaining('CPU'),
      expect.stringContaining('on the CPU'),
    ]);
    expect(scores).toEqual((await briefly()).scores);
    expect(on.counts).toEqual({ opened: 3, disposed: 3 });
  });

  it('keeps the trained weights when the GPU is lost while scoring', async () => {
    const lost = { run: () => Promise.reject(new DeviceError('lost', 'as planned')) };
    const on = faulty((workspace) => ({ ...workspace, compileForward: async () => lost }));
    let taken = 0;
    const { scores } = await briefly({ onProgress: ({ stage }) => stage === 'train' && taken++ }, on);
    expect(taken).toBe(3);
    expect(scores).toEqual((await briefly()).scores);
  });

  it('fails, and gives no scores, when the CPU gives NaN too', async () => {
    const on = faulty(poisoned, true);
    await expect(briefly({}, on)).rejects.toThrow('even on the CPU');
    expect(on.counts).toEqual({ opened: 4, disposed: 4 });
  });

  it('lets other tasks run, and frees its device when one of them cancels it', async () => {
    const on = faulty((workspace) => workspace);
    const cancel = new AbortController();
    const onProgress = ({ stage }) => stage === 'train' && setTimeout(() => cancel.abort());
    const learning = briefly({ config: steps(2000), signal: cancel.signal, onProgress }, on);
    await expect(learning).rejects.toMatchObject({ name: 'AbortError' });
    expect(on.counts).toEqual({ opened: 1, disposed: 1 });
  });
});
