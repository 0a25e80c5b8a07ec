// Every non-blank row of a file, titles and footers included, and how the table is cut out of them.
import { listBrokenRows } from './broken-rows';
import { withoutOverrides } from './direction';
import { InputError } from '../input-error';
import { guessFooterRows } from './layout/footer';
import { guessHeader, startsWithSubheader } from './layout/header';
import { SAMPLE_ROWS, type SampleRow } from './layout/sample';
import { areQuestionsAndOptions, joinedNames } from './layout/two-row-header';
import { LIMITS, overLimit } from './limits';
import { isBlank } from './meaning/missing';
import { columnLetters, type ReadOptions, type Reading, type Sheet } from './sheet';
import { formulaAt, sliceStored, type StoredCells } from './stored';
import { columnFromCodes, type Column } from './table';
import { withExtraFields } from './text/extra-fields';

export interface GridColumn {
  /** The empty text comes first. A text may stand here twice only if `mayRepeat` says so. */
  values: string[];
  codes: Uint32Array;
  stored?: StoredCells;
}

export interface Grid {
  columns: GridColumn[];
  /** For each row, how many rows lie above it in the file, blank ones included. */
  lines: Uint32Array;
  /** For each row, how many fields it has. A worksheet's rows have no width of their own. */
  widths?: Uint32Array;
  /** By row, what is wrong with its quotes. */
  quoteFaults?: Map<number, string>;
}

/** How far a reader goes, and what it awaits every few milliseconds so that its thread can do other work. */
export interface ReadControl {
  mostRows: number;
  pause?: () => Promise<void>;
}

interface GridCut {
  parts: Pick<Sheet, 'table' | 'header' | 'subheader' | 'footer' | 'rowNumbers' | 'brokenRows'>;
  layout: Pick<Reading, 'linesBeforeHeader' | 'hasHeader' | 'linesAfterHeader' | 'footerLines'>;
  /** The grid's row that is the table's first. */
  firstRow: number;
}

/** Titles and footers may take the grid this far past the row limit. */
const SPARE_ROWS = 100;

/** For readers to call as the grid grows, so that they stop before memory runs out. */
export function checkGridSize(rows: number, columns: number): void {
  if (rows > LIMITS.rows + SPARE_ROWS) throw overLimit('rows');
  if (columns > LIMITS.columns) throw overLimit('columns');
  if (rows * columns > LIMITS.cells) throw overLimit('cells');
}

