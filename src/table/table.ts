// A table as dictionary-coded columns. Every value is the text that the file held; nothing here ever changes.
import type { StoredCells } from './stored';

export interface Column {
  name: string;
  /** The distinct texts, in order of first appearance. */
  values: string[];
  /** For each row, the index of its text in `values`. */
  codes: Uint32Array;
  /** For each distinct text, how many rows hold it. */
  counts: Uint32Array;
  /** For a column that was read from a workbook. */
  stored?: StoredCells;
}

/** Rows and columns count from 0, and the header is not a row. */
export interface Table {
  rowCount: number;
  columns: Column[];
}

/** Compares cells by row, and then by column. */
export function inReadingOrder<Cell extends Record<'row' | 'column', number>>(a: Cell, b: Cell): number {
  return a.row - b.row || a.column - b.column;
}

export function cellText(table: Table, row: number, column: number): string {
  const { values, codes } = table.columns[column];
  return values[codes[row]];
}

export function rowTexts(table: Table, row: number): string[] {
  return table.columns.map(({ values, codes }) => values[codes[row]]);
}

export function columnFromCodes(name: string, values: string[], codes: Uint32Array): Column {
  const counts = new Uint32Array(values.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return { name, values, codes, counts };
}

function encode<Item>(
  rowCount: number,
  itemAt: (row: number) => Item,
): { distinct: Item[]; codes: Uint32Array } {
  const known = new Map<Item, number>();
  const codes = new Uint32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const item = itemAt(row);
    let code = known.get(item);
    if (code === undefined) known.set(item, (code = known.size));
    codes[row] = code;
  }
  return { distinct: [...known.keys()], codes };
}

export function columnFromTexts(name: string, rowCount: number, textAt: (row: number) => string): Column {
  const { distinct, codes } = encode(rowCount, textAt);
  return columnFromCodes(name, distinct, codes);
}

/** Short rows read as blank in their missing fields. */
export function tableFromRows(header: string[], rows: string[][]): Table {
  const columns = header.map((name, at) => columnFromTexts(name, rows.length, (row) => rows[row][at] ?? ''));
  return { rowCount: rows.length, columns };
}

export function takeRows(table: Table, rows: ArrayLike<number>): Table {
  const columns = table.columns.map(({ name, values, codes }) => {
    const { distinct, codes: recoded } = encode(rows.length, (at) => codes[rows[at]]);
    return columnFromCodes(
      name,
      distinct.map((code) => values[code]),
      recoded,
    );
  });
  return { rowCount: rows.length, columns };
}
