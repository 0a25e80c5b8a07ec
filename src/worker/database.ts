// The browser's store of reviews and profiles. A review is kept in parts, so that a decision writes only itself.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Step } from '../review/log';
import { refuseNewer, VERSIONS } from '../review/packed-file';
import { columnNames, type Profile } from '../review/profile/profile';
import type { ReadOptions } from '../table/sheet';
import type { SavedProfile, SavedReview } from './api';
import { gatherCheck, gatherSource, type SpilledCheck, type SpilledSource } from './large-arrays';
import { withSharedBytes, type Settings, type StoredReview } from './stored-review';

export interface ReviewRecord extends SavedReview {
  version: number;
  /** Changes with every write that alters the work. A tab that finds a stamp other than its own has been overtaken. */
  stamp: string;
  /** Whether a tab was showing it when it was last written. */
  open: boolean;
  /** Of each sheet. Up to version 2 there was one, and no list. */
  settings: Settings[] | Settings;
  shown?: number;
}

export interface ProfileRecord extends SavedProfile {
  version: number;
  options: ReadOptions;
  fixes: number;
}

interface Schema extends DBSchema {
  reviews: { key: string; value: ReviewRecord };
  sources: { key: string; value: SpilledSource };
  checks: { key: string; value: SpilledCheck };
  steps: { key: [review: string, index: number]; value: Step };
  profileList: { key: string; value: ProfileRecord };
  profiles: { key: string; value: Profile };
}

export type Database = IDBPDatabase<Schema>;

const STORES = ['reviews', 'sources', 'checks', 'steps', 'profileList', 'profiles'] as const;

let opening: Promise<Database> | undefined;

/** A connection that failed or was closed, as when the user clears the site's data, is opened again when next needed. */
export async function database(): Promise<Database> {
  const drop = (): undefined => (opening = undefined);
  try {
    opening ??= openDB<Schema>('oddcell', 1, {
      upgrade: (created) => STORES.forEach((store) => created.createObjectStore(store)),
      blocking(_, __, event) {
        (event.target as IDBDatabase).close();
        drop();
      },
      terminated: drop,
    });
    return await opening;
  } catch (error) {
    drop();
    throw error;
  }
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Under which key one sheet's source, findings and steps are stored. An id has no space in it. */
export function partKey(id: string, sheet: number): string {
  return sheet === 0 ? id : `${id} ${sheet}`;
}

export function stepsOf(id: string, from: number = 0): IDBKeyRange {
  return IDBKeyRange.bound([id, from], [id, Infinity]);
}

/** Newest first. */
export async function listSaved(): Promise<{ reviews: ReviewRecord[]; profiles: ProfileRecord[] }> {
  const stores = await database();
  const [reviews, profiles] = await Promise.all([stores.getAll('reviews'), stores.getAll('profileList')]);
  for (const list of [reviews, profiles]) list.sort((a, b) => b.savedAt - a.savedAt);
  return { reviews, profiles };
}

export async function loadReview(
  id: string,
): Promise<{ record: ReviewRecord; stored: StoredReview } | undefined> {
  const reading = (await database()).transaction(['reviews', 'sources', 'checks', 'steps']);
  const record = await reading.objectStore('reviews').get(id);
  if (!record) return undefined;
  refuseNewer('review', record.version);
  const settings = [record.settings].flat();
  const found = await Promise.all(
    settings.map((_, sheet) =>
      Promise.all([
        reading.objectStore('sources').get(partKey(id, sheet)),
        reading.objectStore('checks').get(partKey(id, sheet)),
        reading.objectStore('steps').getAll(stepsOf(partKey(id, sheet))),
      ]),
    ),
  );
  if (found.some(([source]) => !source)) return undefined;
  const sheets = found.map(async ([source, checked, steps], sheet) => ({
    source: await gatherSource(source!),
    checked: checked && (await gatherCheck(checked)),
    steps,
    settings: settings[sheet],
  }));
  return { record, stored: { sheets: withSharedBytes(await Promise.all(sheets)), shown: record.shown ?? 0 } };
}

/** The newest review that has decisions about exactly these bytes. */
export async function findReviewOf(bytes: Uint8Array): Promise<SavedReview | undefined> {
  for (const record of (await listSaved()).reviews) {
    const { changed, kept, droppedRows } = record.account;
    if (record.bytes !== bytes.length || !(changed || kept || droppedRows)) continue;
    const source = await (await database()).get('sources', record.id);
    if (source && areEqual((await gatherSource(source)).bytes, bytes)) return record;
  }
  return undefined;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** It takes the place of an earlier profile from a file with the same name and columns. */
export async function storeProfile(profile: Profile, fixes: number): Promise<void> {
  const { name, savedAt, options } = profile;
  const id = profileId(profile);
  const record = {
    id,
    name,
    savedAt,
    options,
    fixes,
    columns: columnNames(profile),
    version: VERSIONS.profile,
  };
  const writing = (await database()).transaction(['profileList', 'profiles'], 'readwrite');
  await Promise.all([
    writing.objectStore('profileList').put(record, id),
    writing.objectStore('profiles').put(profile, id),
    writing.done,
  ]);
}

export function profileId(profile: Profile): string {
  return JSON.stringify([profile.name, ...columnNames(profile)]);
}

export async function loadProfile(id: string): Promise<Profile | undefined> {
  const stores = await database();
  refuseNewer('profile', (await stores.get('profileList', id))?.version ?? 0);
  return stores.get('profiles', id);
}

/** With no id, everything. */
export async function forget(id?: string): Promise<void> {
  const writing = (await database()).transaction(STORES, 'readwrite');
  const removals = STORES.map((name) => {
    if (id === undefined) return writing.objectStore(name).clear();
    const lastPart = `${id} \uffff`;
    const keys = name === 'steps' ? IDBKeyRange.bound([id], [lastPart]) : IDBKeyRange.bound(id, lastPart);
    return writing.objectStore(name).delete(keys);
  });
  await Promise.all([...removals, writing.done]);
}
