// Checks a table from start to finish, and emits findings after each stage. The page, the command line and the
// benchmark all call this.
import { checkRows, hearNetwork } from '../detect/check-rows';
import { checkValues } from '../detect/check-values';
import type { Findings, RoleChoice } from '../detect/findings';
import { report } from '../detect/report';
import { createSubject, type Steps } from '../detect/subject';
import { suspectCells, type Verdicts, weighClaims } from '../detect/verdict';
import type { Config } from '../model/config';
import type { ColumnScores, HiddenCells } from '../model/outputs';
import type { SavedNetwork } from '../model/saved';
import { createRandom, sampleIndices } from '../random';
import { takeRows, type Table } from '../table/table';
import { createBreather } from './breathe';
import { learn, type LearnProgress } from './learn';
import type { Runtime } from './runtime';

export interface CheckOptions {
  runtime: Runtime;
  /** Rows known to be right, with the same columns in the same order. */
  trusted?: Table;
  seed?: number;
  roles?: (RoleChoice | undefined)[];
  /** A network from an earlier check, which is used as it is. */
  network?: SavedNetwork;
  /** Abandons the check. */
  signal?: AbortSignal;
  /** Ends training early; the check goes on with what was learned. */
  stop?: AbortSignal;
  /** Findings emitted here are early ones. With `earlyFindings` off they are not worked out. */
  onEvent?: (event: CheckEvent) => void;
  earlyFindings?: boolean;
  /** For the ablation: another configuration of the network, or none. */
  config?: Partial<Config> | 'no network';
}

export type CheckEvent =
  | { type: 'findings'; findings: Findings }
  | ({ type: 'progress' } & LearnProgress)
  | { type: 'stage'; stage: 'evidence'; seconds: number };

/** Only `findings` is there for a table too small to learn from. */
export interface CheckResult {
  findings: Findings;
  network?: SavedNetwork;
  attentionMap?: number[][][];
  hidden?: HiddenCells;
  device?: string;
}

const FEWEST_ROWS = 30;
/** The paper trains on 60% of a table and sets its threshold on 20%. */
const HELD_OUT_SHARE = 0.25;
const MOST_HELD_OUT = 10_000;
/** The network doubts the cells that it learns from, and has little reason to in a trusted file. */
const TRUSTED_ERROR_SHARE = 0.01;

export async function checkTable(table: Table, options: CheckOptions): Promise<CheckResult> {
  const { runtime, trusted, seed = 1, signal, stop, onEvent, config } = options;
  const breathe = createBreather(signal);
  let seconds = 0;
  const run = async <Result>(steps: Steps<Result>): Promise<Result> => {
    for (;;) {
      await breathe();
      const start = performance.now();
      const step = steps.next();
      seconds += (performance.now() - start) / 1000;
      if (step.done) return step.value;
    }
  };
  const subject = await run(createSubject(table, trusted, options.roles));
  const cases = await run(checkValues(subject));
  const isEager = Boolean(options.earlyFindings ?? onEvent);
  const weigh = (): Promise<Verdicts> => run(weighClaims(subject, cases));
  const emit = async (verdicts: Verdicts): Promise<void> =>
    onEvent?.({ type: 'findings', findings: await run(report(subject, cases, verdicts)) });
  const finish = async (notes: string[], scores?: ColumnScores[]): Promise<Findings> => {
    const findings = await run(report(subject, cases, await weigh(), scores));
    onEvent?.({ type: 'stage', stage: 'evidence', seconds });
    return { ...findings, notes };
  };
  if (isEager) await emit(await weigh());
  await run(checkRows(subject, cases));
  const shortfall = options.network ? undefined : whyNotLearn(table, subject.firstRows.length);
  if (shortfall || config === 'no network') return { findings: await finish(shortfall ? [shortfall] : []) };

  const hidden = await weigh().then(async (verdicts) => {
    const suspected = suspectCells(subject, verdicts);
    if (isEager) await emit(verdicts);
    return suspected;
  });
  const parts =
    trusted && trusted.rowCount >= FEWEST_ROWS && !options.network ? splitTrusted(trusted, seed) : undefined;
  const training = parts ? { table: parts.training } : { table, hidden };
  const learned = await learn(runtime, {
    source: options.network ? { network: options.network } : training,
    score: [{ table, hidden }, ...(parts ? [{ table: parts.heldOut }] : [])],
    seed,
    config: parts ? { errorShare: TRUSTED_ERROR_SHARE, ...config } : config,
    signal,
    stop,
    onProgress: (progress) => onEvent?.({ type: 'progress', ...progress }),
  });
  const [scores, heldOut] = learned.scores;
  await run(hearNetwork(subject, cases, scores, hidden, heldOut));
  const { network, attentionMap, device, notes } = learned;
  const findings = await finish(notes, scores);
  [...scores, ...cases.map(({ votes }) => votes)].forEach(releaseArrays);
  return { findings, network, attentionMap, hidden, device };
}

/** These take 27 bytes a cell, and an idle worker may not collect its garbage for minutes. Node 20 has no `transfer`. */
function releaseArrays(holder: object): void {
  for (const { buffer } of Object.values(holder).filter(ArrayBuffer.isView))
    (buffer as ArrayBuffer).transfer?.(0);
}

function whyNotLearn(table: Table, distinctRows: number): string | undefined {
  const rest = 'so only the checks that need no model were run.';
  if (table.rowCount === 0) return 'The table has no rows to check.';
  if (distinctRows < FEWEST_ROWS)
    return `The table has fewer than ${FEWEST_ROWS} different rows, too small to learn from, ${rest}`;
  return table.columns.length < 2 ? `The table has one column, ${rest}` : undefined;
}

function splitTrusted(trusted: Table, seed: number): { training: Table; heldOut: Table } {
  const order = sampleIndices(createRandom(seed), trusted.rowCount);
  const cut = Math.min(MOST_HELD_OUT, Math.round(HELD_OUT_SHARE * order.length));
  return {
    training: takeRows(trusted, order.subarray(cut)),
    heldOut: takeRows(trusted, order.subarray(0, cut)),
  };
}
