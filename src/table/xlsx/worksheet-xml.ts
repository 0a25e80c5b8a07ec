// Cuts a worksheet's XML into rows and cells as it streams past, and keeps every character.
import { columnOfAddress } from './cell-text';
import { attribute } from './tags';
import { textPieces, type Part } from './zip';

/** `head` and `tail` are all that stands before and after the rows. `rows` holds whole rows. */
export interface Stretch {
  kind: 'head' | 'rows' | 'tail';
  xml: string;
}

export interface CellXml {
  attributes: string;
  content: string;
}

/** Each captures the namespace prefix, the attributes and any content. */
export const ROW = /<((?:\w+:)?)row(\s[^<>]*?)?(?:\/>|>(.*?)<\/\1row>)/gs;
export const FORMULA = /<((?:\w+:)?)f(\s[^<>]*?)?(?:\/>|>(.*?)<\/\1f>)/s;
const CELL = /<((?:\w+:)?)c(\s[^<>]*?)?(?:\/>|>(.*?)<\/\1c>)/gs;
const FORMULA_CELL = /<((?:\w+:)?)c(\s[^<>]*)?>\s*(<\1f[\s/>].*?)<\/\1c>/gs;
const ADDRESS = /(<(?:\w+:)?(?:c|row)(?:\s[^<>]*?)?\sr\s*=\s*["'][A-Za-z]*)\d+/g;
const ROWS_START = /<((?:\w+:)?)sheetData(?:\s[^<>]*)?(?<!\/)>/;

export function* stretchesOf(part: Part): Generator<Stretch> {
  let pending = '';
  let prefix: string | undefined;
  let isInTail = false;
  for (const piece of textPieces(part)) {
    pending += piece;
    const start = prefix === undefined && ROWS_START.exec(pending);
    if (start) {
      prefix = start[1];
      yield { kind: 'head', xml: pending.slice(0, start.index + start[0].length) };
      pending = pending.slice(start.index + start[0].length);
    }
    if (prefix === undefined || isInTail) continue;
    const rowEnd = `</${prefix}row>`;
    const [rowsEnd, lastRow] = [pending.indexOf(`</${prefix}sheetData`), pending.lastIndexOf(rowEnd)];
    isInTail = rowsEnd >= 0;
    const end = isInTail ? rowsEnd : lastRow < 0 ? 0 : lastRow + rowEnd.length;
    yield { kind: 'rows', xml: pending.slice(0, end) };
    pending = pending.slice(end);
  }
  yield { kind: 'tail', xml: pending };
}

/** A row need not give its number: it then follows the one before. */
export function rowNumber(attributes: string, before: number): number {
  return Number(attribute(attributes, 'r') ?? before + 1);
}

export function cellsByColumn(rowContent: string): Map<number, CellXml> {
  const cells = new Map<number, CellXml>();
  let column = -1;
  for (const [, , attributes = '', content = ''] of rowContent.matchAll(CELL)) {
    const address = attribute(attributes, 'r');
    column = address ? columnOfAddress(address) : column + 1;
    cells.set(column, { attributes, content });
  }
  return cells;
}

/** The cells that hold a formula, found quickly where they give their address, and perhaps others. */
export function formulaCells(rowContent: string): Map<number, CellXml> {
  const cells = new Map<number, CellXml>();
  for (const [, , attributes = '', content] of rowContent.matchAll(FORMULA_CELL)) {
    const address = attribute(attributes, 'r');
    if (!address) return cellsByColumn(rowContent);
    cells.set(columnOfAddress(address), { attributes, content });
  }
  return cells;
}

/** Changes the cells that hold a formula, without taking the row apart. Nothing where one gives no address. */
export function withFormulaCells(
  rowXml: string,
  change: (column: number, cell: CellXml) => CellXml,
): string | undefined {
  let isAddressed = true;
  const changed = rowXml.replace(
    FORMULA_CELL,
    (whole, prefix: string, attributes: string = '', content: string) => {
      const address = attribute(attributes, 'r');
      if (!address) isAddressed = false;
      const cell = address && change(columnOfAddress(address), { attributes, content });
      return cell ? `<${prefix}c${cell.attributes}>${cell.content}</${prefix}c>` : whole;
    },
  );
  return isAddressed ? changed : undefined;
}

/** A row's XML under another number. A row or a cell that gives no address follows the one before, as it did. */
export function renumbered(rowXml: string, row: number): string {
  return rowXml.replace(ADDRESS, (_, start: string) => start + row);
}
