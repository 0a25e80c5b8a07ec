// A table as dictionary-coded columns. Every value is the text that the file held; nothing here ever changes.

export interface Column {
  name: string;
  /** The distinct texts, in order of first appearance. */
  values: string[];
  /** For each row, the index of its text in `values`. */
  codes: Uint32Array;
  /** For each distinct text, how many rows hold it. */
  counts: Uint32Array;
}

/** Rows and columns count from 0, and the header is not a row. */
export interface Table {
  rowCount: number;
  columns: Column[];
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

export function columnFromTexts(name: string, rowCount: number, textAt: (row: number) => string): Column {
  const known = new Map<string, number>();
  const codes = new Uint32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const text = textAt(row);
    let code = known.get(text);
    if (code === undefined) known.set(text, (code = known.size));
    codes[row] = code;
  }
  return columnFromCodes(name, [...known.keys()], codes);
}

/** Short rows read as blank in their missing fields. */
export function tableFromRows(header: string[], rows: string[][]): Table {
  const columns = header.map((name, at) => columnFromTexts(name, rows.length, (row) => rows[row][at] ?? ''));
  return { rowCount: rows.length, columns };
}

export function takeRows(table: Table, rows: ArrayLike<number>): Table {
  const columns = table.columns.map(({ name, values, codes }) =>
    columnFromTexts(name, rows.length, (at) => values[codes[rows[at]]]),
  );
  return { rowCount: rows.length, columns };
}
