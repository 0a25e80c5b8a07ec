// A file as it was read. All of it is plain data, and the bytes never change: edits are laid over them on export.
import type { Table } from './table';

/** Each option overrules one guess. */
export interface ReadOptions {
  /** A key of `ENCODINGS`. */
  encoding?: string;
  /** One ASCII character, with a space after it where the file pads its fields. */
  delimiter?: string;
  /** Rows above the header or, where there is no header, above the first row of data. */
  linesBeforeHeader?: number;
  hasHeader?: boolean;
  /** Rows right under the header, such as units, that are not data. Blank rows do not count. */
  linesAfterHeader?: number;
  /** Rows at the end, such as notes and totals, that are not data. Blank rows do not count. */
  footerLines?: number;
  /** Takes a quoted text that runs over several lines as one cell, even where those lines look like rows. */
  trustQuotes?: boolean;
  /** The name of a workbook's sheet. */
  sheet?: string;
}

/** How a file was understood. Passed back as options, it reads the file the same way. */
export interface Reading extends ReadOptions {
  format: 'text' | 'xlsx';
  linesBeforeHeader: number;
  hasHeader: boolean;
  footerLines: number;
  /** For text: whether the file opens with a byte order mark. */
  bom?: boolean;
  /** For a workbook: the names of all its sheets. */
  sheets?: string[];
}

/** A row that is in the table like any other, but did not fit the header. */
export interface BrokenRow {
  row: number;
  reason: string;
}

/** The texts show that the guessed encoding is wrong. */
export interface EncodingDoubt {
  message: string;
  likely?: string;
}

export interface Sheet {
  bytes: Uint8Array;
  reading: Reading;
  /** A column with a blank header, or none, is named by its letter: "Column C". */
  table: Table;
  /** The header's exact texts; empty where there is none. */
  header: string[];
  /** The rows left out between the header and the data, and below the data. */
  subheader: string[][];
  footer: string[][];
  /** For each row of the table, the number that a spreadsheet shows beside it. */
  rowNumbers: Uint32Array;
  brokenRows: BrokenRow[];
  /** For text. */
  records?: Records;
  encodingDoubt?: EncodingDoubt;
  /** For a workbook. `hasFormulas` is about this sheet, inside the table or not. */
  workbook?: { hasFormulas: boolean; hiddenSheets: string[] };
}

/** What it takes to find a row's fields in a text file again. */
export interface Records {
  /** Where each row of the table starts, in the encoding's code units. */
  starts: Uint32Array;
  /** How many fields most records have, which settles how a stray quote is read. */
  usualWidth: number;
}

/** Rows and columns are the table's, counted from 0. */
export interface CellEdit {
  row: number;
  column: number;
  text: string;
}

export interface Edits {
  cells: CellEdit[];
  droppedRows: Iterable<number>;
}

export interface EditedSheet {
  sheet: Sheet;
  edits: Edits;
}

/** What the edits do to one row. Its cells are in column order, and each differs from the file. */
export interface RowChange {
  row: number;
  cells: CellEdit[] | 'dropped';
}

/** 0 is `A` and 26 is `AA`. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

/** The address that the user's spreadsheet gives a cell, such as `C12`. */
export function cellAddress(sheet: Pick<Sheet, 'rowNumbers'>, row: number, column: number): string {
  return `${columnLetters(column)}${sheet.rowNumbers[row]}`;
}
