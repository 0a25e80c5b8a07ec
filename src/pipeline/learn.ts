// Trains SAT-GAN on a table, or takes a saved network, and scores tables with it.
import { type Device, DeviceError, type Workspace } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import { WIDTH } from '../model/cells';
import { type Config, DEFAULTS } from '../model/config';
import type { Design } from '../model/design';
import { requireFinite, scoringSpec } from '../model/forward';
import { stepSpec } from '../model/losses';
import type { ColumnScores } from '../model/outputs';
import type { Pace } from '../model/pace';
import { initialParameters } from '../model/parameters';
import { drawSample, type MaskedTable, type Sample } from '../model/sample';
import { checkSaved, type SavedNetwork, saveNetwork } from '../model/saved';
import { type Scorer, scoreTable, type TableScores } from '../model/score';
import { batchRowsFor, train } from '../model/train';
import { createRandom } from '../random';
import { createBreather } from './breathe';
import { type Attempt, withRecovery } from './recovery';
import { fastTextFor, type Runtime } from './runtime';

export interface LearnOptions {
  /** A table of at least one row and one column to train on, or a network that needs no training. */
  source: MaskedTable | { network: SavedNetwork };
  /** Their columns are matched to the network's by name. One that it does not know gets neutral scores. */
  score: MaskedTable[];
  seed?: number;
  /** A saved network keeps its own. */
  config?: Partial<Config>;
  /** Cancels: the promise rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Ends training, and scores with what has been learned so far. */
  stop?: AbortSignal;
  onProgress?(progress: LearnProgress): void;
}

export interface LearnProgress {
  device: string;
  stage: 'embed' | 'compile' | 'train' | 'score';
  /** Training's total falls if it is cut short to keep the network from memorising. */
  done: number;
  total: number;
  loss?: number;
}

export interface Learned {
  /** `[table][column]` */
  scores: ColumnScores[][];
  /** The mean attention over the first scored table, `[head][column][seen column]`. */
  attentionMap: number[][][];
  network: SavedNetwork;
  device: string;
  /** What went wrong and was recovered from, in plain words. */
  notes: string[];
}

interface Run extends Attempt {
  options: LearnOptions;
  fastText: FastText;
  report(progress: Omit<LearnProgress, 'device'>): Promise<void>;
}

/**
 * Cells in a batch when scoring. The CPU's stay in its cache and hold its thread briefly; a GPU's are as many as
 * keep the widest softmaxes inside one binding.
 */
const SCORED_CELLS: Record<Device['kind'], number> = { wasm: 2048, webgpu: 16_384 };
/** What a cautious attempt multiplies its batches and its rate by. */
const CAUTION = 0.5;

/** Leaves nothing allocated on any device, however it ends. */
export async function learn(runtime: Runtime, options: LearnOptions): Promise<Learned> {
  const { source, signal } = options;
  signal?.throwIfAborted();
  const config = 'network' in source ? checkSaved(source.network).config : { ...DEFAULTS, ...options.config };
  const fastText = await fastTextFor(runtime, config);
  const breathe = createBreather(signal);
  const notes: string[] = [];
  let from = source;

  return withRecovery(runtime, notes, async (attempt) => {
    const device = attempt.device.label;
    const report: Run['report'] = (progress) => {
      options.onProgress?.({ device, ...progress });
      return breathe();
    };
    const run = { ...attempt, options, fastText, report };
    const { network, scorer } =
      'network' in from ? await loadNetwork(run, from.network) : await trainNetwork(run, from, config);
    const scored = await scoreTables(run, scorer).catch((error: unknown) => {
      // The weights were read back whole before the device failed, so only the scoring has to be repeated.
      if (error instanceof DeviceError) from = { network };
      throw error;
    });
    const scores = scored.map(({ columns }) => columns);
    return { scores, attentionMap: scored[0]?.attentionMap ?? [], network, device, notes };
  });
}

async function loadNetwork(
  run: Run,
  network: SavedNetwork,
): Promise<{ network: SavedNetwork; scorer: Scorer }> {
  await run.report({ stage: 'compile', done: 0, total: 1 });
  const workspace = await run.device.load({ parameters: network.weights, constants: {} });
  return { network, scorer: await compileScorer(run, workspace, network) };
}

async function trainNetwork(
  run: Run,
  source: MaskedTable,
  asked: Config,
): Promise<{ network: SavedNetwork; scorer: Scorer }> {
  const random = createRandom(run.options.seed ?? 1);
  const scale = run.cautious ? CAUTION : 1;
  const config = { ...asked, rate: asked.rate * scale };
  const pace: Pace = (done, total) => run.report({ stage: 'embed', done, total });
  const sample = await drawSample(source, run.fastText, config, random, pace);
  const { design } = sample;

  await run.report({ stage: 'compile', done: 0, total: 1 });
  const parameters = initialParameters(design, random);
  const workspace = await run.device.load({ parameters, constants: { vectors: vectorTable(sample) } });
  const batchRows = Math.ceil(batchRowsFor(config, design.columns.length) * scale);
  const [step, scorer] = await Promise.all([
    workspace.compileStep(stepSpec(design, Object.keys(parameters), batchRows)),
    compileScorer(run, workspace, design),
  ]);

  await train({ step, batchRows, scorer }, sample, random, {
    stop: run.options.stop,
    onStep: ({ step, steps, loss }) => run.report({ stage: 'train', done: step, total: steps, loss }),
  });
  step.dispose();
  const weights = await workspace.readParameters();
  for (const { values } of Object.values(weights)) requireFinite(values);
  return { network: saveNetwork(design, weights), scorer };
}

function vectorTable({ cells }: Sample): { shape: number[]; values: Float32Array } {
  return { shape: [cells.vectors.length / WIDTH, WIDTH], values: cells.vectors };
}

async function compileScorer(run: Run, workspace: Workspace, design: Design): Promise<Scorer> {
  const cells = SCORED_CELLS[run.device.kind] * (run.cautious ? CAUTION : 1);
  const longest = Math.max(DEFAULTS.batchRows, ...run.options.score.map(({ table }) => table.rowCount));
  const rows = Math.min(longest, Math.ceil(cells / design.columns.length));
  return { design, rows, forward: await workspace.compileForward(scoringSpec(design, rows)) };
}

async function scoreTables(run: Run, scorer: Scorer): Promise<TableScores[]> {
  const total = run.options.score.reduce((sum, { table }) => sum + table.rowCount, 0);
  const scored: TableScores[] = [];
  let before = 0;
  for (const source of run.options.score) {
    const { rowCount } = source.table;
    const pace: Pace = (done, distinct) =>
      run.report({ stage: 'score', done: before + Math.round((rowCount * done) / distinct), total });
    scored.push(await scoreTable(scorer, run.fastText, source, pace));
    before += rowCount;
  }
  await run.report({ stage: 'score', done: total, total });
  return scored;
}
