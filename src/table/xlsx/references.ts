// Finds and rewrites the references in a formula's text.
import { columnLetters } from '../sheet';
import { columnOfAddress } from './cell-text';

/** Rows count from 1, as in an address, and columns from 0. */
export interface Place {
  row: number;
  column: number;
}

/** A rectangle of cells, with both its ends. */
export interface Area {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** One end of a reference. `B:C` has no rows, and `2:3` no columns. A `$` fixes either. */
export interface Corner extends Partial<Place> {
  fixesRow: boolean;
  fixesColumn: boolean;
}

export interface Reference {
  /** In lower case, since names ignore it. Absent for the formula's own sheet. */
  sheet?: string;
  /** One for a cell, and two for a range. */
  corners: Corner[];
}

export const LAST_ROW = 1_048_576;
const LAST_COLUMN = 16_383;

const STRING = `"[^"]*"`;
const QUOTED = `'[^']*(?:''[^']*)*'`;
const SHEET = `${QUOTED}|(?:\\[\\d+\\])?[\\p{L}\\d_.]+`;
const CELL = `\\$?[A-Z]{1,3}\\$?\\d+`;
const CELLS = `${CELL}(?::${CELL})?|\\$?[A-Z]{1,3}:\\$?[A-Z]{1,3}|\\$?\\d+:\\$?\\d+`;
/** A reference; or else a string, a quoted name or a table's column, which may hold what looks like one. */
const REFERENCE = new RegExp(
  `(?<![\\p{L}\\d_.$])(?:(${SHEET})!)?(${CELLS})(?![\\p{L}\\d_.(![])|${STRING}|${QUOTED}|\\[[^\\][]*\\]`,
  'gu',
);
const CORNER = /^(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?$/;

/** `rewrite` gives the new cells of each reference. Its sheet stays as it was written. */
export function rewriteReferences(formula: string, rewrite: (reference: Reference) => string): string {
  return formula.replace(REFERENCE, (whole, sheet?: string, cells?: string) => {
    if (!cells) return whole;
    const corners = cornersOf(cells);
    // `YTD2020` lies past the last column, so it is a name.
    if (corners.some(({ row = 0, column = 0 }) => row > LAST_ROW || column > LAST_COLUMN)) return whole;
    const name = sheet?.replace(/^'|'$/g, '').replaceAll("''", "'").toLowerCase();
    return whole.slice(0, -cells.length) + rewrite({ sheet: name, corners });
  });
}

export function referencesIn(formula: string): Reference[] {
  const references: Reference[] = [];
  rewriteReferences(formula, (reference) => {
    references.push(reference);
    return '';
  });
  return references;
}

export function cornersOf(cells: string): Corner[] {
  return cells.split(':').map((text) => {
    const [, columnMark, letters, rowMark, digits] = CORNER.exec(text) ?? [];
    return {
      column: letters ? columnOfAddress(letters) : undefined,
      row: digits ? Number(digits) : undefined,
      fixesColumn: columnMark === '$',
      fixesRow: rowMark === '$',
    };
  });
}

export function cornersText(
  corners: Corner[],
  rowText: (row: number, corner: Corner) => string | number = (row) => row,
): string {
  const cornerText = (corner: Corner): string => {
    const { column, row, fixesColumn, fixesRow } = corner;
    const letters = column === undefined ? '' : `${fixesColumn ? '$' : ''}${columnLetters(column)}`;
    return row === undefined ? letters : `${letters}${fixesRow ? '$' : ''}${rowText(row, corner)}`;
  };
  return corners.map(cornerText).join(':');
}

/** `rowsDown` moves the rows that are not fixed. */
export function areaOf([first, last = first]: Corner[], rowsDown: number = 0): Area {
  const top = first.row === undefined ? 1 : first.row + (first.fixesRow ? 0 : rowsDown);
  const bottom = last.row === undefined ? LAST_ROW : last.row + (last.fixesRow ? 0 : rowsDown);
  const [left, right] = [first.column ?? 0, last.column ?? LAST_COLUMN];
  return {
    top: Math.min(top, bottom),
    bottom: Math.max(top, bottom),
    left: Math.min(left, right),
    right: Math.max(left, right),
  };
}

export function holds({ top, bottom, left, right }: Area, { row, column }: Place): boolean {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** The formula as it would be after filling it this many columns to the right. */
export function filledAcross(formula: string, columns: number): string {
  const filled = (corner: Corner): Corner =>
    corner.column === undefined || corner.fixesColumn
      ? corner
      : { ...corner, column: (corner.column + columns) & LAST_COLUMN };
  return rewriteReferences(formula, ({ corners }) => cornersText(corners.map(filled)));
}
