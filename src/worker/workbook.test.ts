import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { readSheet } from '../table/read-sheet';
import { numberAt } from '../table/stored';
import { ORDERS } from '../table/testing/example-workbooks';
import { dataRows } from '../table/testing/sheets';
import { buildWorkbook, rowsXml } from '../table/testing/workbooks';
import { createApi } from './create-api';
import { database, forget } from './database';

const runtime = nodeRuntime();
const orders = () => new File([ORDERS], 'orders.xlsx');

function openTab() {
  const api = createApi(() => runtime);
  const tab = { api };
  api.start('', (event) => event.type === 'snapshot' && (tab.snapshot = event.snapshot));
  tab.done = () => vi.waitFor(() => expect(tab.snapshot.check.status).toBe('done'), { timeout: 60_000 });
  tab.type = (row, column, text, more = {}) =>
    api.decide({ type: 'cell', row, column }, { type: 'edit', text, ...more });
  tab.download = async (what) => new File([(await api.exportFile(what)).blob], what);
  tab.exported = async (sheet) =>
    readSheet(new Uint8Array(await (await tab.download('cleaned')).arrayBuffer()), { sheet });
  return tab;
}

async function withBothSheetsFixed() {
  const tab = openTab();
  await tab.api.open(orders());
  await tab.type(0, 0, 'quill');
  await tab.api.showSheet('Summary');
  await tab.type(1, 0, 'Items');
  await tab.done();
  return tab;
}

async function expectBothFixes(tab) {
  expect(dataRows(await tab.exported('Orders'))[0][0]).toBe('quill');
  expect(dataRows(await tab.exported('Summary'))[1][0]).toBe('Items');
}

beforeEach(() => forget());

describe('a workbook', () => {
  test('has a sheet checked when it is first opened', async () => {
    const tab = openTab();
    await tab.api.open(orders());
    await tab.done();
    expect(tab.snapshot.sheets).toMatchObject([
      { isChecked: true },
      { isChecked: false, account: undefined },
    ]);
    await tab.api.showSheet('Summary');
    await tab.done();
    expect(tab.snapshot.sheets[1]).toMatchObject({ name: 'Summary', isChecked: true });
  });

  test('is one review, with one export and one change log for all sheets', async () => {
    const tab = await withBothSheetsFixed();
    await tab.api.showSheet('Orders');
    expect([tab.snapshot.summary.account.changed, tab.snapshot.account.changed]).toEqual([1, 2]);
    await expectBothFixes(tab);
    expect(await (await tab.download('changes')).text()).toMatch(
      /when,sheet\nA2,.*,Orders\nA3,.*,Summary\n$/,
    );
    expect((await tab.api.saved()).reviews).toMatchObject([{ account: { changed: 2 } }]);
  });

  test('comes back whole after a reload, and from a downloaded review', async () => {
    const review = await (await withBothSheetsFixed()).download('review');
    const [reloaded, elsewhere] = [openTab(), openTab()];
    await reloaded.api.reopen();
    await elsewhere.api.open(review);
    for (const tab of [reloaded, elsewhere]) {
      expect([tab.snapshot.file.reading.sheet, tab.snapshot.check.status]).toEqual(['Summary', 'done']);
      await expectBothFixes(tab);
    }
  });

  test('keeps one sheet’s decisions when another is read in a new way', async () => {
    const tab = openTab();
    await tab.api.open(orders());
    await tab.type(0, 0, 'quill');
    await tab.api.showSheet('Summary');
    await tab.api.reread({ footerLines: 1 });
    expect(tab.snapshot.file).toMatchObject({ rowCount: 2, reading: { sheet: 'Summary' } });
    await tab.type(1, 0, 'Items');
    await expectBothFixes(tab);
    expect((await tab.api.saved()).reviews).toHaveLength(1);
  });

  test('leaves nothing behind when it is forgotten', async () => {
    const tab = await withBothSheetsFixed();
    await tab.api.forget(tab.snapshot.file.savedAs);
    const stores = await database();
    expect(await Promise.all(['sources', 'checks', 'steps'].map((name) => stores.count(name)))).toEqual([
      0, 0, 0,
    ]);
  });

  test('stays on its sheet where another is empty', async () => {
    const tab = openTab();
    await tab.api.open(
      new File([buildWorkbook({ sheets: { Data: rowsXml([['a'], [1]]), Spare: '' } })], 'a.xlsx'),
    );
    await expect(tab.api.showSheet('Spare')).rejects.toThrow('“Spare” is empty');
    expect(tab.snapshot.file.reading.sheet).toBe('Data');
  });
});

test('a formula is shown, is out of date once its input changes, and is replaced only on purpose', async () => {
  const tab = openTab();
  await tab.api.open(orders());
  expect(tab.api.inspect({ row: 1, column: 3 }).formula).toMatchObject({
    text: '=C3*2',
    inputs: [2],
    isOutdated: false,
  });
  await tab.type(1, 2, '12');
  expect(tab.api.row(1).formulas[3].isOutdated).toBe(true);
  const coloured = await readSheet(new Uint8Array(await (await tab.download('coloured')).arrayBuffer()));
  expect(dataRows(coloured)[1][3]).toBe('=C3*2');
  expect((await tab.type(1, 3, '7')).count).toBe(0);
  await tab.api.answerRow(0, tab.api.row(0).texts.with(3, '7'));
  expect(tab.api.row(0).texts[3]).toBe('3');
  await tab.type(1, 3, '7', { overFormula: true });
  expect(tab.api.row(1)).toMatchObject({ texts: { 3: '7' } });
  expect(tab.api.row(1).formulas).toEqual({});
});

test('a number stored as text is mended by its safe fix or by typing it again, and no other cell is offered that', async () => {
  const rows = [['id', 'n'], ...['450', '7', 450, 3, 450, 8].map((cell, at) => [`K${at}`, cell])];
  const tab = openTab();
  await tab.api.open(new File([buildWorkbook({ sheets: { Data: rowsXml(rows) } })], 'a.xlsx'));
  await tab.done();
  expect(await tab.type(0, 1, '450')).toMatchObject({ count: 1, offers: [] });
  await tab.api.decide({ type: 'safe' }, { type: 'accept' });
  expect(tab.snapshot.account).toMatchObject({ changed: 2, open: 0 });
  const { columns } = (await tab.exported('Data')).table;
  expect([numberAt(columns[1], 0), numberAt(columns[1], 1)]).toEqual([450, 7]);
});

test('the same file again brings an offer to go on with its review, and leaves no blank one', async () => {
  const tab = await withBothSheetsFixed();
  await tab.api.open(new File([ORDERS], 'orders (1).xlsx'));
  const earlier = await vi.waitUntil(() => tab.snapshot.earlier);
  await tab.api.goOnWith(earlier.id);
  await expectBothFixes(tab);
  expect((await tab.api.saved()).reviews).toHaveLength(1);
});
