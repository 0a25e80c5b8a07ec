// Works out which cells a formula reads, also where it calls them by a defined name or by a table's column.
import { unescapeControls } from './cell-text';
import { areaOf, cornersOf, referencesIn, type Area, type Corner, type Reference } from './references';
import { relationshipsOf, type Workbook } from './workbook';
import { decodeEntities, parseXml } from './xml';

interface NamedTable {
  sheet: string;
  area: Area;
  columns: string[];
}

export interface Precedents {
  references: Reference[];
  /** Whether it may read other cells too, which only running it would show. */
  readsMore: boolean;
}

/** Functions that work out where to read, and ranges that run from one sheet to another. */
const READS_MORE = /\b(INDIRECT|OFFSET|TABLE)\(|:[\p{L}\d_.]+!|:'|:[^':"]*'!/iu;
/** A string or a quoted sheet; or else a name, with any brackets after it, which may nest once. */
const NAME =
  /"[^"]*"|'[^']*'|(?<![\p{L}\d_.\\])([\p{L}_\\][\p{L}\d_.\\]*)(\[(?:'.|[^\][']|\[(?:'.|[^\]['])*\])*\])?/gu;
const BRACKETED = /\[((?:'.|[^\]['])*)\]/g;

/** Gives a function of a formula's text, and of the row that it stands in. */
export function createPrecedentFinder(workbook: Workbook): (formula: string, row: number) => Precedents {
  let tables: Map<string, NamedTable> | undefined;
  return (formula, row) => {
    tables ??= readTables(workbook);
    const found: Precedents = { references: [], readsMore: false };
    // A name's definition joins the set while it is walked, and so is read once.
    const texts = new Set([formula]);
    for (const text of texts) {
      const references = referencesIn(text);
      const movesWithItsUser = text !== formula && references.some(({ corners }) => corners.some(isRelative));
      found.readsMore ||= movesWithItsUser || READS_MORE.test(text);
      found.references = found.references.concat(references);
      for (const [, name = '', brackets = ''] of text.matchAll(NAME)) {
        const table = tables.get(name.toLowerCase());
        if (table) found.references.push(partOfTable(table, brackets, row));
        for (const definition of workbook.names.get(name.toLowerCase()) ?? []) texts.add(definition);
      }
    }
    return found;
  };
}

function isRelative({ row, column, fixesRow, fixesColumn }: Corner): boolean {
  return (row !== undefined && !fixesRow) || (column !== undefined && !fixesColumn);
}

function partOfTable({ sheet, area, columns }: NamedTable, brackets: string, row: number): Reference {
  const items = Array.from(brackets.matchAll(BRACKETED), ([, item]) =>
    item.replace(/'(.)/g, '$1').toLowerCase(),
  );
  const named = items.map((item) => columns.indexOf(item)).filter((column) => column >= 0);
  const isOwnRow = items.includes('#this row');
  const corner = (edgeRow: number, edgeColumn: number, column?: number): Corner => ({
    row: isOwnRow ? row : edgeRow,
    column: column === undefined ? edgeColumn : area.left + column,
    fixesRow: !isOwnRow,
    fixesColumn: true,
  });
  return {
    sheet,
    corners: [corner(area.top, area.left, named[0]), corner(area.bottom, area.right, named.at(-1))],
  };
}

function readTables({ archive, worksheets }: Workbook): Map<string, NamedTable> {
  const tables = new Map<string, NamedTable>();
  for (const worksheet of worksheets) {
    for (const { type, part } of relationshipsOf(archive, worksheet.part.name)) {
      if (type !== 'table' || !part) continue;
      const columns: string[] = [];
      parseXml(part, {
        open(tag, attributes) {
          const { name, displayName = name, ref = '' } = attributes();
          const key = unescapeControls(decodeEntities(displayName)).toLowerCase();
          if (tag === 'tableColumn') columns.push(key);
          if (tag === 'table')
            tables.set(key, { sheet: worksheet.name.toLowerCase(), area: areaOf(cornersOf(ref)), columns });
        },
      });
    }
  }
  return tables;
}
