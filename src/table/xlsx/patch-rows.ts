// Lays edits over a worksheet's XML as it streams past. Rows and cells that have none keep their text.
import { count } from '../../counting';
import { InputError } from '../../input-error';
import { columnLetters, type CellEdit, type RowChange, type Sheet, type UsualCell } from '../sheet';
import { columnOfAddress, inlineString, LONGEST_XLSX_CELL } from './cell-text';
import { FormulaKeeper } from './formulas';
import { numberShownAs, numberTypedAs, type NumberFormats } from './number-formats';
import { attribute, withAttribute } from './tags';

export interface RowPatch {
  sheet: Sheet;
  changes: RowChange[];
  formats: NumberFormats;
  /** Whether later rows move up over a dropped one. If not, it is emptied and hidden. */
  closesGaps: boolean;
}

/** Each captures the namespace prefix, the attributes and any content. */
const ROW = /<((?:\w+:)?)row(\s[^>]*?)?(?:\/>|>(.*?)<\/\1row>)/gs;
const CELL = /<((?:\w+:)?)c(\s[^>]*?)?(?:\/>|>(.*?)<\/\1c>)/gs;
const UP_TO_LAST_ROW = /^.*<\/(\w+:)?row>/s;
const LAST_ROW_OF_DIMENSION = /(?<=<(?:\w+:)?dimension ref="[A-Z]+\d+:[A-Z]+)\d+/;

export function* patchRows(pieces: Iterable<string>, patch: RowPatch): Generator<string> {
  const { sheet, changes, closesGaps } = patch;
  const changeOfRow = new Map(changes.map(({ row, cells }) => [sheet.rowNumbers[row], cells]));
  const formulas = new FormulaKeeper();
  let row = 0;
  let removed = 0;

  const patchRow = (xml: string, prefix: string, attributes: string = '', content: string = ''): string => {
    row = Number(attribute(attributes, 'r') ?? row + 1);
    const change = changeOfRow.get(row);
    if (change === 'dropped' && closesGaps) {
      removed++;
      return '';
    }
    if (!change && removed === 0 && !formulas.needs(content)) return xml;
    const cells = cellsByColumn(content);
    const edits = new Map(change === 'dropped' ? [] : change?.map((edit) => [edit.column, edit]));
    const columns = [...new Set([...cells.keys(), ...edits.keys()])].sort((a, b) => a - b);
    const patched = columns.map((column) => {
      const { xml: cellXml = '', attributes: own = '' } = cells.get(column) ?? {};
      const addressed = withAttribute(own, 'r', `${columnLetters(column)}${row - removed}`);
      const edit = edits.get(column);
      if (!edit && change !== 'dropped') {
        return formulas.keep(`<${prefix}c${addressed}${cellXml.slice(`<${prefix}c${own}`.length)}`, {
          row,
          column,
        });
      }
      formulas.release(cellXml, { row, column });
      return edit ? writeCell(prefix, addressed, edit, patch) : '';
    });
    // `spans` is a hint at which columns the row has, and a new cell could make it wrong.
    let rowAttributes = withAttribute(withAttribute(attributes, 'spans', undefined), 'r', row - removed);
    if (change === 'dropped') rowAttributes = withAttribute(rowAttributes, 'hidden', 1);
    return `<${prefix}row${rowAttributes}>${patched.join('')}</${prefix}row>`;
  };

  const gaps = closesGaps ? changes.filter(({ cells }) => cells === 'dropped').length : 0;
  let pending = '';
  for (const piece of pieces) {
    pending += piece;
    let whole = UP_TO_LAST_ROW.exec(pending)?.[0] ?? '';
    pending = pending.slice(whole.length);
    if (row === 0)
      whole = whole.replace(LAST_ROW_OF_DIMENSION, (last) => String(Math.max(1, Number(last) - gaps)));
    yield whole.replace(ROW, patchRow);
  }
  yield pending.replace(ROW, patchRow);
}

function cellsByColumn(rowContent: string): Map<number, { xml: string; attributes: string }> {
  const cells = new Map<number, { xml: string; attributes: string }>();
  let column = -1;
  for (const [xml, , attributes = ''] of rowContent.matchAll(CELL)) {
    const address = attribute(attributes, 'r');
    column = address ? columnOfAddress(address) : column + 1;
    cells.set(column, { xml, attributes });
  }
  return cells;
}

/** A new value takes its column's usual type if it can, and is otherwise text. It is never a formula. */
function writeCell(
  prefix: string,
  oldAttributes: string,
  { column, text }: CellEdit,
  patch: RowPatch,
): string {
  const usual = patch.sheet.usualCells?.[column] ?? { type: 's', style: 0 };
  const address = attribute(oldAttributes, 'r');
  const ownStyle = Number(attribute(oldAttributes, 's') ?? 0);
  const cell = (style: number, type: string, content: string): string =>
    `<${prefix}c r="${address}"${style ? ` s="${style}"` : ''}${type && ` t="${type}"`}>${content}</${prefix}c>`;
  const value = (stored: number): string => `<${prefix}v>${stored}</${prefix}v>`;
  if (text.length > LONGEST_XLSX_CELL) {
    throw new InputError(
      `The new text of ${address} is longer than the ${count(LONGEST_XLSX_CELL)} characters that a cell holds.`,
    );
  }
  if (text === '') return cell(ownStyle, '', '');
  if (usual.type === 'b' && /^(TRUE|FALSE)$/.test(text))
    return cell(ownStyle, 'b', value(Number(text === 'TRUE')));
  const numeric = asNumber(text, ownStyle, usual, patch.formats);
  return numeric
    ? cell(numeric.style, '', value(numeric.value))
    : cell(ownStyle, 'inlineStr', inlineString(text, prefix));
}

/** The cell keeps its style unless only the column's can show the value, as where "n/a" stood among dates. */
function asNumber(
  text: string,
  ownStyle: number,
  usual: UsualCell,
  formats: NumberFormats,
): { value: number; style: number } | undefined {
  if (usual.type !== 'n') return undefined;
  for (const numberFor of [numberShownAs, numberTypedAs]) {
    for (const style of [ownStyle, usual.style]) {
      const value = numberFor(formats, style, text);
      if (value !== undefined) return { value, style };
    }
  }
  return undefined;
}
