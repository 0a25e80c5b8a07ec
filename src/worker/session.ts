// One open file: its review, the rows on show, its check, and the autosave of its stored copy.
import { FLAG_SCORE, type Findings, type RoleChoice } from '../detect/findings';
import { InputError } from '../input-error';
import type { RowReading } from '../model/outputs';
import type { CheckEvent } from '../pipeline/check';
import { openRowReader, type RowReader } from '../pipeline/row-reader';
import type { Runtime } from '../pipeline/runtime';
import { checkWithProfile } from '../pipeline/with-profile';
import { createLog } from '../review/log';
import { usableNetwork } from '../review/profile/profile';
import { createReview, type Review } from '../review/review';
import { orderRows, reorder, type RowOrder } from '../review/row-order';
import { summarise } from '../review/summary';
import { readTrustedFor } from '../table/match-trusted';
import type { Sheet } from '../table/sheet';
import type { CheckState, ProfileFit, Snapshot, WorkerEvent } from './api';
import type { ReviewRecord } from './database';
import { Autosave } from './autosave';
import { describeFit } from './profiles';
import type { Checked, Settings, Source, StoredReview } from './stored-review';

export interface Host {
  runtime: Runtime;
  /** Only the events of the session on show reach the page. */
  emit(from: Session, event: WorkerEvent): void;
}

/** `done` waits this long for the findings to be stored, so that a reload straight after it does not train again. */
const STORING_GRACE_MS = 2000;

/** A slow disk holds up a decision no longer than this. The write goes on. */
const SAVING_GRACE_MS = 250;

let revision = 0;

function atMost(milliseconds: number, work: Promise<void>): Promise<void> {
  return Promise.race([work, new Promise<void>((resolve) => setTimeout(resolve, milliseconds))]);
}

export class Session {
  readonly id: string;
  readonly autosave: Autosave;
  review: Review;
  order: RowOrder;
  source: Source;
  checked?: Checked;
  offered?: ProfileFit;
  place: unknown;
  /** The autosave's id, as the page last heard it. */
  private savedAs: string;
  private roles: Settings['roles'];
  private readonly firstPlace: unknown;
  private check: CheckState = { status: 'reading' };
  private abandon = new AbortController();
  private stopTraining = new AbortController();
  private reader?: Promise<RowReader>;

  /** Until `begin`, a session only shows rows. That is all that a preview does. */
  constructor(
    private readonly host: Host,
    readonly sheet: Sheet,
    stored: Pick<StoredReview, 'source'> & Partial<StoredReview>,
    record?: ReviewRecord,
  ) {
    const { source, checked, steps = [] } = stored;
    const settings = stored.settings ?? { applied: 0, threshold: FLAG_SCORE, roles: [] };
    this.source = source;
    this.checked = checked;
    this.roles = settings.roles;
    this.place = this.firstPlace = settings.place;
    const log = createLog(sheet.table.rowCount, steps, settings.applied);
    this.review = createReview({ ...sheet, log, findings: checked?.findings, threshold: settings.threshold });
    this.order = orderRows(this.review);
    this.autosave = new Autosave(
      () => ({ stored: this.stored(), account: summarise(this.review).account }),
      (warning) => this.warn(warning),
      record && { record, stored: { source, checked, steps, settings } },
    );
    this.id = this.savedAs = this.autosave.id;
  }

  begin(): void {
    if (this.checked && this.isCurrent(this.checked)) this.finish(this.checked);
    else this.runCheck();
    void this.autosave.save();
  }

  end(): void {
    this.abandon.abort();
    this.closeReader();
  }

  stored(): StoredReview {
    const { log, threshold } = this.review;
    const settings = { applied: log.applied, threshold, roles: this.roles, place: this.place };
    return { source: this.source, checked: this.checked, steps: log.steps, settings };
  }

  /** Saves, and then tells the page, so that whatever the user has seen survives a reload. */
  async changed(): Promise<void> {
    await atMost(SAVING_GRACE_MS, this.autosave.save());
    this.announce();
  }

  announce(): void {
    this.savedAs = this.autosave.id;
    this.host.emit(this, { type: 'snapshot', snapshot: this.snapshot() });
  }

  /** Checks from the start, with another trusted file or profile. */
  replaceSource(source: Source): void {
    this.source = source;
    this.checked = undefined;
    this.offered = undefined;
    this.runCheck();
    void this.autosave.save();
  }

