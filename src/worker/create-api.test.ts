import 'fake-indexeddb/auto';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { InputError } from '../input-error';
import { generateSample, sampleCsv } from '../sample/sample';
import { createApi } from './create-api';
import { forget } from './database';

const runtime = nodeRuntime();
const small = (name = 'small.csv') => new File(['City,State\r\nReno,NV\r\nBend,#REF!\r\nYuma,AZ\r\n'], name);
const { header, dirty } = generateSample({ seed: 2, rowCount: 60 });
const orders = (name = 'orders.csv') => new File([sampleCsv(header, dirty)], name);

/** Stands for one tab. */
function openTab(ownRuntime = runtime) {
  const api = createApi(() => ownRuntime);
  const tab = { api, trained: false, stops: true };
  api.start('', (event) => {
    if (event.type === 'snapshot') tab.snapshot = event.snapshot;
    if (event.type === 'storage') tab.warning = event.warning;
    if (event.progress?.stage === 'train') {
      tab.trained = true;
      if (tab.stops) api.stop();
    }
  });
  tab.reach = (status) =>
    vi.waitFor(() => expect(tab.snapshot?.check.status).toBe(status), { timeout: 60_000 });
  tab.load = (file, options) => api.open(file, options).then(() => tab.reach('done'));
  tab.type = (row, text) => api.decide({ type: 'cell', row, column: 0 }, { type: 'edit', text });
  tab.download = async (what, options) => {
    const { blob, name } = await api.exportFile(what, options);
    return new File([blob], name);
  };
  tab.cleaned = async () => (await tab.download('cleaned')).text();
  return tab;
}

const savedChanges = async (tab) =>
  (await tab.api.saved()).reviews.map(({ account }) => account.changed).sort();
const untilSaved = (tab, changes) => vi.waitFor(async () => expect(await savedChanges(tab)).toEqual(changes));

beforeEach(() => forget());
afterEach(() => vi.restoreAllMocks());

describe('a check', { timeout: 120_000 }, () => {
  test('trains again after a stop, takes decisions meanwhile, and a reload, a role or a profile needs no more training', async () => {
    const tab = openTab();
    await tab.api.open(orders());
    await tab.reach('done');
    expect(tab.snapshot.check).toMatchObject({ stopped: true, attentionMap: undefined });
    tab.stops = false;
    tab.api.retry();
    await expect(tab.download('profile')).rejects.toThrow('once the check is done');
    tab.type(0, 'early');
    await tab.reach('done');
    expect(tab.snapshot.check.attentionMap).toBeDefined();
    expect(tab.api.rows(0, 1)[0].texts[0]).toBe('early');
    expect((await tab.api.attention(0)).attention[1]).toHaveLength(header.length);
    await tab.download('profile');

    const reloaded = openTab();
    await reloaded.api.reopen();
    expect(reloaded.snapshot.check.status).toBe('done');
    expect(reloaded.snapshot.summary).toEqual(tab.snapshot.summary);
    const column = tab.snapshot.summary.columns.findIndex(({ flagged }) => flagged > 0);
    reloaded.api.setRole(column, 'ignored');
    await reloaded.reach('done');
    expect(reloaded.snapshot.summary.columns[column]).toMatchObject({ role: 'ignored', flagged: 0 });
    expect(reloaded.trained).toBe(false);

    await reloaded.api.open(orders('june.csv'));
    const offered = await vi.waitUntil(() => reloaded.snapshot.profile.offered);
    await reloaded.api.useProfile(offered.id);
    reloaded.trained = false;
    await reloaded.reach('done');
    expect([reloaded.snapshot.profile.inUse.name, reloaded.trained]).toEqual(['orders.csv', false]);
  });

  test('that fails to download the embeddings says so, keeps the plain findings, and can be retried', async () => {
    const loadEmbeddings = vi
      .fn(runtime.loadEmbeddings)
      .mockRejectedValueOnce(new InputError('No embeddings.'));
    const tab = openTab({ ...runtime, loadEmbeddings });
    await tab.api.open(orders());
    await tab.reach('failed');
    expect(tab.snapshot.check.error).toBe('No embeddings.');
    expect(tab.snapshot.summary.flagged).toBeGreaterThan(0);
    tab.api.retry();
    await tab.reach('done');
  });

  test('gives way to a second file, and the first stays saved', async () => {
    const tab = openTab();
    await tab.api.open(orders());
    await tab.load(small());
    expect(tab.snapshot.file.name).toBe('small.csv');
    expect((await tab.api.saved()).reviews.map(({ name }) => name).sort()).toEqual([
      'orders.csv',
      'small.csv',
    ]);
  });
});

test('undo and redo bring the rows of a filter up to date', async () => {
  const tab = openTab();
  await tab.load(small());
  await tab.type(0, 'Elko');
  tab.api.setView({ status: 'changed' });
  await tab.api.undo();
  expect(tab.snapshot.viewRows).toBe(0);
  await tab.api.redo();
  expect(tab.snapshot.viewRows).toBe(1);
});

