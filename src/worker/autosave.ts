// Keeps the stored copy of one open review in step with it, and never writes over another tab's work.
import type { Step } from '../review/log';
import { VERSIONS } from '../review/packed-file';
import type { SavedReview } from './api';
import { database, forget, newId, partKey, stepsOf, type Database, type ReviewRecord } from './database';
import { spillCheck, spillSource } from './large-arrays';
import { withoutSharedBytes, type Checked, type StoredReview, type StoredSheet } from './stored-review';

/** After a failure, a large part is not offered again with every keystroke. */
const RETRY_MS = 5000;

const ADVICE = 'You can go on working: download the review or export the sheet before you close this tab.';
const WARNINGS = {
  full: `This browser’s storage is full, so your work is not being saved. ${ADVICE}`,
  unavailable: `This browser’s storage is unavailable, so your work is not being saved. ${ADVICE}`,
  forgotten: `This review was removed from the browser’s storage, so your work is not being saved. ${ADVICE}`,
  findings:
    'This browser’s storage is too full for the findings. Decisions are saved, but a reload will check again.',
  copied: 'This review was changed in another tab. Nothing is lost: this tab now saves to a copy of its own.',
};

export interface Kept {
  stored: StoredReview;
  account: SavedReview['account'];
}

/** A review as it was just loaded from the store. */
export interface Found {
  record: ReviewRecord;
  stored: StoredReview;
}

/** What the store holds, as far as this tab knows. */
interface Written {
  sheets: Omit<StoredSheet, 'checked'>[];
  stamp: string;
}

export class Autosave {
  id: string;
  /** Whether the last write of the decisions failed. */
  behind = false;
  private written?: Written;
  /** By sheet. */
  private writtenChecks: (Checked | undefined)[];
  private open = true;
  private forgotten = false;
  private notice?: string;
  private failedAt = -Infinity;
  private queued?: Promise<void>;
  private last: Promise<void> = Promise.resolve();
  private checkWrite: Promise<void> = Promise.resolve();

  constructor(
    private readonly current: () => Kept,
    private readonly warn: (warning: string | undefined) => void,
    found?: Found,
  ) {
    this.id = found?.record.id ?? newId();
    this.written = found && { sheets: found.stored.sheets, stamp: found.record.stamp };
    this.writtenChecks = found?.stored.sheets.map(({ checked }) => checked) ?? [];
  }

  /** Writes whatever has changed. It never rejects: a failure goes to `warn`. */
  save(): Promise<void> {
    this.queued ??= this.last.then(() => {
      this.queued = undefined;
      return this.write();
    });
    return (this.last = this.queued);
  }

  /** Like `save`, but it also waits for the findings, and tries at once even after a failure. */
  async flush(): Promise<void> {
    this.failedAt = -Infinity;
    if (this.notice === WARNINGS.findings) this.writtenChecks = [];
    await this.save();
    await this.checkWrite;
  }

  /** A closed review is not the one that the next visit reopens. */
  close(): Promise<void> {
    this.open = false;
    return this.save();
  }

  /** Nothing more is written once this resolves. */
  async abandon(): Promise<void> {
    await this.last;
    this.forgotten = true;
    await this.last;
  }

  /** Removes the stored review, unless another tab has changed it since this one last did. */
  async discard(): Promise<void> {
    await this.abandon();
    if (!this.written) return;
    const record = await (await database()).get('reviews', this.id);
    if (record?.stamp === this.written.stamp) await forget(this.id);
  }

  private async write(): Promise<void> {
    const tooSoon = !this.written && performance.now() - this.failedAt < RETRY_MS;
    if (this.forgotten || tooSoon) {
      this.behind = true;
      return;
    }
    try {
      const stores = await database();
      const kept = this.current();
      const [start, isFirst] = [performance.now(), !this.written];
      const owned = await this.writeWork(stores, kept);
      if (isFirst) performance.measure('save', { start });
      this.behind = this.forgotten;
      const checkWrites = kept.stored.sheets.map(
        ({ checked }, sheet) =>
          owned && checked !== this.writtenChecks[sheet] && this.writeCheck(stores, sheet, checked),
      );
      this.checkWrite = Promise.all([this.checkWrite, ...checkWrites]).then(() => undefined);
      this.warn(this.forgotten ? WARNINGS.forgotten : this.notice);
    } catch (error) {
      this.behind = true;
      this.failedAt = performance.now();
      this.warn(
        (error as Error | null)?.name === 'QuotaExceededError' ? WARNINGS.full : WARNINGS.unavailable,
      );
    }
  }

