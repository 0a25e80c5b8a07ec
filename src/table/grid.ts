// Every non-blank row of a file, titles and footers included, and how the table is cut out of them.
import { withoutOverrides } from './direction';
import { counted } from '../counting';
import { InputError } from '../input-error';
import { guessFooterRows } from './layout/footer';
import { guessHeader, startsWithSubheader } from './layout/header';
import { SAMPLE_ROWS, type SampleRow } from './layout/sample';
import { LIMITS, overLimit } from './limits';
import { isBlank } from './meaning/missing';
import { columnLetters, type BrokenRow, type ReadOptions, type Reading, type Sheet } from './sheet';
import { columnFromCodes, type Column } from './table';

interface GridColumn {
  /** The empty text comes first. A text may stand here twice only if `mayRepeat` says so. */
  values: string[];
  codes: Uint32Array;
}

export interface Grid {
  columns: GridColumn[];
  /** For each row, how many rows lie above it in the file, blank ones included. */
  lines: Uint32Array;
  /** For each row, how many fields it has. A worksheet's rows have no width of their own. */
  widths?: Uint32Array;
  /** The rows in which a quote opens a field and does not close it. */
  strayQuotes?: Set<number>;
}

/** How far a reader goes, and what it awaits every few milliseconds so that its thread can do other work. */
export interface Pace {
  mostRows: number;
  breathe?: () => Promise<void>;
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
  const hasSubheader =
    hasHeader && startsWithSubheader(sampleRows(grid, belowHeader, belowHeader + SAMPLE_ROWS));
  const linesAfterHeader = Math.min(
    lines.length - belowHeader,
    options.linesAfterHeader ?? Number(hasSubheader),
  );
  const firstRow = belowHeader + linesAfterHeader;
  const footerLines = Math.min(
    lines.length - firstRow,
    options.footerLines ?? guessFooterRows(sampleRows(grid, Math.max(firstRow, lines.length - SAMPLE_ROWS))),
  );
  const endRow = lines.length - footerLines;
  if (endRow - firstRow > LIMITS.rows) throw overLimit('rows');

  const topCells = cellsOfRow(grid, top);
  const header = hasHeader ? topCells : [];
  const columns = grid.columns.map((column, at) => {
    const name = isBlank(header[at] ?? '') ? `Column ${columnLetters(at)}` : withoutOverrides(header[at]);
    return cutColumn(name, column, firstRow, endRow);
  });
  // Past the header's end, a column that few rows reach is the overflow of broken rows.
  const isReal = (column: Column, at: number): boolean =>
    !isBlank(header[at] ?? '') || filledRows(column) > (at < topCells.length ? 0 : (endRow - firstRow) / 2);
  const table = {
    rowCount: endRow - firstRow,
    columns: columns.slice(0, Math.max(0, columns.findLastIndex(isReal)) + 1),
  };
  const parts = {
    table,
    header,
    subheader: sampleRows(grid, belowHeader, firstRow).map((row) => row.cells),
    footer: sampleRows(grid, endRow).map((row) => row.cells),
    rowNumbers: lines.slice(firstRow, endRow).map((line) => line + 1),
    brokenRows: listBrokenRows(grid, firstRow, endRow, table.columns.length),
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
  return columnFromCodes(name, values, codes);
}

function filledRows({ values, counts }: Column): number {
  return values.reduce((sum, text, code) => (isBlank(text) ? sum : sum + counts[code]), 0);
}

function listBrokenRows(grid: Grid, from: number, to: number, width: number): BrokenRow[] {
  const { widths, strayQuotes } = grid;
  if (!widths) return [];
  const broken: BrokenRow[] = [];
  const overflow = grid.columns.slice(width);
  const misfits: string[] = [];
  const misfit = (fields: number): string =>
    (misfits[fields] ??= `${counted(fields, 'field')} where the table has ${counted(width, 'column')}`);
  for (let row = from; row < to; row++) {
    const extra = overflow.length ? overflow.map(({ values, codes }) => values[codes[row]]) : undefined;
    let reason: string | undefined;
    if (strayQuotes?.has(row)) reason = 'a quote that does not enclose its field, kept as text';
    else if (widths[row] < width) reason = misfit(widths[row]);
    else if (extra && !extra.every(isBlank)) {
      const shown = extra.filter((text) => !isBlank(text)).join('”, “');
      reason = `${misfit(widths[row])}; “${shown.slice(0, 80)}” is kept but not checked`;
    }
    if (reason) broken.push({ row: row - from, reason });
  }
  return broken;
}
