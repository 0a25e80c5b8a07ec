// A sheet and its edits in, the cleaned file out, in the format that it came in.
import { joinBytes } from './join-bytes';
import type { CellEdit, EditedSheet, Edits, RowChange, Sheet } from './sheet';
import { isTextAmongNumbers } from './stored';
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
  return joinBytes(await writePieces([{ sheet, edits }], options));
}

/** The same in pieces, most of which are views of the original's bytes. It takes any of one workbook's sheets, or one text. */
export async function writePieces(sheets: EditedSheet[], options: WriteOptions = {}): Promise<Uint8Array[]> {
  const edited = sheets.map(({ sheet, edits }) => ({ sheet, changes: changesByRow(sheet.table, edits) }));
  const [{ sheet, changes }] = edited;
  if (sheet.reading.format !== 'xlsx') return writeText(sheet, changes, options.utf8 ?? false);
  const { writeXlsx } = await import('./xlsx/write-xlsx');
  return [
    writeXlsx(
      sheet.bytes,
      edited.filter((each) => each.changes.length > 0),
    ),
  ];
}

function changesByRow(table: Table, edits: Edits): RowChange[] {
  const latest = new Map(edits.cells.map((edit) => [edit.row * table.columns.length + edit.column, edit]));
  const editsOfRow = new Map<number, CellEdit[]>();
  for (const edit of [...latest.values()].sort((a, b) => a.column - b.column)) {
    const { row, column, text } = edit;
    // Typing a number again is how one that was stored as text is mended.
    const mayRetype = isTextAmongNumbers(table.columns[column], row) && /\d/.test(text);
    if (text === cellText(table, row, column) && !mayRetype) continue;
    if (!editsOfRow.get(row)?.push(edit)) editsOfRow.set(row, [edit]);
  }
  const changes = new Map<number, RowChange['cells']>(editsOfRow);
  for (const row of edits.droppedRows) changes.set(row, 'dropped');
  return Array.from(changes, ([row, cells]) => ({ row, cells })).sort((a, b) => a.row - b.row);
}
