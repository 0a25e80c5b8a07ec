// The page's line to the worker: questions go out, events come into the store, and a crash is noticed.
import { proxy, wrap, type Remote } from 'comlink';
import type { Progress, Snapshot, WorkerApi, WorkerEvent } from '../../worker/api';
import { FRESH_REVIEW, useStore } from './store';

export type Method = keyof WorkerApi;
export type Answer<M extends Method> = Awaited<ReturnType<WorkerApi[M]>>;

interface Connection {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Rejects each call that is still waiting, since a dead worker never will. */
  waiting: Set<(reason: Error) => void>;
}

/** Drawing every report of progress would take processor time from the training. */
const PROGRESS_MS = 250;

let connection: Connection | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

/** Starts a worker, in place of any earlier one. */
export function connect(): void {
  connection?.worker.terminate();
  const worker = new Worker(new URL('../../worker/worker.ts', import.meta.url), { type: 'module' });
  const mine: Connection = { worker, api: wrap<WorkerApi>(worker), waiting: new Set() };
  connection = mine;
  const onCrash = (): void => {
    if (connection !== mine) return;
    useStore.setState({ crashed: true, opening: undefined });
    for (const reject of mine.waiting) reject(new Error('The worker stopped.'));
  };
  worker.addEventListener('error', onCrash);
  useStore.setState({ ...FRESH_REVIEW, crashed: false, snapshot: undefined });
  void mine.api.start(new URL('.', document.baseURI).href, proxy(receive));
  // The worker holds this lock for life, so getting it means that the worker died without a word.
  ask('lifeline').then((lock) => (lock ? navigator.locks.request(lock, onCrash) : undefined), report);
}

export function ask<M extends Method>(method: M, ...args: Parameters<WorkerApi[M]>): Promise<Answer<M>> {
  const { api, waiting } = connection!;
  const call = api[method] as unknown as (...args: unknown[]) => Promise<Answer<M>>;
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    call(...args)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

export function report(fault: unknown): void {
  // A crash has its own notice.
  if (useStore.getState().crashed) return;
  const { name, message } = fault instanceof Error ? fault : new Error(String(fault));
  useStore.setState({ error: name === 'InputError' ? message : `Something went wrong: ${message}` });
}

/** Runs the user's actions one at a time, so that quick keys act on the cell that the last key reached. */
export function inTurn(action: () => unknown): void {
  lastTurn = lastTurn.then(action).catch(report);
}

export function turnsTaken(): Promise<unknown> {
  return lastTurn;
}

function receive(event: WorkerEvent): void {
  if (event.type === 'snapshot') receiveSnapshot(event.snapshot);
  else if (event.type === 'progress') receiveProgress(event.progress);
  else useStore.setState({ storageWarning: event.warning });
}

function receiveSnapshot(snapshot: Snapshot | undefined): void {
  const before = useStore.getState().snapshot;
  if (snapshot?.file.id !== before?.file.id) {
    // A question about a cell of the last table must not be answered in this one.
    useStore.setState({ ...FRESH_REVIEW, snapshot, gridBehind: true, question: undefined });
  } else if (snapshot?.check.status !== before?.check.status) {
    useStore.setState({ snapshot, gridBehind: true, progress: undefined, reading: undefined });
  } else {
    useStore.setState({ snapshot });
  }
}

function receiveProgress(next: Progress): void {
  const { progress, losses } = useStore.getState();
  const sameStage = progress?.stage === next.stage && progress.done <= next.done;
  const now = performance.now();
  const since = sameStage ? progress.since : now;
  const earlier = !sameStage && next.stage === 'train' ? [] : losses;
  // The loss is read back less often than progress is reported.
  const isNewLoss = Number.isFinite(next.loss) && next.loss !== earlier.at(-1);
  if (sameStage && !isNewLoss && now - since - progress.elapsed < PROGRESS_MS) return;
  useStore.setState({
    progress: { ...next, since, elapsed: now - since },
    losses: isNewLoss ? [...earlier, next.loss!] : earlier,
  });
}