export function cutTable(grid: Grid, options: ReadOptions): GridCut {
  const { lines } = grid;
  if (grid.columns.length === 0) throw new InputError('The file is empty: none of its cells holds any text.');
  const from = lines.findIndex((line) => line >= (options.linesBeforeHeader ?? 0));
  if (from < 0) {
    throw new InputError(
      `The table cannot start on row ${options.linesBeforeHeader! + 1}: the file ends above it.`,
    );
  }
  const guess = guessHeader(
    sampleRows(grid, from, from + SAMPLE_ROWS),
    options.linesBeforeHeader === undefined,
  );
  const top = from + guess.titleRows;
  const hasHeader = options.hasHeader ?? guess.hasHeader;
  const belowHeader = hasHeader ? top + 1 : top;
  const topCells = cellsOfRow(grid, top);
  const below = hasHeader ? sampleRows(grid, belowHeader, belowHeader + SAMPLE_ROWS) : [];
  const hasOptions = areQuestionsAndOptions(topCells, below[0]?.cells ?? [], below.slice(1));
  const hasSubheader = hasOptions || startsWithSubheader(below);
  const linesAfterHeader = Math.min(
    lines.length - belowHeader,
    options.linesAfterHeader ?? Number(hasSubheader),
  );
  const firstRow = belowHeader + linesAfterHeader;
  const footerLines = Math.min(
    lines.length - firstRow,
    options.footerLines ?? guessFooterRows(lastRows(grid, Math.max(firstRow, lines.length - SAMPLE_ROWS))),
  );
  const endRow = lines.length - footerLines;
  if (endRow - firstRow > LIMITS.rows) throw overLimit('rows');

  const header = hasHeader ? topCells : [];
  const names = hasOptions && linesAfterHeader > 0 ? joinedNames(header, below[0].cells) : header;
  // Past the header's end, a column that few rows reach is the overflow of broken rows.
  const isReal = (column: GridColumn, at: number): boolean =>
    !isBlank(header[at] ?? '') ||
    filledRows(column, firstRow, endRow) > (at < topCells.length ? 0 : (endRow - firstRow) / 2);
  const columns = grid.columns
    .slice(0, Math.max(0, grid.columns.findLastIndex(isReal)) + 1)
    .map((column, at) => {
      const name = isBlank(names[at] ?? '') ? `Column ${columnLetters(at)}` : withoutOverrides(names[at]);
      return cutColumn(name, column, firstRow, endRow);
    });
  const table = { rowCount: endRow - firstRow, columns };
  const brokenRows = listBrokenRows(grid, firstRow, table, header);
  columns[columns.length - 1] = withExtraFields(grid, firstRow, table);
  const parts = {
    table,
    header,
    subheader: sampleRows(grid, belowHeader, firstRow).map((row) => row.cells),
    footer: sampleRows(grid, endRow).map((row) => row.cells),
    rowNumbers: lines.slice(firstRow, endRow).map((line) => line + 1),
    brokenRows,
  };
  return {
    parts,
    layout: { linesBeforeHeader: lines[top], hasHeader, linesAfterHeader, footerLines },
    firstRow,
  };
}

function cellsOfRow({ columns, widths }: Grid, row: number): string[] {
  return Array.from({ length: widths?.[row] ?? columns.length }, (_, at) =>
    at < columns.length ? columns[at].values[columns[at].codes[row]] : '',
  );
}

function sampleRows(grid: Grid, from: number, to: number = Infinity): SampleRow[] {
  return Array.from(grid.lines.subarray(from, to), (line, at) => ({
    line,
    cells: cellsOfRow(grid, from + at),
  }));
}

/** A formula with no stored result stands for a number, or a row of totals would be taken for data. */
function lastRows(grid: Grid, from: number): SampleRow[] {
  return sampleRows(grid, from).map(({ line, cells }, at) => ({
    line,
    cells: cells.map((text, column) =>
      text === '' && formulaAt(grid.columns[column] ?? {}, from + at) ? '0' : text,
    ),
  }));
}

/** Different bytes give the same text only through the two ways to write a quote, or by being undecodable. */
function mayRepeat(text: string): boolean {
  return text.includes('"') || text.includes('\uFFFD');
}

/** Codes the rows from `from` up to `to` afresh, so that the values are theirs alone, each once. */
function cutColumn(name: string, source: GridColumn, from: number, to: number): Column {
  const newCodes = new Int32Array(source.values.length).fill(-1);
  const repeatable = new Map<string, number>();
  const values: string[] = [];
  const codes = new Uint32Array(to - from);
  for (let row = from; row < to; row++) {
    const oldCode = source.codes[row];
    if (newCodes[oldCode] < 0) {
      const text = source.values[oldCode];
      if (text.length > LIMITS.cellLength) throw overLimit('cellLength');
      let code = values.length;
      if (mayRepeat(text)) repeatable.set(text, (code = repeatable.get(text) ?? code));
      values[code] = text;
      newCodes[oldCode] = code;
    }
    codes[row - from] = newCodes[oldCode];
  }
  const column = columnFromCodes(name, values, codes);
  return source.stored ? { ...column, stored: sliceStored(source.stored, from, to) } : column;
}

function filledRows({ values, codes }: GridColumn, from: number, to: number): number {
  const isFilled = values.map((text) => !isBlank(text));
  let filled = 0;
  for (let row = from; row < to; row++) if (isFilled[codes[row]]) filled++;
  return filled;
}
