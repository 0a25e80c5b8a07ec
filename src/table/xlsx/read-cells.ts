// Streams a worksheet's cells into a grid: each as the text that Excel shows, with what it stores.
import { checkGridSize, type Grid, type ReadControl } from '../grid';
import { GrowingList } from '../growing-list';
import { isBlank } from '../meaning/missing';
import { columnOfAddress } from './cell-text';
import { ColumnBuilder, detached, type ReadCell } from './column-builder';
import { FormulaReader, type FormulaTag } from './formula-reader';
import { createPrecedentFinder } from './names';
import { numberShower, storedNumber } from './number-formats';
import { areaOf } from './references';
import { createTextGatherer, type Workbook, type Worksheet } from './workbook';
import { streamXml, type Attributes } from './xml';
import { damaged } from './zip';

/** Formatting is slow, so its results are remembered, up to this many for each style. */
const REMEMBERED_NUMBERS = 100_000;
/** A range that is wider than this is not listed as a formula's inputs. */
const MOST_INPUTS = 100;

export async function readCells(
  workbook: Workbook,
  worksheet: Worksheet,
  { mostRows, pause }: ReadControl,
): Promise<{ grid: Grid; hasFormulas: boolean }> {
  const textOf = cellShower(workbook);
  const gatherer = createTextGatherer();
  const formulas = new FormulaReader(inputFinder(workbook, worksheet));
  const columns: ColumnBuilder[] = [];
  const lines = new GrowingList();
  const cellsOfRow: ReadCell[] = [];
  let rowCount = 0;
  let hasFormulas = false;
  // Rows and cells need not give their address: each then follows the one before.
  let line = -1;
  let column = -1;
  let cell: Attributes = {};
  let formulaTag: FormulaTag | undefined;
  let isInFormula = false;

  const open = (tag: string, attributes: () => Attributes): void => {
    if (tag === 'c') {
      cell = attributes();
      formulaTag = undefined;
      column = cell.r ? columnOfAddress(cell.r) : column + 1;
      if (column < 0) throw damaged(`a cell has the address “${cell.r}”`);
    } else if (tag === 'row') {
      line = Number(attributes().r ?? line + 2) - 1;
      if (!Number.isInteger(line) || line < 0) throw damaged('a row has no valid number');
      column = -1;
    } else if (tag === 'f') {
      const { t, si, ref } = attributes();
      formulaTag = { t, si, ref, text: '' };
      hasFormulas = isInFormula = true;
    } else gatherer.open(tag, attributes);
  };
  const endCell = (): void => {
    const stored = gatherer.take();
    const row = line + 1;
    const formula =
      formulaTag || formulas.reaches(row) ? formulas.read({ row, column }, formulaTag) : undefined;
    const text = textOf(cell, stored);
    if (text === '' && !formula) return;
    checkGridSize(rowCount, Math.max(column + 1, cellsOfRow.length + 1, columns.length));
    const { t = 'n' } = cell;
    const style = Number(cell.s ?? 0);
    const number = stored && (t === 'n' || t === 'd') ? storedNumber(workbook.formats, style, stored) : NaN;
    cellsOfRow.push({ column, text, number, isBoolean: t === 'b', style, formula });
  };
  const endRow = (): void => {
    const cells = cellsOfRow.splice(0);
    if (rowCount >= mostRows || cells.every(({ text }) => isBlank(text))) return;
    for (const each of cells) {
      while (columns.length <= each.column) columns.push(new ColumnBuilder());
      columns[each.column].add(rowCount, each);
    }
    lines.set(rowCount++, line);
  };
  const close = (tag: string): void => {
    isInFormula = false;
    if (tag === 'c') endCell();
    else if (tag === 'row') endRow();
    else gatherer.close(tag);
  };
  const text = (piece: string): void => {
    if (isInFormula && formulaTag) formulaTag.text += piece;
    else gatherer.text(piece);
  };
  const steps = streamXml(worksheet.part, { open, close, text });
  while (rowCount < mostRows && !steps.next().done) await pause?.();

  const finished = columns.map((builder) => builder.finish(rowCount, workbook.formats));
  return { grid: { columns: finished, lines: lines.first(rowCount) }, hasFormulas };
}

function inputFinder(workbook: Workbook, { name }: Worksheet): (formula: string, row: number) => number[] {
  const precedentsOf = createPrecedentFinder(workbook);
  const own = name.toLowerCase();
  return (formula, row) => {
    const inputs = precedentsOf(formula, row).references.flatMap(({ sheet = own, corners }) => {
      const { top, bottom, left, right } = areaOf(corners);
      const isOwnRow = sheet === own && top === row && bottom === row && !corners[0].fixesRow;
      const length = isOwnRow && right - left < MOST_INPUTS ? right - left + 1 : 0;
      return Array.from({ length }, (_, at) => left + at);
    });
    return [...new Set(inputs)];
  };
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
