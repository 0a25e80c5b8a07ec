// Patches the original workbook. Every part that the edits do not touch is copied byte for byte.
import type { RowChange, Sheet } from '../sheet';
import { patchRows } from './patch-rows';
import { worksheetNamed } from './read-xlsx';
import { withAttribute } from './tags';
import { openWorkbook, type Workbook } from './workbook';
import { textPieces, writeArchive, type Part } from './zip';

/** Tags and parts that name cells by address, and would point at the wrong ones if rows moved. */
const NAMES_CELLS =
  /<(\w+:)?(f|definedName|mergeCell|conditionalFormatting|dataValidation|hyperlink|autoFilter|sortState|brk|protectedRange)[\s>]/;
const PART_NAMES_CELLS = /(chart|pivot|table|drawing|comment)[^/]*\.(xml|vml)$/i;
/** Longer than any match of `NAMES_CELLS`, so that none is missed between two pieces. */
const OVERLAP = 64;

/** Excel's list of the cells that hold formulas. It reports damage if one is gone, and rebuilds a missing list. */
const CALC_CHAIN = /calcChain\.xml$/i;
const CALC_CHAIN_ENTRY = /<(\w+:)?(Override|Relationship)\s[^>]*calcChain[^>]*>(\s*<\/\1\2>)?/g;
const CALC_SETTINGS = /<((?:\w+:)?calcPr)(\s[^>]*?)?(\/?>)/;
const BEFORE_CALC_SETTINGS = /^.*<\/((?:\w+:)?)(?:sheets|functionGroups|externalReferences|definedNames)>/s;

/** `changes` are in row order. */
export function writeXlsx(sheet: Sheet, changes: RowChange[]): Uint8Array<ArrayBuffer> {
  if (changes.length === 0) return new Uint8Array(sheet.bytes);
  const workbook = openWorkbook(sheet.bytes);
  const worksheet = worksheetNamed(workbook, sheet.reading.sheet!).part;
  const closesGaps = changes.some(({ cells }) => cells === 'dropped') && !namesCells(workbook);
  const parts = [...workbook.archive.values()];
  const hasCalcChain = parts.some(({ name }) => CALC_CHAIN.test(name));

  const patched = (part: Part): Iterable<string> | undefined => {
    const whole = (): string => [...textPieces(part)].join('');
    if (part === worksheet)
      return patchRows(textPieces(part), { sheet, changes, formats: workbook.formats, closesGaps });
    if (part === workbook.main) return [recalculatedOnOpening(whole())];
    const listsParts = /(content_types\]\.xml|workbook[^/]*\.rels)$/i.test(part.name);
    return hasCalcChain && listsParts ? [whole().replace(CALC_CHAIN_ENTRY, '')] : undefined;
  };
  return writeArchive(
    parts
      .filter(({ name }) => !CALC_CHAIN.test(name))
      .map((part) => {
        const text = patched(part);
        return text ? { name: part.name, text } : part;
      }),
  );
}

function namesCells({ archive, main, worksheets }: Workbook): boolean {
  if ([...archive.keys()].some((name) => PART_NAMES_CELLS.test(name))) return true;
  for (const part of [main, ...worksheets.map((worksheet) => worksheet.part)]) {
    let tail = '';
    for (const piece of textPieces(part)) {
      if (NAMES_CELLS.test(tail + piece)) return true;
      tail = piece.slice(-OVERLAP);
    }
  }
  return false;
}

/** The results stored with formulas were worked out from the old values. */
function recalculatedOnOpening(xml: string): string {
  if (!CALC_SETTINGS.test(xml)) return xml.replace(BEFORE_CALC_SETTINGS, '$&<$1calcPr fullCalcOnLoad="1"/>');
  return xml.replace(CALC_SETTINGS, (_, name: string, attributes: string = '', end: string) => {
    return `<${name}${withAttribute(attributes, 'fullCalcOnLoad', 1)}${end}`;
  });
}
