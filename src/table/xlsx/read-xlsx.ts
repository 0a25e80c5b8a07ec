// Reads one sheet of a workbook.
import { InputError } from '../../input-error';
import { cutTable, type ReadControl } from '../grid';
import type { ReadOptions, Sheet } from '../sheet';
import { readCells } from './read-cells';
import { openWorkbook, worksheetNamed, type Workbook, type Worksheet } from './workbook';
import { bytePieces } from './zip';

/** Enough to tell a table from a cover sheet. */
const PROBE_ROWS = 20;

/** Files whose every part has been found whole. */
const verified = new WeakSet<Uint8Array>();

export async function readXlsx(
  bytes: Uint8Array,
  options: ReadOptions,
  control: ReadControl,
): Promise<Sheet> {
  const workbook = openWorkbook(bytes);
  const worksheet =
    options.sheet === undefined ? await firstTable(workbook) : worksheetNamed(workbook, options.sheet);
  const { grid, hasFormulas } = await readCells(workbook, worksheet, control);
  if (control.mostRows === Infinity && !verified.has(bytes)) {
    await verifyOtherParts(workbook, worksheet, control);
    verified.add(bytes);
  }
  if (grid.lines.length === 0) throw new InputError(`The sheet “${worksheet.name}” is empty.`);
  const { layout, parts } = cutTable(grid, options);
  const sheets = workbook.worksheets.map(({ name }) => name);
  const hiddenSheets = workbook.worksheets.filter(({ isHidden }) => isHidden).map(({ name }) => name);
  return {
    ...parts,
    bytes,
    reading: { format: 'xlsx', sheet: worksheet.name, sheets, ...layout },
    workbook: { hasFormulas, hiddenSheets },
  };
}

/** An export may have to read any of them, and damage must show before the user has done the work. */
async function verifyOtherParts(
  { archive }: Workbook,
  read: Worksheet,
  { pause }: ReadControl,
): Promise<void> {
  for (const part of archive.values()) {
    if (part === read.part || !/\.(xml|rels|vml)$/i.test(part.name)) continue;
    for (const pieces = bytePieces(part); !pieces.next().done;) await pause?.();
  }
}

/** The first visible sheet with several rows and columns or, failing that, with anything in it. */
async function firstTable(workbook: Workbook): Promise<Worksheet> {
  const worksheets = workbook.worksheets.toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden));
  let firstFilled: Worksheet | undefined;
  for (const worksheet of worksheets) {
    if (worksheet.isHidden && firstFilled) break;
    const { lines, columns } = (await readCells(workbook, worksheet, { mostRows: PROBE_ROWS })).grid;
    const isWide = columns.filter(({ values }) => values.length > 1).length > 1;
    if (lines.length >= (isWide ? 2 : PROBE_ROWS)) return worksheet;
    if (lines.length > 0) firstFilled ??= worksheet;
  }
  return firstFilled ?? worksheets[0];
}
