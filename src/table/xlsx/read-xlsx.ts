// Reads one sheet of a workbook, each cell as the text that Excel shows.
import { InputError } from '../../input-error';
import { checkGridSize, cutTable, type Grid, type Pace } from '../grid';
import { GrowingList } from '../growing-list';
import { isBlank } from '../meaning/missing';
import type { ReadOptions, Sheet, UsualCell } from '../sheet';
import { columnOfAddress } from './cell-text';
import { numberShower } from './number-formats';
import { createTextGatherer, openWorkbook, type Workbook, type Worksheet } from './workbook';
import { streamXml, type Attributes } from './xml';
import { damaged } from './zip';

interface ColumnBuilder {
  known: Map<string, number>;
  codes: GrowingList;
  /** A running majority vote (Boyer and Moore) on the cells' type and style. */
  usual: UsualCell;
  lead: number;
}

/** Enough to tell a table from a cover sheet. */
const PROBE_ROWS = 20;
/** Formatting is slow, so its results are remembered, up to this many for each style. */
const REMEMBERED_NUMBERS = 100_000;

export async function readXlsx(bytes: Uint8Array, options: ReadOptions, pace: Pace): Promise<Sheet> {
  const workbook = openWorkbook(bytes);
  const worksheet =
    options.sheet === undefined ? await firstTable(workbook) : worksheetNamed(workbook, options.sheet);
  const { grid, usualCells } = await readGrid(workbook, worksheet, pace);
  if (grid.lines.length === 0) throw new InputError(`The sheet “${worksheet.name}” is empty.`);
  const { layout, parts } = cutTable(grid, options);
  const sheets = workbook.worksheets.map(({ name }) => name);
  return {
    ...parts,
    bytes,
    reading: { format: 'xlsx', sheet: worksheet.name, sheets, ...layout },
    usualCells,
  };
}

export function worksheetNamed({ worksheets }: Workbook, wanted: string): Worksheet {
  const found = worksheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found) return found;
  const names = worksheets.map(({ name }) => `“${name}”`).join(', ');
  throw new InputError(`The workbook has no sheet “${wanted}”. It has ${names}.`);
}

/** The first visible sheet with several rows and columns or, failing that, with anything in it. */
async function firstTable(workbook: Workbook): Promise<Worksheet> {
  const worksheets = workbook.worksheets.toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden));
  let firstFilled: Worksheet | undefined;
  for (const worksheet of worksheets) {
    if (worksheet.isHidden && firstFilled) break;
    const { lines, columns } = (await readGrid(workbook, worksheet, { mostRows: PROBE_ROWS })).grid;
    const isWide = columns.filter(({ values }) => values.length > 1).length > 1;
    if (lines.length >= (isWide ? 2 : PROBE_ROWS)) return worksheet;
    if (lines.length > 0) firstFilled ??= worksheet;
  }
  return firstFilled ?? worksheets[0];
}

async function readGrid(
  workbook: Workbook,
  { part }: Worksheet,
  { mostRows, breathe }: Pace,
): Promise<{ grid: Grid; usualCells: UsualCell[] }> {
  const textOf = cellShower(workbook);
  const gatherer = createTextGatherer();
  const columns: ColumnBuilder[] = [];
  const lines = new GrowingList();
  let rowCount = 0;
  // Rows and cells need not give their address: each then follows the one before.
  let line = -1;
  let column = -1;
  let cell: Attributes = {};
  const cellsOfRow: [column: number, text: string, cell: Attributes][] = [];

  const open = (tag: string, attributes: () => Attributes): void => {
    if (tag === 'c') {
      cell = attributes();
      column = cell.r ? columnOfAddress(cell.r) : column + 1;
      if (column < 0) throw damaged(`a cell has the address “${cell.r}”`);
    } else if (tag === 'row') {
      line = Number(attributes().r ?? line + 2) - 1;
      if (!Number.isInteger(line) || line < 0) throw damaged('a row has no valid number');
      column = -1;
    } else gatherer.open(tag, attributes);
  };
  const close = (tag: string): void => {
    if (tag === 'c') {
      const text = textOf(cell, gatherer.take());
      if (text === '') return;
      checkGridSize(rowCount, Math.max(column + 1, cellsOfRow.length + 1, columns.length));
      cellsOfRow.push([column, text, cell]);
    } else if (tag === 'row') {
      const cells = cellsOfRow.splice(0);
      if (rowCount >= mostRows || cells.every(([, text]) => isBlank(text))) return;
      for (const [at, text, attributes] of cells) {
        while (columns.length <= at) columns.push(createColumn());
        addCell(columns[at], rowCount, text, attributes);
      }
      lines.set(rowCount++, line);
    } else gatherer.close(tag);
  };
  const steps = streamXml(part, { open, close, text: gatherer.text });
  while (rowCount < mostRows && !steps.next().done) await breathe?.();

  const gridColumns = columns.map(({ known, codes }) => ({
    values: [...known.keys()],
    codes: codes.first(rowCount),
  }));
  return {
    grid: { columns: gridColumns, lines: lines.first(rowCount) },
    usualCells: columns.map(({ usual }) => usual),
  };
}

function createColumn(): ColumnBuilder {
  return { known: new Map([['', 0]]), codes: new GrowingList(), usual: { type: 's', style: 0 }, lead: 0 };
}

/** Joining and slicing copies the text, which would otherwise keep its whole piece of XML in memory. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

function addCell(column: ColumnBuilder, row: number, text: string, { t = 'n', s }: Attributes): void {
  let code = column.known.get(text);
  if (code === undefined) column.known.set(detached(text), (code = column.known.size));
  column.codes.set(row, code);
  const type = t === 'n' || t === 'd' ? 'n' : t === 'b' ? 'b' : 's';
  const style = Number(s ?? 0);
  const agrees = column.usual.type === type && column.usual.style === style;
  if (!agrees && column.lead <= 1) column.usual = { type, style };
  else column.lead += agrees ? 1 : -1;
}

function cellShower({ formats, sharedString }: Workbook): (cell: Attributes, stored: string) => string {
  const styles = new Map<string, { show(stored: string): string; shown: Map<string, string> }>();
  return ({ t = 'n', s = '0' }, stored) => {
    if (stored === '') return '';
    if (t === 's') return sharedString(Number(stored));
    if (t === 'b') return stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE';
    if (t !== 'n' && t !== 'd') return stored;
    let style = styles.get(s);
    if (!style) styles.set(s, (style = { show: numberShower(formats, Number(s)), shown: new Map() }));
    let text = style.shown.get(stored);
    if (text !== undefined) return text;
    text = style.show(stored);
    if (text !== stored && style.shown.size < REMEMBERED_NUMBERS) style.shown.set(detached(stored), text);
    return text;
  };
}
