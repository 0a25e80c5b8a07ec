// A new workbook that holds a table, with its flagged cells coloured.
import { InputError } from '../input-error';
import { LIMITS } from './limits';
import { columnLetters } from './sheet';
import { rowTexts, type Table } from './table';
import { inlineString, LONGEST_XLSX_CELL, plainNumber } from './xlsx/cell-text';
import { newWorkbook } from './xlsx/new-workbook';

interface FlaggedCell {
  row: number;
  column: number;
  score: number;
}

/** From the lowest score that takes each shade. Flagged text is also bold, so that colour is not the only sign. */
const SHADES: [from: number, colour: string][] = [
  [0.9, 'F8B4A6'],
  [0.7, 'FCD5A5'],
  [0, 'FEF0B8'],
];
const HEADER_STYLE = 1;
/** Of both styles and fills. Excel reserves the first two fills. */
const FIRST_SHADE = 2;
const STYLES = `
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
${SHADES.map(([, colour]) => `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`).join('')}
</fills>
<borders><border/></borders>
<cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf fontId="1" applyFont="1"/>
${SHADES.map((_, at) => `<xf fontId="1" fillId="${FIRST_SHADE + at}" applyFont="1" applyFill="1"/>`).join('')}
</cellXfs>`;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
const PIECE_LENGTH = 1 << 18;

/** Every cell is text or a plain number, never a formula. Text past a cell's 32,767 characters is cut. */
export async function colouredXlsx(table: Table, cells: FlaggedCell[]): Promise<Uint8Array<ArrayBuffer>> {
  if (table.rowCount >= LIMITS.rows)
    throw new InputError('The table and its header do not fit in one worksheet.');
  return newWorkbook('Flagged', STYLES, worksheetPieces(table, cells));
}

function* worksheetPieces(table: Table, cells: FlaggedCell[]): Generator<string> {
  const width = table.columns.length;
  const styleOfCell = new Map(
    cells.map(({ row, column, score }) => [
      row * width + column,
      FIRST_SHADE + SHADES.findIndex(([from]) => score >= from),
    ]),
  );
  const letters = table.columns.map((_, column) => columnLetters(column));
  const rowXml = (
    number: number,
    texts: string[],
    styleAt: (column: number) => number | undefined,
  ): string => {
    const content = texts.map((text, column) =>
      cellXml(`${letters[column]}${number}`, text, styleAt(column)),
    );
    return `<row r="${number}">${content.join('')}</row>`;
  };
  const names = table.columns.map(({ name }) => name);
  let piece = `${FROZEN_HEADER}<sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/><sheetData>`;
  piece += rowXml(1, names, () => HEADER_STYLE);
  for (let row = 0; row < table.rowCount; row++) {
    piece += rowXml(row + 2, rowTexts(table, row), (column) => styleOfCell.get(row * width + column));
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}</sheetData>`;
}

function cellXml(address: string, text: string, style: number | undefined): string {
  const opening = `<c r="${address}"${style ? ` s="${style}"` : ''}`;
  if (text === '') return style ? `${opening}/>` : '';
  if (plainNumber(text) !== undefined) return `${opening}><v>${text}</v></c>`;
  return `${opening} t="inlineStr">${inlineString(text.slice(0, LONGEST_XLSX_CELL))}</c>`;
}