  /** A check that is under way goes on, and is then repeated with its network. */
  setRole(column: number, role: RoleChoice | undefined): void {
    this.roles = Array.from(this.sheet.table.columns, (_, at) => (at === column ? role : this.roles[at]));
    if (this.check.status !== 'checking') this.runCheck();
    void this.autosave.save();
    this.announce();
  }

  stop(): void {
    this.stopTraining.abort();
  }

  runCheck(): void {
    this.end();
    this.abandon = new AbortController();
    this.stopTraining = new AbortController();
    const { signal } = this.abandon;
    this.check = { status: 'checking', device: this.checked?.device };
    this.announce();
    this.checkUntilCurrent(signal).catch((error: Error) => {
      if (signal.aborted) return;
      const message = error instanceof InputError ? error.message : `The check failed: ${error.message}`;
      this.check = { status: 'failed', error: message };
      this.announce();
    });
  }

  async attention(row: number): Promise<RowReading | undefined> {
    const { network, hidden } = this.checked ?? {};
    if (this.check.status !== 'done' || !network) return undefined;
    const opening = (this.reader ??= Promise.resolve(usableNetwork(network)).then((usable) => {
      if (!usable)
        throw new InputError('This review’s model is of another version, so it cannot show attention.');
      return openRowReader(this.host.runtime, usable, this.sheet.table, hidden);
    }));
    try {
      return await (await opening).read(row);
    } catch (error) {
      // A reader that was closed meanwhile owes no answer. One that failed is opened again for the next click.
      if (this.reader !== opening) return undefined;
      this.closeReader();
      throw error;
    }
  }

  private async checkUntilCurrent(signal: AbortSignal): Promise<void> {
    const { table } = this.sheet;
    const trusted = this.source.trusted && (await readTrustedFor(this.sheet, this.source.trusted.bytes));
    let checked = this.checked;
    while (!checked || !this.isCurrent(checked)) {
      const { roles } = this;
      const earlier: Checked | undefined = checked;
      const result = await checkWithProfile(table, this.source.profile, {
        runtime: this.host.runtime,
        trusted,
        roles,
        network: usableNetwork(earlier?.network),
        earlyFindings: !earlier,
        signal,
        stop: this.stopTraining.signal,
        onEvent: (event) => signal.aborted || this.onCheckEvent(event),
      });
      signal.throwIfAborted();
      this.checked = checked = { ...result, roles };
      this.show(result.findings);
      await atMost(STORING_GRACE_MS, this.autosave.flush());
      signal.throwIfAborted();
    }
    this.finish(checked);
  }

  private isCurrent({ roles }: Checked): boolean {
    return this.sheet.table.columns.every((_, column) => roles[column] === this.roles[column]);
  }

  private finish({ device, attentionMap }: Checked): void {
    this.check = { status: 'done', device, attentionMap };
    this.announce();
  }

  private onCheckEvent(event: CheckEvent): void {
    if (event.type === 'findings') this.show(event.findings);
    if (event.type === 'stage')
      performance.measure(event.stage, { start: 0, duration: 1000 * event.seconds });
    if (event.type !== 'progress') return;
    const scored = event.stage === 'score' && event.done === event.total;
    this.host.emit(this, { type: 'progress', progress: scored ? { ...event, stage: 'evidence' } : event });
    if (event.device === this.check.device) return;
    this.check = { ...this.check, device: event.device };
    this.announce();
  }

  private show(findings: Findings): void {
    const start = performance.now();
    this.review = createReview({ ...this.review, findings });
    this.order = reorder(this.review, this.order);
    performance.measure('group', { start });
    this.announce();
  }

  private warn(warning: string | undefined): void {
    if (warning && this.savedAs !== this.autosave.id) this.announce();
    this.host.emit(this, { type: 'storage', warning });
  }

  private closeReader(): void {
    this.reader?.then((reader) => reader.dispose()).catch(() => undefined);
    this.reader = undefined;
  }

  private snapshot(): Snapshot {
    const { sheet, source, check } = this;
    return {
      revision: ++revision,
      file: {
        id: this.id,
        savedAs: this.savedAs,
        name: source.name,
        columns: sheet.table.columns.map(({ name }) => name),
        rowCount: sheet.table.rowCount,
        partial: check.status === 'reading',
        reading: sheet.reading,
        options: source.options,
        brokenRows: sheet.brokenRows.length,
        trustedName: source.trusted?.name,
        place: this.firstPlace,
      },
      check,
      summary: summarise(this.review, this.roles),
      viewRows: this.order.rows.length,
      profile: { inUse: source.profile && describeFit(source.profile, sheet.table), offered: this.offered },
    };
  }
}
