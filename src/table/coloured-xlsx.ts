// A new workbook that holds a table, with its flagged cells coloured.
import type { Row } from 'write-excel-file/universal';
import type { Table } from './table';
import { escapeControls, LONGEST_XLSX_CELL, plainNumber } from './xlsx/cell-text';

/** From the lowest score that takes each shade. Flagged text is also bold, so that colour is not the only sign. */
const SHADES: [from: number, colour: string][] = [
  [0.9, '#F8B4A6'],
  [0.7, '#FCD5A5'],
  [0, '#FEF0B8'],
];

/** Every cell is text or a plain number, never a formula. */
export async function colouredXlsx(
  table: Table,
  cells: { row: number; column: number; score: number }[],
): Promise<Uint8Array<ArrayBuffer>> {
  const { default: writeExcelFile } = await import('write-excel-file/universal');
  const asText = (text: string): string => escapeControls(text.slice(0, LONGEST_XLSX_CELL));
  const valuesOfColumn = table.columns.map(({ values }) =>
    values.map((text) => plainNumber(text) ?? asText(text)),
  );
  const rows: Row[] = Array.from({ length: table.rowCount }, (_, row) =>
    table.columns.map(({ codes }, column) => valuesOfColumn[column][codes[row]]),
  );
  for (const { row, column, score } of cells) {
    const [, backgroundColor] = SHADES.find(([from]) => score >= from)!;
    const value = valuesOfColumn[column][table.columns[column].codes[row]];
    rows[row][column] = { value, backgroundColor, fontWeight: 'bold' };
  }
  const header: Row = table.columns.map(({ name }) => ({ value: asText(name), fontWeight: 'bold' }));
  const workbook = await writeExcelFile([header, ...rows], { sheet: 'Flagged', stickyRowsCount: 1 }).toBlob();
  return new Uint8Array(await workbook.arrayBuffer());
}
