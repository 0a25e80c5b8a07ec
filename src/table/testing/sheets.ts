// Shorthand for tests of reading and writing.
import { readSheet } from '../read-sheet';
import type { CellEdit, ReadOptions, Sheet } from '../sheet';
import { rowTexts } from '../table';
import { writeSheet } from '../write-sheet';

export function readString(text: string, options?: ReadOptions): Promise<Sheet> {
  return readSheet(new TextEncoder().encode(text), options);
}

export function dataRows({ table }: Sheet): string[][] {
  return Array.from({ length: table.rowCount }, (_, row) => rowTexts(table, row));
}

export function edit(row: number, column: number, text: string): CellEdit {
  return { row, column, text };
}

/** The file with these edits to its first table. */
export async function patched(
  bytes: Uint8Array,
  cells: CellEdit[],
  droppedRows: number[] = [],
): Promise<Uint8Array> {
  return writeSheet(await readSheet(bytes, { linesAfterHeader: 0 }), { cells, droppedRows });
}

/** The edited file as text, with any byte order mark. */
export async function editedText(
  sheet: Sheet,
  cells: CellEdit[],
  droppedRows: number[] = [],
): Promise<string> {
  return Buffer.from(await writeSheet(sheet, { cells, droppedRows })).toString();
}
