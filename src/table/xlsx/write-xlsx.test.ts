import fc from 'fast-check';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { colouredXlsx } from '../coloured-xlsx';
import { readSheet } from '../read-sheet';
import { tableFromRows } from '../table';
import { dataRows } from '../testing/sheets';
import { buildWorkbook, rowsXml, unzipParts } from '../testing/workbooks';
import { writeSheet } from '../write-sheet';
import { moveFormula } from './formulas';

const SHEET = 'xl/worksheets/sheet1.xml';
const day = (serial) => `<c s="1"><v>${serial}</v></c>`;
const price = (amount) => `<c s="2"><v>${amount}</v></c>`;
const ORDERS = buildWorkbook({
  formats: ['dd/mm/yyyy', '#,##0.00'],
  calcChain: '<c r="D2" i="1"/><c r="D3"/><c r="D4"/><c r="D5"/>',
  sheets: {
    Orders: rowsXml([
      ['item', 'day', 'price', 'double'],
      ['pen', day(45292), price(1.5), '<c><f t="shared" ref="D2:D5" si="0">C2*2</f><v>3</v></c>'],
      ['ink', 'n/a', price(1200), '<c><f t="shared" si="0"/><v>2400</v></c>'],
      ['pad', day(45294), price(4), '<c><f t="shared" si="0"/><v>8</v></c>'],
      ['pad', day(45294), price(4), '<c><f t="shared" si="0"/><v>8</v></c>'],
    ]),
    Summary: rowsXml([['Sum of prices', '<c><f>SUM(Orders!C2:C5)</f></c>']]),
  },
});
const edit = (row, column, text) => ({ row, column, text });
const patch = async (bytes, cells, droppedRows = []) =>
  writeSheet(await readSheet(bytes), { cells, droppedRows });

test('with no edits the workbook is exported byte for byte', async () => {
  expect(await patch(ORDERS, [edit(0, 0, 'pen')])).toEqual(ORDERS);
});

test('an edit leaves the other rows, sheets and styles as they were', async () => {
  const [before, after] = [unzipParts(ORDERS), unzipParts(await patch(ORDERS, [edit(1, 0, 'ink pot')]))];
  const withoutRow3 = (xml) => xml.replace(/<row r="3">.*?<\/row>/, '');
  expect(withoutRow3(after[SHEET])).toBe(withoutRow3(before[SHEET]));
  for (const name of ['xl/worksheets/sheet2.xml', 'xl/styles.xml']) expect(after[name]).toBe(before[name]);
  expect(Object.entries(after).flat().join()).not.toContain('calcChain');
});

test.each([
  ['a date as the column shows it', edit(1, 1, '02/01/2024'), '<c r="B3" s="1"><v>45293</v></c>'],
  ['an ISO date', edit(0, 1, '2024-01-02'), '<c r="B2" s="1"><v>45293</v></c>'],
  ['an amount as the column shows it', edit(0, 2, '1,500.00'), '<c r="C2" s="2"><v>1500</v></c>'],
  ['a plain number', edit(0, 2, '-42'), '<c r="C2" s="2"><v>-42</v></c>'],
  ['nothing', edit(0, 2, ''), '<c r="C2" s="2"></c>'],
  ['digits with a leading zero', edit(0, 2, '01730'), '<c r="C2" s="2" t="inlineStr">'],
  ['digits among text', edit(0, 0, '12'), '<c r="A2" t="inlineStr">'],
  ['the text of a formula', edit(0, 2, '=1+1'), '<c r="C2" s="2" t="inlineStr">'],
])('an edit to %s is stored with the right type', async (_, cell, xml) => {
  expect(unzipParts(await patch(ORDERS, [cell]))[SHEET]).toContain(xml);
});

