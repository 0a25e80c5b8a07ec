// Patches the original workbook. Every part that the edits do not touch is copied byte for byte.
import { patchRows } from './patch-rows';
import { planExport, type SheetChanges } from './plan-export';
import { withAttribute } from './tags';
import { openWorkbook } from './workbook';
import { wholeText, writeArchive, type Part } from './zip';

/** Excel's list of the cells that hold formulas. It reports damage if one is gone, and rebuilds a missing list. */
const CALC_CHAIN = /calcChain\.xml$/i;
const CALC_CHAIN_ENTRY = /<(\w+:)?(Override|Relationship)\s[^>]*calcChain[^>]*>(\s*<\/\1\2>)?/g;
const CALC_SETTINGS = /<((?:\w+:)?calcPr)(\s[^>]*?)?(\/?>)/;
const BEFORE_CALC_SETTINGS = /^.*<\/((?:\w+:)?)(?:sheets|functionGroups|externalReferences|definedNames)>/s;
const PIVOT_CACHE = /pivotCacheDefinition[^/]*\.xml$/i;
const PIVOT_SETTINGS = /<((?:\w+:)?pivotCacheDefinition)(\s[^>]*?)?(\/?>)/;

/** The sheets must all have been read from `bytes`. */
export function writeXlsx(bytes: Uint8Array, edited: SheetChanges[]): Uint8Array<ArrayBuffer> {
  if (edited.length === 0) return new Uint8Array(bytes);
  const workbook = openWorkbook(bytes);
  const { worksheets, texts } = planExport(workbook, edited);
  const parts = [...workbook.archive.values()];
  const hasCalcChain = parts.some(({ name }) => CALC_CHAIN.test(name));

  const patched = (part: Part): string | undefined => {
    const current = (): string => texts.get(part) ?? wholeText(part);
    if (part === workbook.main) return recalculatedOnOpening(current());
    if (PIVOT_CACHE.test(part.name)) return refreshedOnOpening(current());
    const listsParts = /(content_types\]\.xml|workbook[^/]*\.rels)$/i.test(part.name);
    return hasCalcChain && listsParts ? current().replace(CALC_CHAIN_ENTRY, '') : texts.get(part);
  };
  return writeArchive(
    parts
      .filter(({ name }) => !CALC_CHAIN.test(name))
      .map((part) => {
        const patch = worksheets.get(part);
        if (patch) return { name: part.name, text: patchRows(part, patch) };
        const text = patched(part);
        return text === undefined ? part : { name: part.name, text: [text] };
      }),
  );
}

function recalculatedOnOpening(xml: string): string {
  if (!CALC_SETTINGS.test(xml)) return xml.replace(BEFORE_CALC_SETTINGS, '$&<$1calcPr fullCalcOnLoad="1"/>');
  return withSetting(xml, CALC_SETTINGS, 'fullCalcOnLoad');
}

/** A pivot table keeps its own copy of its source. Only one whose source is in this workbook is refreshed. */
function refreshedOnOpening(xml: string): string | undefined {
  return /<(\w+:)?worksheetSource\s(?![^>]*:id=)/.test(xml)
    ? withSetting(xml, PIVOT_SETTINGS, 'refreshOnLoad')
    : undefined;
}

function withSetting(xml: string, tag: RegExp, setting: string): string {
  return xml.replace(tag, (_, name: string, attributes: string = '', end: string) => {
    return `<${name}${withAttribute(attributes, setting, 1)}${end}`;
  });
}
