// The worker's interface, put together from the open file and the review's functions.
import { InputError } from '../input-error';
import type { Runtime } from '../pipeline/runtime';
import { answerRow, decide, redo, undo } from '../review/decide';
import { listGroups, listMembers, previewAbove } from '../review/groups';
import { inspect, rowView } from '../review/inspect';
import { columnPicture } from '../review/picture';
import { setThreshold, type Review } from '../review/review';
import { nextFlag, orderRows, reorder, scrollMarks } from '../review/row-order';
import { firstAtLeast } from '../review/suspects';
import { sharpen } from '../review/teach/sharpen';
import type { WorkerApi } from './api';
import { loadProfile, newId } from './database';
import { Desk } from './desk';
import { exportFile } from './downloads';
import { takeTrusted } from './reading';

const MOST_BROKEN_ROWS = 1000;

export function createApi(
  runtimeAt: (base: string) => Runtime,
  warmUp: (runtime: Runtime) => Promise<void>,
): WorkerApi {
  let desk: Desk;
  const review = (): Review => desk.shown.review;
  const change = async <Result>(act: (review: Review) => Result): Promise<Result> => {
    const { session } = desk;
    const result = act(session.review);
    await session.changed();
    return result;
  };

  return {
    start(base, listener) {
      desk = new Desk(runtimeAt(base), listener);
    },
    warmUp: () => warmUp(desk.runtime),
    lifeline() {
      if (!navigator.locks) return Promise.resolve(undefined);
      const name = `worker ${newId()}`;
      return new Promise((resolve) => {
        const holdForEver = (): Promise<never> => new Promise(() => resolve(name));
        navigator.locks.request(name, holdForEver).catch(() => resolve(undefined));
      });
    },

    open: (file, { trusted, discardUnsaved = false } = {}) => desk.openFile(file, trusted, discardUnsaved),
    reread: (options, discardUnsaved = false) => desk.reread(options, discardUnsaved),
    async setTrusted(file) {
      const { session } = desk;
      const trusted = file && (await takeTrusted(session.sheet, file));
      if (session === desk.shown) session.replaceSource({ ...session.source, trusted });
    },
    setRole: (column, role) => desk.session.setRole(column, role),
    stop: () => desk.shown.stop(),
    retry: () => desk.session.runCheck(),
    close: (discardUnsaved = false) => desk.close(discardUnsaved),

    setView(view) {
      const session = desk.shown;
      session.order = orderRows(session.review, view);
      session.announce();
      return session.order.rows.length;
    },
    rows(start, end) {
      desk.rowsServed();
      return Array.from(desk.shown.order.rows.subarray(start, end), (row) => rowView(review(), row));
    },
    positionOf: (row) => desk.shown.order.positions[row] ?? -1,
    rowNumbered: (number) => Math.min(firstAtLeast(review().rowNumbers, number), review().table.rowCount - 1),
    nextFlag: (from, direction) => nextFlag(review(), desk.shown.order, from, direction),
    scrollMarks: (buckets) => scrollMarks(review(), desk.shown.order, buckets),
    columnPicture: (column) => columnPicture(review(), column),
    brokenRows() {
      const { brokenRows, rowNumbers } = desk.shown.sheet;
      return brokenRows
        .slice(0, MOST_BROKEN_ROWS)
        .map((broken) => ({ ...broken, number: rowNumbers[broken.row] }));
    },

    inspect: (cell) => inspect(review(), cell),
    attention: (row) => desk.shown.attention(row),
    groups: () => listGroups(review()),
    members: (group, start, end) => listMembers(review(), group, start, end),
    previewAbove: (score) => previewAbove(review(), score),
    setThreshold(score) {
      const { session } = desk;
      setThreshold(session.review, score);
      session.order = reorder(session.review, session.order);
      void session.keeper.save();
      session.announce();
    },

    decide: (target, verdict) => change((open) => decide(open, target, verdict)),
    undo: () => change(undo),
    redo: () => change(redo),
    sharpen: (skip) => sharpen(review(), skip),
    answerRow: (row, texts, wrong) => change((open) => answerRow(open, row, texts, wrong)),

    exportFile: (what, { utf8 = false } = {}) => exportFile(desk.session, what, utf8),
    async useProfile(id) {
      const profile = id === undefined ? undefined : await loadProfile(id);
      if (id !== undefined && !profile) throw new InputError('That profile is no longer in this browser.');
      await desk.useProfile(profile);
    },
    dismissProfile() {
      desk.shown.offered = undefined;
      desk.shown.announce();
    },

    savePlace(place) {
      desk.session.place = place;
      void desk.session.keeper.save();
    },
    reopen: (id, discardUnsaved = false) => desk.reopen(id, discardUnsaved),
    saved: () => desk.saved(),
    forget: (id) => desk.forget(id),
    forgetAll: () => desk.forget(),
  };
}
