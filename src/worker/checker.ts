// Runs one file's check, and runs it again whenever the user's roles have moved on meanwhile.
import type { Findings } from '../detect/findings';
import { InputError } from '../input-error';
import type { RowReading } from '../model/outputs';
import type { CheckEvent } from '../pipeline/check';
import { openRowReader, type RowReader } from '../pipeline/row-reader';
import type { Runtime } from '../pipeline/runtime';
import { checkWithProfile } from '../pipeline/with-profile';
import { usableNetwork } from '../review/profile/profile';
import { readTrustedFor } from '../table/match-trusted';
import type { Sheet } from '../table/sheet';
import type { CheckState, Progress } from './api';
import type { Checked, Settings, Source } from './stored-review';

/** With less of its training, a network's map shows its random start and not the table. */
const LEAST_TRAINED = 0.25;

export interface CheckListener {
  onState(): void;
  onProgress(progress: Progress): void;
  onFindings(findings: Findings): void;
  /** The check is `done` once this resolves. */
  onChecked(): Promise<void>;
}

export class Checker {
  #state: CheckState = { status: 'reading' };
  #checked?: Checked;
  #roles: Settings['roles'];
  #abandon = new AbortController();
  #stopTraining = new AbortController();
  #reader?: Promise<RowReader>;

  constructor(
    private readonly runtime: Runtime,
    private readonly sheet: Sheet,
    private readonly listener: CheckListener,
    roles: Settings['roles'],
    checked?: Checked,
  ) {
    this.#roles = roles;
    this.#checked = checked;
  }

  get state(): CheckState {
    return this.#state;
  }

  get checked(): Checked | undefined {
    return this.#checked;
  }

  get roles(): Settings['roles'] {
    return this.#roles;
  }

  /** A check that is under way goes on, and is then repeated with its network. */
  setRoles(roles: Settings['roles'], source: Source): void {
    this.#roles = roles;
    if (this.#state.status !== 'checking') this.run(source);
  }

  /** Forgets the last check, and so trains again. */
  restart(source: Source): void {
    this.#checked = undefined;
    this.run(source);
  }

  /** Does only what the last check left to do. */
  run(source: Source): void {
    this.end();
    if (this.#isCurrent()) return this.#finish();
    const { signal } = (this.#abandon = new AbortController());
    this.#stopTraining = new AbortController();
    this.#enter({ status: 'checking', device: this.#checked?.device });
    this.#checkUntilCurrent(source, signal).catch((error: Error) => {
      const message = error instanceof InputError ? error.message : `The check failed: ${error.message}`;
      if (!signal.aborted) this.#enter({ status: 'failed', error: message });
    });
  }

  stop(): void {
    this.#stopTraining.abort();
  }

  end(): void {
    this.#abandon.abort();
    this.#closeReader();
  }

  async attention(row: number): Promise<RowReading | undefined> {
    const { network, hidden } = this.#checked ?? {};
    if (this.#state.status !== 'done' || !network) return undefined;
    const usable = usableNetwork(network);
    if (!usable)
      throw new InputError('This review’s model is of another version, so it cannot show attention.');
    const opening = (this.#reader ??= openRowReader(this.runtime, usable, this.sheet.table, hidden));
    try {
      return await (await opening).read(row);
    } catch (error) {
      // A reader that was closed meanwhile owes no answer. One that failed is opened again for the next click.
      if (this.#reader !== opening) return undefined;
      this.#closeReader();
      throw error;
    }
  }

  async #checkUntilCurrent(source: Source, signal: AbortSignal): Promise<void> {
    const trusted = source.trusted && (await readTrustedFor(this.sheet, source.trusted.bytes));
    while (!this.#isCurrent()) {
      const [roles, earlier, stop] = [this.#roles, this.#checked, this.#stopTraining.signal];
      let isTraining = !usableNetwork(earlier?.network ?? source.profile?.network);
      let trained = 0;
      let stoppedAt = earlier?.stoppedAt;
      const result = await checkWithProfile(this.sheet.table, source.profile, {
        runtime: this.runtime,
        trusted,
        roles,
        network: usableNetwork(earlier?.network),
        earlyFindings: !earlier,
        signal,
        stop,
        onEvent: (event) => {
          if (event.type === 'progress' && event.stage === 'train') trained = event.done / event.total;
          // A stop that comes once scoring has begun cuts nothing short.
          if (event.type === 'progress' && event.stage === 'score' && isTraining) {
            isTraining = false;
            if (stop.aborted && trained < 1) stoppedAt = trained;
          }
          if (!signal.aborted) this.#onEvent(event);
        },
      });
      signal.throwIfAborted();
      this.#checked = { ...result, roles, stoppedAt };
      this.listener.onFindings(result.findings);
      await this.listener.onChecked();
      signal.throwIfAborted();
    }
    this.#finish();
  }

  #isCurrent(): boolean {
    const roles = this.#checked?.roles;
    return (
      roles !== undefined &&
      this.sheet.table.columns.every((_, column) => roles[column] === this.#roles[column])
    );
  }

  #finish(): void {
    const { device, attentionMap, stoppedAt } = this.#checked!;
    const isTrained = (stoppedAt ?? 1) >= LEAST_TRAINED;
    this.#enter({
      status: 'done',
      device,
      stopped: stoppedAt !== undefined,
      attentionMap: isTrained ? attentionMap : undefined,
    });
  }

  #enter(state: CheckState): void {
    this.#state = state;
    this.listener.onState();
  }

  #onEvent(event: CheckEvent): void {
    if (event.type === 'findings') this.listener.onFindings(event.findings);
    if (event.type === 'stage')
      performance.measure(event.stage, { start: 0, duration: 1000 * event.seconds });
    if (event.type !== 'progress') return;
    const scored = event.stage === 'score' && event.done === event.total;
    this.listener.onProgress(scored ? { ...event, stage: 'evidence' } : event);
    if (event.device !== this.#state.device) this.#enter({ ...this.#state, device: event.device });
  }

  #closeReader(): void {
    this.#reader?.then((reader) => reader.dispose()).catch(() => undefined);
    this.#reader = undefined;
  }
}
