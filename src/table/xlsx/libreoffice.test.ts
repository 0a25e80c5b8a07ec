import { beforeAll, describe, expect, test } from 'vitest';
import { colouredXlsx } from '../coloured-xlsx';
import { joinBytes } from '../join-bytes';
import { readSheet } from '../read-sheet';
import { tableFromRows } from '../table';
import { CONTACTS, LEDGER, ORDERS } from '../testing/example-workbooks';
import { hasLibreOffice, openInLibreOffice } from '../testing/libreoffice';
import { edit, patched } from '../testing/sheets';
import { writePieces } from '../write-sheet';

describe.skipIf(!hasLibreOffice())('opened in LibreOffice', () => {
  let opened;
  beforeAll(async () => {
    const sheets = await Promise.all(
      [
        ['Orders', edit(1, 2, '12.00')],
        ['Summary', edit(1, 0, 'Items')],
      ].map(async ([sheet, cell]) => ({
        sheet: await readSheet(ORDERS, { sheet }),
        edits: { cells: [cell], droppedRows: [] },
      })),
    );
    opened = openInLibreOffice({
      typed: await patched(ORDERS, [
        edit(1, 1, '13/01/2024'),
        edit(0, 2, '$12'),
        edit(1, 2, '1,200.5'),
        edit(0, 0, '=1+1'),
      ]),
      both: joinBytes(await writePieces(sheets)),
      replaced: await patched(ORDERS, [edit(0, 3, '7')], [2]),
      ledger: await patched(LEDGER, [], [2]),
      opening: await patched(LEDGER, [], [0]),
      links: await patched(CONTACTS, [edit(2, 1, 'cy@example.com')], [0]),
      coloured: await colouredXlsx(tableFromRows(['a', 'b'], [['=1+1', '-42']]), [
        { row: 0, column: 1, score: 0.95 },
      ]),
    });
  });

  test('typed dates and amounts are dates and numbers, and text stays text', () => {
    expect(opened.typed.cells).toMatchObject({
      'Orders!B3': { type: 'date', value: '2024-01-13' },
      'Orders!C2': { type: 'float', value: '12' },
      'Orders!C3': { type: 'float', value: '1200.5' },
      'Orders!A2': { type: 'string', value: '=1+1', formula: undefined },
    });
  });

  test('both sheets have their fixes, and no formula shows its old result', () => {
    expect(opened.both.cells).toMatchObject({
      'Orders!D3': { value: '24', formula: '=C3*2' },
      'Summary!A3': { value: 'Items' },
      'Summary!B2': { value: '21.5' },
      'Summary!B4': { value: '43' },
    });
  });

  test('formulas that were filled from a replaced one go on working, past a dropped row', () => {
    expect(opened.replaced.cells).toMatchObject({
      'Orders!D2': { value: '7', formula: undefined },
      'Orders!D4': { value: '8', formula: '=C4*2' },
      'Summary!B2': { value: '1205.5', formula: '=SUM($Orders.C2:C4)' },
    });
    expect(opened.replaced.cells['Orders!A5']).toBeUndefined();
  });

  test('a running balance holds across a dropped row, even its first', () => {
    const balances = ({ cells }) => [2, 3, 4, 5, 6].map((row) => cells[`Ledger!C${row}`]?.value);
    expect(balances(opened.ledger)).toEqual(['1', '11', '1011', '11011', undefined]);
    expect(balances(opened.opening)).toEqual([undefined, '10', '110', '1110', '11110']);
  });

  test('a link follows its corrected address, and goes with its row', () => {
    const links = [2, 3, 4].map((row) => opened.links.cells[`Contacts!B${row}`]?.link);
    expect(links).toEqual(['mailto:bob@exmaple.com', 'mailto:cy@example.com', 'https://example.com/di']);
    expect(opened.links.xml).not.toContain('ana@');
  });

  test('the coloured workbook has its colours, and no formula', () => {
    expect(opened.coloured.xml).toContain('background-color="#f8b4a6"');
    expect(opened.coloured.xml).not.toContain('table:formula');
  });
});
