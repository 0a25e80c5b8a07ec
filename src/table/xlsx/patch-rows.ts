// Lays changes over a worksheet's XML as it streams past. Rows and cells that have none keep their text.
import { columnLetters, type CellEdit, type RowChange } from '../sheet';
import { escapeXml } from './cell-text';
import { LAST_ROW } from './references';
import type { RowMoves } from './row-moves';
import type { FormulaCell } from './survey';
import { attribute, withAttribute } from './tags';
import {
  cellsByColumn,
  FORMULA,
  renumbered,
  ROW,
  rowNumber,
  stretchesOf,
  withFormulaCells,
  type CellXml,
} from './worksheet-xml';
import type { Part } from './zip';

export interface SheetPatch {
  /** By row number. */
  changes: Map<number, RowChange['cells']>;
  /** In reading order. */
  formulas: FormulaCell[];
  moves?: RowMoves;
  /** What stands after the rows, where that changes. */
  tail?: string;
  /** Gives an edited cell's XML. `prefix` is the worksheet's namespace prefix. */
  writeCell(edit: CellEdit, old: CellXml, prefix: string): CellXml;
}

const LAST_ROW_OF_DIMENSION = /(<(?:\w+:)?dimension ref="[A-Z]+\d+:[A-Z]+)(\d+)/;
const RESULT = /<((?:\w+:)?)(v|is)(\s[^>]*?)?(\/>|>.*?<\/\1\2>)/gs;
const NO_CELL: CellXml = { attributes: '', content: '' };

export function* patchRows(part: Part, patch: SheetPatch): Generator<string> {
  const { changes, formulas, moves } = patch;
  let row = 0;
  let nextFormula = 0;

  const patchRow = (xml: string, prefix: string, attributes: string = '', content: string = ''): string => {
    row = rowNumber(attributes, row);
    const firstFormula = nextFormula;
    while (formulas[nextFormula]?.row === row) nextFormula++;
    const change = changes.get(row);
    const isDropped = change === 'dropped';
    if (isDropped && !moves?.isHidden(row)) return '';
    const place = moves?.place(row) ?? row;
    const own = formulas.slice(firstFormula, nextFormula);
    const quick = change ? undefined : patchOnlyFormulas(xml, own, moves);
    if (quick !== undefined) return place === row ? quick : renumbered(quick, place);

    const cells = cellsByColumn(content);
    for (const formula of own)
      cells.set(formula.column, patchFormula(cells.get(formula.column)!, formula, moves));
    if (isDropped) {
      // An array cannot lose a cell.
      const inArrays = new Set(own.filter(({ formula }) => formula.array).map(({ column }) => column));
      for (const column of cells.keys()) if (!inArrays.has(column)) cells.delete(column);
    } else {
      for (const edit of change ?? [])
        cells.set(edit.column, patch.writeCell(edit, cells.get(edit.column) ?? NO_CELL, prefix));
    }
    let patched = '';
    for (const column of [...cells.keys()].sort((a, b) => a - b)) {
      const cell = cells.get(column)!;
      const addressed = ` r="${columnLetters(column)}${place}"${withAttribute(cell.attributes, 'r', undefined)}`;
      patched += `<${prefix}c${addressed}>${cell.content}</${prefix}c>`;
    }
    // `spans` is a hint at which columns the row has, and a new cell could make it wrong.
    let rowAttributes = withAttribute(withAttribute(attributes, 'spans', undefined), 'r', place);
    if (isDropped) rowAttributes = withAttribute(rowAttributes, 'hidden', 1);
    return `<${prefix}row${rowAttributes}>${patched}</${prefix}row>`;
  };

  const lastRow = (whole: string, start: string, last: string): string =>
    moves && Number(last) < LAST_ROW ? start + Math.max(1, moves.rowsLeft(1, Number(last))) : whole;
  for (const { kind, xml } of stretchesOf(part)) {
    if (kind === 'head') yield xml.replace(LAST_ROW_OF_DIMENSION, lastRow);
    else yield kind === 'rows' ? xml.replace(ROW, patchRow) : (patch.tail ?? xml);
  }
}

/** Nothing where the row must be taken apart. */
function patchOnlyFormulas(rowXml: string, formulas: FormulaCell[], moves?: RowMoves): string | undefined {
  if (!formulas.some(({ isStale, rewrite }) => isStale || rewrite)) return rowXml;
  if (formulas.some(({ formula }) => formula.array)) return undefined;
  const byColumn = new Map(formulas.map((formula) => [formula.column, formula]));
  return withFormulaCells(rowXml, (column, cell) =>
    byColumn.has(column) ? patchFormula(cell, byColumn.get(column)!, moves) : cell,
  );
}

function patchFormula(cell: CellXml, { isStale, rewrite }: FormulaCell, moves?: RowMoves): CellXml {
  let { attributes, content } = cell;
  // `cm` marks a formula that spills, and `vm` a result that is more than its value.
  if (rewrite === 'none')
    return { attributes: withAttribute(attributes, 'cm', undefined), content: content.replace(FORMULA, '') };
  if (rewrite) {
    content = content.replace(FORMULA, (_, prefix: string, own: string = '') => {
      const range = attribute(own, 'ref');
      const moved = range && moves ? withAttribute(own, 'ref', moves.moveRanges(range)) : own;
      return `<${prefix}f${attribute(own, 't') === 'shared' ? '' : moved}>${escapeXml(rewrite.text)}</${prefix}f>`;
    });
  }
  if (isStale) {
    content = content.replace(RESULT, '');
    attributes = withAttribute(withAttribute(attributes, 't', undefined), 'vm', undefined);
  }
  return { attributes, content };
}
