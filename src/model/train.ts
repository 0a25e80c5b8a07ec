// Trains for a number of steps that follows the sample's content, and less if the network starts to memorise.
import type { Step } from '../compute/device';
import type { Random } from '../random';
import { distinctRows } from '../table/distinct-rows';
import { allocateBatch, putCell } from './batch';
import type { Config } from './config';
import { requireFinite } from './forward';
import type { TrainingProgress } from './outputs';
import { HIDDEN_SLOT, type Sample } from './sample';
import type { Scorer } from './scorer';
import { dealBatches } from './training-batches';

export interface Trainer {
  step: Step;
  batchRows: number;
  scorer: Scorer;
}

export interface TrainingHooks {
  /** Ends training early, with what has been learned so far. */
  stop?: AbortSignal;
  /** Awaited after each step. */
  onStep(progress: TrainingProgress): Promise<void>;
}

const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT_CELLS = 4096;
/** Reading a loss waits for the GPU, which costs more than a step. */
const STEPS_PER_READING = 10;
const STEPS_PER_CHECK = 20;
const WARM_UP_SHARE = 0.1;
/** The last part of the run, in which the rate falls to 0 and the held-out rows are learned too. */
const COOL_DOWN_SHARE = 0.5;
/** Checks in a row that may fail to better the held-out likelihood. */
const PATIENCE = 2;

export function batchRowsFor(config: Config, columns: number): number {
  return Math.min(config.batchRows, Math.ceil(config.batchCells / columns));
}

function plannedSteps(config: Config, distinctRows: number, columns: number, batchRows: number): number {
  const wanted = config.epochs * distinctRows * columns;
  const cells = Math.max(config.fewestCells, Math.min(config.mostCells, wanted));
  return Math.min(config.mostSteps, Math.ceil(cells / (batchRows * columns)));
}

export async function train(
  trainer: Trainer,
  sample: Sample,
  random: Random,
  hooks: TrainingHooks,
): Promise<void> {
  const { config } = sample.design;
  const { distinctOfRow, firstRows } = distinctRows(sample.slots, sample.rowCount);
  const planned = plannedSteps(config, firstRows.length, sample.slots.length, trainer.batchRows);
  const coolDown = Math.ceil(COOL_DOWN_SHARE * planned);

  // A row is held out with all its repeats, which would give it away. The last distinct rows are the rarer ones.
  const heldCount = Math.floor(
    Math.min(HELD_OUT_SHARE * firstRows.length, MOST_HELD_OUT_CELLS / sample.slots.length),
  );
  const keptCount = firstRows.length - heldCount;
  const allRows = [...distinctOfRow.keys()];
  const keptRows = allRows.filter((row) => distinctOfRow[row] < keptCount);
  const dealKept = dealBatches(sample, keptRows, trainer.batchRows, random);
  const dealAll = dealBatches(sample, allRows, trainer.batchRows, random);

  let steps = planned;
  let loss = NaN;
  let bestSurprise = Infinity;
  let failedChecks = 0;
  for (let step = 1; step <= steps && !hooks.stop?.aborted; step++) {
    const cooling = step > steps - coolDown;
    const rate = config.rate * Math.min(1, step / (WARM_UP_SHARE * planned), (steps - step + 1) / coolDown);
    await trainer.step.run(cooling ? dealAll() : dealKept(), rate);
    if (step % STEPS_PER_READING === 1 || step === steps) {
      const losses = await trainer.step.readLosses();
      requireFinite(Object.values(losses));
      loss = losses.generator;
    }
    if (!cooling && heldCount > 0 && step % STEPS_PER_CHECK === 0) {
      const surprise = await totalSurprise(trainer.scorer, sample, firstRows.subarray(keptCount));
      failedChecks = surprise < bestSurprise ? 0 : failedChecks + 1;
      bestSurprise = Math.min(bestSurprise, surprise);
      if (failedChecks === PATIENCE) steps = step + coolDown;
    }
    await hooks.onStep({ step, steps, loss });
  }
}

/** The negative log-likelihood of the values in some of the sample's rows. */
async function totalSurprise(scorer: Scorer, sample: Sample, rows: Uint32Array): Promise<number> {
  const { design, cells, slots } = sample;
  const { batchRows } = scorer.sizes;
  let total = 0;
  for (let start = 0; start < rows.length; start += batchRows) {
    const batch = allocateBatch(batchRows, slots.length);
    rows.subarray(start, start + batchRows).forEach((row, place) => {
      slots.forEach(({ [row]: slot }, column) =>
        putCell(design, batch, place, column, cells, slot, slot !== HIDDEN_SLOT),
      );
    });
    total += (await scorer.forward.run(batch)).totalSurprise[0];
  }
  return total;
}