  /** The look at the stamp and the writes are one transaction. False where the stored review is not this tab's. */
  private async writeWork(stores: Database, { stored, account }: Kept): Promise<boolean> {
    const sheets = stored.sheets.map(({ source, steps, settings }) => ({
      source,
      steps: [...steps],
      settings,
    }));
    const writing = stores.transaction(['reviews', 'sources', 'steps'], 'readwrite');
    // A failed request also rejects `done`, which is then never awaited.
    writing.done.catch(() => undefined);
    const record = await writing.objectStore('reviews').get(this.id);
    const changed = !this.written || sheets.some((sheet, at) => hasChanged(this.written!.sheets[at], sheet));
    if (this.written && record?.stamp !== this.written.stamp) {
      this.forgotten ||= changed && !record;
      if (!changed || !record) return false;
      this.startCopy();
    }
    const { id, written } = this;
    const stamp = changed ? newId() : written!.stamp;
    const request = (made: Promise<unknown>): void => void made.catch(() => undefined);
    try {
      sheets.forEach(({ source, steps }, sheet) => {
        const [key, before] = [partKey(id, sheet), written?.sheets[sheet]];
        if (source !== before?.source)
          request(writing.objectStore('sources').put(spillSource(withoutSharedBytes(source, sheet)), key));
        const shared = sharedLength(before?.steps ?? [], steps);
        if (shared < (before?.steps.length ?? 0))
          request(writing.objectStore('steps').delete(stepsOf(key, shared)));
        steps
          .slice(shared)
          .forEach((step, at) => request(writing.objectStore('steps').put(step, [key, shared + at])));
      });
      const { name, bytes } = sheets[0].source;
      const rowCount = sheets.reduce((sum, { source }) => sum + source.shape[0], 0);
      const about = { id, name, rowCount, bytes: bytes.length, account };
      const view = { settings: sheets.map(({ settings }) => settings), shown: stored.shown, open: this.open };
      const state = { version: VERSIONS.review, savedAt: Date.now(), stamp, ...view };
      request(writing.objectStore('reviews').put({ ...about, ...state }, id));
    } catch (error) {
      writing.abort();
      throw error;
    }
    writing.commit();
    // The transaction's own error names the cause, where a request says only that it was aborted.
    await writing.done.catch((error: unknown) => Promise.reject(writing.error ?? error));
    this.written = { sheets, stamp };
    return true;
  }

  private startCopy(): void {
    this.id = newId();
    this.written = undefined;
    this.writtenChecks = [];
    this.notice = WARNINGS.copied;
  }

  /** Findings can be large, so they have a transaction of their own, which no decision waits for. */
  private async writeCheck(stores: Database, sheet: number, checked: Checked | undefined): Promise<void> {
    this.writtenChecks[sheet] = checked;
    const key = partKey(this.id, sheet);
    const start = performance.now();
    try {
      await (checked ? stores.put('checks', spillCheck(checked), key) : stores.delete('checks', key));
      performance.measure('save', { start });
      if (this.notice === WARNINGS.findings) this.warn((this.notice = undefined));
    } catch {
      this.warn((this.notice = WARNINGS.findings));
    }
  }
}

/** The place and the sensitivity are not work: two tabs may differ in them without parting ways. */
function hasChanged(
  written: Written['sheets'][number] | undefined,
  { source, steps, settings }: StoredSheet,
): boolean {
  return (
    source !== written?.source ||
    steps.at(-1) !== written.steps.at(-1) ||
    settings.applied !== written.settings.applied ||
    settings.roles !== written.settings.roles
  );
}

function sharedLength(before: Step[], now: Step[]): number {
  let length = Math.min(before.length, now.length);
  while (length > 0 && before[length - 1] !== now[length - 1]) length--;
  return length;
}
