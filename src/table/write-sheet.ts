// A sheet and its edits in, the cleaned file out, in the format that it came in.
import { joinBytes } from './join-bytes';
import type { CellEdit, Edits, RowChange, Sheet } from './sheet';
import { cellText, type Table } from './table';
import { writeText } from './text/write-text';

export interface WriteOptions {
  /** Converts a text file to UTF-8. Without it, an edit that the encoding cannot hold is an `UnencodableError`. */
  utf8?: boolean;
}

/** With no edits, the result equals the original byte for byte. Of two edits to one cell, the later counts. */
export async function writeSheet(
  sheet: Sheet,
  edits: Edits,
  options?: WriteOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return joinBytes(await writePieces(sheet, edits, options));
}

/** The same file in pieces, most of which are views of the original's bytes. */
export async function writePieces(
  sheet: Sheet,
  edits: Edits,
  options: WriteOptions = {},
): Promise<Uint8Array[]> {
  const changes = changesByRow(sheet.table, edits);
  if (sheet.reading.format !== 'xlsx') return writeText(sheet, changes, options.utf8 ?? false);
  const { writeXlsx } = await import('./xlsx/write-xlsx');
  return [await writeXlsx(sheet, changes)];
}

function changesByRow(table: Table, edits: Edits): RowChange[] {
  const latest = new Map(edits.cells.map((edit) => [edit.row * table.columns.length + edit.column, edit]));
  const editsOfRow = new Map<number, CellEdit[]>();
  for (const edit of [...latest.values()].sort((a, b) => a.column - b.column)) {
    if (edit.text === cellText(table, edit.row, edit.column)) continue;
    editsOfRow.set(edit.row, [...(editsOfRow.get(edit.row) ?? []), edit]);
  }
  const changes = new Map<number, RowChange['cells']>(editsOfRow);
  for (const row of edits.droppedRows) changes.set(row, 'dropped');
  return Array.from(changes, ([row, cells]) => ({ row, cells })).sort((a, b) => a.row - b.row);
}