describe('files', () => {
  test('a direction override in a header stays in the export, and out of our labels', async () => {
    const tab = openTab();
    await tab.load(new File(['\u202eCity,Size\nReno,1\nBend,2\n'], 'turned.csv'));
    expect((await tab.type(0, 'Elko')).label).toBe('Edited 1 cell in City');
    expect(await tab.cleaned()).toContain('\u202eCity');
  });

  test('a file that is refused, or a trusted file that does not match, leaves the open review as it was', async () => {
    const tab = openTab();
    await tab.load(small());
    await expect(tab.api.open(new File([], 'empty.csv'))).rejects.toThrow('empty');
    await expect(tab.api.setTrusted(new File(['City,Zip\nReno,1\n'], 'good.csv'))).rejects.toThrow('State');
    expect(await tab.cleaned()).toBe(await small().text());
  });

  test('an edit that the encoding cannot hold offers UTF-8', async () => {
    const tab = openTab();
    await tab.load(
      new File([Buffer.from('City,State\nOrléans,FR\nNîmes,FR\nSète,FR\n', 'latin1')], 'old.csv'),
    );
    tab.type(0, '東京');
    expect((await tab.api.exportFile('cleaned')).type).toBe('needs-utf8');
    expect(await (await tab.download('cleaned', { utf8: true })).text()).toContain('東京,FR\nNîmes');
  });

  test('reading a file another way keeps the earlier review only if it has decisions', async () => {
    const tab = openTab();
    await tab.load(small());
    await tab.api.reread({ hasHeader: false });
    expect(tab.snapshot.file.rowCount).toBe(4);
    await untilSaved(tab, [0]);
    tab.type(0, 'Town');
    await tab.api.reread({});
    await untilSaved(tab, [0, 1]);
  });

  test('a downloaded review reopens with its decisions and its undo history', async () => {
    const tab = openTab();
    await tab.load(small());
    tab.type(0, 'Elko');
    const other = openTab();
    await other.load(await tab.download('review'));
    expect(await other.cleaned()).toContain('Elko');
    other.api.undo();
    expect(await other.cleaned()).toBe(await small().text());
  });
});

describe('storage', () => {
  test('a reload finds the decisions, what can be redone, and the place', async () => {
    const tab = openTab();
    await tab.load(small());
    tab.type(0, 'Elko');
    tab.type(1, 'Salem');
    tab.api.undo();
    tab.api.savePlace({ top: 2 });
    await untilSaved(tab, [1]);
    const reloaded = openTab();
    await reloaded.api.reopen();
    expect(reloaded.snapshot.file.place).toEqual({ top: 2 });
    reloaded.api.redo();
    expect(await reloaded.cleaned()).toMatch(/Elko[^]*Salem/);
  });

  test('a file too large to be stored as an array reopens byte for byte', async () => {
    const text = `Id,Note\n${[1, 2, 3].map((id) => `${id},${'word '.repeat(150_000)}\n`).join('')}`;
    await openTab().load(new File([text], 'large.csv'));
    const reloaded = openTab();
    await reloaded.api.reopen();
    expect((await reloaded.cleaned()) === text).toBe(true);
  });

  test('a review that was closed is listed but not reopened, and forgetting removes it', async () => {
    const tab = openTab();
    await tab.load(small());
    const { id } = tab.snapshot.file;
    await tab.api.close();
    expect(await tab.api.reopen()).toBe(false);
    expect(await tab.api.reopen(id)).toBe(true);
    await tab.api.forget(id);
    expect([tab.snapshot, await tab.api.reopen(id)]).toEqual([undefined, false]);
  });

  test('two tabs on one review both keep their work', async () => {
    const [first, second] = [openTab(), openTab()];
    await first.load(small());
    await second.api.reopen();
    first.type(0, 'Elko');
    await untilSaved(first, [1]);
    second.type(1, 'Salem');
    second.type(2, 'Mesa');
    await untilSaved(first, [1, 2]);
    expect(second.warning).toContain('another tab');
    expect(second.snapshot.file.savedAs).not.toBe(first.snapshot.file.savedAs);
  });

  test('full storage is said at once, work goes on, no drop discards it unasked, and saving resumes', async () => {
    const tab = openTab();
    await tab.load(small());
    const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('', 'QuotaExceededError');
    });
    tab.type(0, 'Elko');
    await vi.waitFor(() => expect(tab.warning).toContain('full'));
    await expect(tab.api.open(small('next.csv'))).rejects.toMatchObject({ name: 'UnsavedError' });
    put.mockRestore();
    tab.type(1, 'Salem');
    await untilSaved(tab, [2]);
    expect(tab.warning).toBeUndefined();
  });
});