test('any text put in a cell reads back exactly, and no other cell changes', async () => {
  const rows = dataRows(await readSheet(ORDERS));
  const text = fc.string({
    unit: fc.constantFrom(...'a <>&"\r\n\t\0😀$=', '_x000D_', '_x0041', '&amp;', ']]>'),
  });
  const property = fc.asyncProperty(fc.nat(3), fc.nat(3), text, async (row, column, text) => {
    const written = await readSheet(await patch(ORDERS, [edit(row, column, text)]), { hasHeader: true });
    expect(dataRows(written)).toEqual(rows.with(row, rows[row].with(column, text)));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a dropped row is deleted where nothing names cells, and otherwise emptied and hidden', async () => {
  const plain = buildWorkbook({
    sheets: {
      Data: rowsXml([
        ['a', 'b'],
        ['x', 1],
        ['x', 1],
        ['y', 2],
      ]),
    },
  });
  const closed = await readSheet(await patch(plain, [edit(2, 0, 'z')], [1]));
  expect(dataRows(closed)).toEqual([
    ['x', '1'],
    ['z', '2'],
  ]);
  expect([...closed.rowNumbers]).toEqual([2, 3]);
  expect(unzipParts(await patch(ORDERS, [], [2]))[SHEET]).toContain(
    '<row r="4" hidden="1"></row><row r="5">',
  );
});

test('a cell of an array formula is not changed alone', async () => {
  const rows = rowsXml([
    ['a', 'b'],
    [1, '<c><f t="array" ref="B2:B3">A2:A3</f><v>1</v></c>'],
    [2, 2],
  ]);
  await expect(patch(buildWorkbook({ sheets: { Data: rows } }), [edit(1, 1, '5')])).rejects.toThrow(
    'B3 is part of the array formula in B2:B3',
  );
});

test('a filled formula moves its relative references only', () => {
  expect(moveFormula(`LOG10(A1)+$A1+A$1+SUM(B:C,2:2)+'Q1 A1'!Z9&"A1"&T[A1]+1E5`, 2, 1)).toBe(
    `LOG10(B3)+$A3+B$1+SUM(C:D,4:4)+'Q1 A1'!AA11&"A1"&T[A1]+1E5`,
  );
});

const FLAGGED_ROWS = [
  ['=1+1', '-42'],
  ['01730', ''],
];
const flagged = () =>
  colouredXlsx(tableFromRows(['<a>', 'b'], FLAGGED_ROWS), [{ row: 1, column: 1, score: 0.95 }]);

test('the coloured workbook keeps every text, and holds no formula', async () => {
  const bytes = await flagged();
  expect(dataRows(await readSheet(bytes, { linesBeforeHeader: 0 }))).toEqual(FLAGGED_ROWS);
  expect(unzipParts(bytes)[SHEET]).toContain('<c r="B2"><v>-42</v></c>');
  expect(unzipParts(bytes)[SHEET]).not.toContain('<f');
});

test.skipIf(spawnSync('soffice', ['--version']).status !== 0)(
  'LibreOffice opens a patched workbook with its formulas and other sheets, and a coloured one with its colours',
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'oddcell-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(
      join(folder, 'patched.xlsx'),
      await patch(ORDERS, [edit(0, 3, '7'), edit(1, 2, '12.00')], [3]),
    );
    writeFileSync(join(folder, 'coloured.xlsx'), await flagged());
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    execFileSync(
      'soffice',
      [profile, '--headless', '--convert-to', 'fods', 'patched.xlsx', 'coloured.xlsx'],
      {
        cwd: folder,
        stdio: 'ignore',
      },
    );
    const patched = readFileSync(join(folder, 'patched.fods'), 'utf8');
    const formulas = [...patched.matchAll(/formula="of:=([^"]*)"/g)];
    expect(formulas.map(([, formula]) => formula)).toEqual(['[.C3]*2', '[.C4]*2', 'SUM([$Orders.C2:.C5])']);
    expect(patched).toMatch(/table:name="Summary".*Sum of prices.*office:value="17.5"/s);
    const coloured = readFileSync(join(folder, 'coloured.fods'), 'utf8');
    expect(coloured).toContain('background-color="#f8b4a6"');
    expect(coloured).not.toContain('table:formula');
  },
);
