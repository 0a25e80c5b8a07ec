// Makes all that names cells, other than the cells' own formulas, follow the rows that move: rules, merges, tables,
// notes, pictures, charts and defined names.
import { escapeAttribute, escapeXml } from './cell-text';
import { areaOf, cornersOf } from './references';
import { moveFormula, type RowMoves, type WorkbookMoves } from './row-moves';
import { attribute, withAttribute } from './tags';
import { decodeEntities } from './xml';

/** What a worksheet may link to, and whether that part names its cells. With any other, no row is deleted. */
export const SHEET_PARTS: Record<string, boolean> = {
  table: true,
  drawing: true,
  comments: true,
  threadedComment: true,
  vmlDrawing: true,
  hyperlink: false,
  image: false,
  printerSettings: false,
  customProperty: false,
};
/** Addresses in a form that is not moved here. */
export const UNMOVABLE = /\bINDIRECT\(|<(\w+:)?(scenarios|dataConsolidate|cellWatches|FmlaLink|FmlaRange)\b/i;

const FORMULA_TEXT =
  /(<(?:\w+:)?(?:f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)(?:\s[^>]*)?(?<!\/)>)([^<]+)/g;
const TAG_WITH_CELLS = /<((?:\w+:)?(\w+))(\s[^<>]*?)(\/?>)/g;
const RANGES_TEXT = /(<\w+:sqref>)([^<]+)/g;
/** A picture's corner or a note's cell. These count from 0. */
const ANCHOR_ROW = /(<(?:\w+:)?row>)(\d+)/gi;
const ROW_BREAKS = /<(\w+:)?rowBreaks\b.*?<\/\1rowBreaks>/s;

/** `own` is the sheet that the part belongs to, if it belongs to one. */
export function moveAddresses(xml: string, moves: WorkbookMoves, own?: string): string {
  const moved = (text: string, escape: (text: string) => string): string => {
    const formula = decodeEntities(text);
    const after = moveFormula(formula, moves, own);
    return after === formula ? text : escape(after);
  };
  const ownMoves = moves.get(own ?? '');
  const withFormulas = xml
    .replace(FORMULA_TEXT, (_, tag: string, text: string) => tag + moved(text, escapeXml))
    .replace(TAG_WITH_CELLS, (_, tag: string, name: string, attributes: string, end: string) => {
      const location = name === 'hyperlink' ? attribute(attributes, 'location') : undefined;
      if (location) attributes = withAttribute(attributes, 'location', moved(location, escapeAttribute));
      // A pivot table's source names its sheet apart.
      const source =
        name === 'worksheetSource' && decodeEntities(attribute(attributes, 'sheet')).toLowerCase();
      const rows = source ? moves.get(source) : ownMoves;
      return `<${tag}${rows ? moveRangesOfTag(name, attributes, rows) : attributes}${end}`;
    });
  if (!ownMoves) return withFormulas;
  return withFormulas
    .replace(RANGES_TEXT, (_, tag: string, ranges: string) => tag + ownMoves.moveRanges(ranges))
    .replace(ANCHOR_ROW, (_, tag: string, row: string) => tag + (ownMoves.place(Number(row) + 1) - 1))
    .replace(ROW_BREAKS, (breaks) =>
      breaks.replace(/(?<=\sid=")\d+/g, (row) => String(ownMoves.place(Number(row) + 1) - 1)),
    );
}

function moveRangesOfTag(tag: string, attributes: string, moves: RowMoves): string {
  for (const name of ['ref', 'sqref']) {
    const ranges = attribute(attributes, name);
    if (!ranges || /[^A-Z\d$:\s]/.test(ranges)) continue;
    const { top, bottom } = areaOf(cornersOf(ranges));
    // A table needs a row between its header and its totals.
    const isTooShort =
      tag === 'table' &&
      moves.rowsLeft(top, bottom) < 2 + Number(attribute(attributes, 'totalsRowCount') ?? 0);
    if (tag === 'mergeCell' || isTooShort) moves.hide(top, bottom);
    attributes = withAttribute(attributes, name, moves.moveRanges(ranges));
  }
  return attributes;
}
