// The worker's interface, put together from the open file and the review's functions.
import { InputError } from '../input-error';
import type { Runtime } from '../pipeline/runtime';
import { answerRow, decide, redo, undo } from '../review/decide';
import { listGroups, listMembers, previewAbove } from '../review/groups';
import { inspect, rowView } from '../review/inspect';
import { columnHistogram } from '../review/histogram';
import { setThreshold, type Review } from '../review/review';
import { nextFlag, orderRows, reorder, scrollMarks } from '../review/row-order';
import { firstAtLeast } from '../review/suspects';
import { sharpen } from '../review/teach/sharpen';
import type { WorkerApi } from './api';
import { loadProfile, newId } from './database';
import { OpenReviews } from './open-reviews';
import { exportFile } from './downloads';
import { takeTrusted } from './reading';

const MOST_BROKEN_ROWS = 1000;

export function createApi(
  runtimeAt: (base: string) => Runtime,
  warmUp: (runtime: Runtime) => Promise<void>,
): WorkerApi {
  let reviews: OpenReviews;
  const review = (): Review => reviews.shown.review;
  const change = async <Result>(act: (review: Review) => Result): Promise<Result> => {
    const { session } = reviews;
    const result = act(session.review);
    await session.changed();
    return result;
  };

  return {
    start(base, listener) {
      reviews = new OpenReviews(runtimeAt(base), listener);
    },
    warmUp: () => warmUp(reviews.runtime),
    lifeline() {
      if (!navigator.locks) return Promise.resolve(undefined);
      const name = `worker ${newId()}`;
      return new Promise((resolve) => {
        const holdForEver = (): Promise<never> => new Promise(() => resolve(name));
        navigator.locks.request(name, holdForEver).catch(() => resolve(undefined));
      });
    },

    open: (file, { trusted, discardUnsaved = false } = {}) => reviews.openFile(file, trusted, discardUnsaved),
    reread: (options, discardUnsaved = false) => reviews.reread(options, discardUnsaved),
    async setTrusted(file) {
      const { session } = reviews;
      const trusted = file && (await takeTrusted(session.sheet, file));
      if (session === reviews.shown) session.replaceSource({ ...session.source, trusted });
    },
    setRole: (column, role) => reviews.session.setRole(column, role),
    stop: () => reviews.shown.stop(),
    retry: () => reviews.session.runCheck(),
    close: (discardUnsaved = false) => reviews.close(discardUnsaved),

    setView(view) {
      const session = reviews.shown;
      session.order = orderRows(session.review, view);
      session.announce();
      return session.order.rows.length;
    },
    rows(start, end) {
      reviews.rowsServed();
      return Array.from(reviews.shown.order.rows.subarray(start, end), (row) => rowView(review(), row));
    },
    positionOf: (row) => reviews.shown.order.positions[row] ?? -1,
    rowNumbered: (number) => Math.min(firstAtLeast(review().rowNumbers, number), review().table.rowCount - 1),
    nextFlag: (from, direction) => nextFlag(review(), reviews.shown.order, from, direction),
    scrollMarks: (buckets) => scrollMarks(review(), reviews.shown.order, buckets),
    columnHistogram: (column) => columnHistogram(review(), column),
    brokenRows() {
      const { brokenRows, rowNumbers } = reviews.shown.sheet;
      return brokenRows
        .slice(0, MOST_BROKEN_ROWS)
        .map((broken) => ({ ...broken, number: rowNumbers[broken.row] }));
    },

    inspect: (cell) => inspect(review(), cell),
    attention: (row) => reviews.shown.attention(row),
    groups: () => listGroups(review()),
    members: (group, start, end) => listMembers(review(), group, start, end),
    previewAbove: (score) => previewAbove(review(), score),
    setThreshold(score) {
      const { session } = reviews;
      setThreshold(session.review, score);
      session.order = reorder(session.review, session.order);
      void session.autosave.save();
      session.announce();
    },

    decide: (target, verdict) => change((open) => decide(open, target, verdict)),
    undo: () => change(undo),
    redo: () => change(redo),
    sharpen: (skip) => sharpen(review(), skip),
    answerRow: (row, texts, wrong) => change((open) => answerRow(open, row, texts, wrong)),

    exportFile: (what, { utf8 = false } = {}) => exportFile(reviews.session, what, utf8),
    async useProfile(id) {
      const profile = id === undefined ? undefined : await loadProfile(id);
      if (id !== undefined && !profile) throw new InputError('That profile is no longer in this browser.');
      await reviews.useProfile(profile);
    },
    dismissProfile() {
      reviews.shown.offered = undefined;
      reviews.shown.announce();
    },

    savePlace(place) {
      reviews.session.place = place;
      void reviews.session.autosave.save();
    },
    reopen: (id, discardUnsaved = false) => reviews.reopen(id, discardUnsaved),
    saved: () => reviews.saved(),
    forget: (id) => reviews.forget(id),
    forgetAll: () => reviews.forget(),
  };
}
