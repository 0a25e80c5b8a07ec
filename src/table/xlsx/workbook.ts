// What a workbook says about itself: its sheets, its names, its number formats and its shared strings.
import { getFormatFromId } from 'numfmt';
import { InputError } from '../../input-error';
import { LIMITS, overLimit } from '../limits';
import { unescapeControls } from './cell-text';
import type { NumberFormats } from './number-formats';
import { decodeEntities, localName, parseXml, streamXml, type XmlHandlers } from './xml';
import { damaged, openArchive, type Archive, type Part } from './zip';

export interface Worksheet {
  name: string;
  isHidden: boolean;
  part: Part;
}

export interface Workbook {
  archive: Archive;
  /** The part that lists the sheets. */
  main: Part;
  worksheets: Worksheet[];
  /** The definitions of each name, in lower case. Each sheet may have its own. */
  names: Map<string, string[]>;
  formats: NumberFormats;
  /** Parses only as far as it must, so that a preview does not wait for the rest. */
  sharedString(index: number): string;
}

interface Relationship {
  id?: string;
  /** The last word of its type, such as `worksheet`. */
  type?: string;
  part?: Part;
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const archive = openArchive(bytes);
  const main = relationshipsOf(archive, '').find(({ type }) => type === 'officeDocument')?.part;
  if (!main || !/workbook[^/]*\.xml$/i.test(main.name)) {
    throw new InputError(
      'The file is a zip archive, but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.',
    );
  }
  const related = relationshipsOf(archive, main.name);
  const partOfType = (wanted: string): Part | undefined => related.find(({ type }) => type === wanted)?.part;
  const worksheets: Worksheet[] = [];
  const names: Workbook['names'] = new Map();
  let openName: string | undefined;
  let countsFrom1904 = false;
  parseXml(main, {
    text(definition) {
      if (openName) names.set(openName, [...(names.get(openName) ?? []), definition]);
    },
    close: () => (openName = undefined),
    open(tag, attributes) {
      if (tag === 'definedName') openName = decodeEntities(attributes().name).toLowerCase();
      if (tag === 'workbookPr') countsFrom1904 ||= /^(1|true)$/.test(attributes().date1904 ?? '');
      if (tag !== 'sheet') return;
      const { name, state = 'visible', ...others } = attributes();
      const sheetId = Object.entries(others).find(([key]) => localName(key) === 'id')?.[1];
      const part = related.find(({ id, type }) => id === sheetId && type === 'worksheet')?.part;
      if (part)
        worksheets.push({
          name: unescapeControls(decodeEntities(name)),
          isHidden: state !== 'visible',
          part,
        });
    },
  });
  if (worksheets.length === 0) throw damaged('it has no worksheet');
  const formats = { patterns: readPatterns(partOfType('styles')), countsFrom1904 };
  return {
    archive,
    main,
    worksheets,
    names,
    formats,
    sharedString: openSharedStrings(partOfType('sharedStrings')),
  };
}

export function worksheetNamed({ worksheets }: Workbook, wanted: string): Worksheet {
  const found = worksheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found) return found;
  const names = worksheets.map(({ name }) => `“${name}”`).join(', ');
  throw new InputError(`The workbook has no sheet “${wanted}”. It has ${names}.`);
}

/** The part that lists what `owner` links to. */
export function relationshipList(archive: Archive, owner: string): Part | undefined {
  return archive.get(owner.toLowerCase().replace(/[^/]*$/, (name) => `_rels/${name}.rels`));
}

export function relationshipsOf(archive: Archive, owner: string): Relationship[] {
  const list = relationshipList(archive, owner);
  const relationships: Relationship[] = [];
  if (!list) return relationships;
  parseXml(list, {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id, Type, Target } = attributes();
      const target = decodeEntities(Target).replaceAll('\\', '/');
      const path = target.startsWith('/') ? target.slice(1) : owner.replace(/[^/]*$/, () => target);
      const part = archive.get(path.replace(/(?<=^|\/)([^/]+\/\.)?\.\//g, '').toLowerCase());
      relationships.push({ id: Id, type: Type?.split('/').at(-1), part });
    },
  });
  return relationships;
}

function readPatterns(styles: Part | undefined): string[] {
  const custom = new Map<number, string>();
  const formatIds: number[] = [];
  let section = '';
  if (!styles) return [];
  parseXml(styles, {
    open(tag, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(tag)) section = tag;
      const { numFmtId, formatCode } = attributes();
      if (section === 'numFmts' && tag === 'numFmt') custom.set(Number(numFmtId), decodeEntities(formatCode));
      if (section === 'cellXfs' && tag === 'xf') formatIds.push(Number(numFmtId ?? 0));
    },
  });
  return formatIds.map((id) => custom.get(id) || getFormatFromId(id) || 'General');
}

/** Gathers a value or a rich text's runs, leaving out phonetic guides. `take` returns what it has, and starts afresh. */
export function createTextGatherer(): Required<XmlHandlers> & { take(): string } {
  let gathered = '';
  let isInText = false;
  let isInGuide = false;
  let isInline = false;
  return {
    open(tag) {
      if (tag === 'rPh') isInGuide = true;
      // Some programs write an inline text twice, or with a number beside it.
      if (tag === 'is') [isInline, gathered] = [true, ''];
      isInText = tag === 'v' ? !isInline : tag === 't' && !isInGuide;
    },
    close(tag) {
      if (tag === 'rPh') isInGuide = false;
      isInText = false;
    },
    text(text) {
      if (isInText) gathered += text;
      if (gathered.length > LIMITS.cellLength) throw overLimit('cellLength');
    },
    take() {
      const text = unescapeControls(gathered);
      gathered = '';
      isInline = false;
      return text;
    },
  };
}

function openSharedStrings(part: Part | undefined): (index: number) => string {
  const strings: string[] = [];
  const gatherer = createTextGatherer();
  const close = (tag: string): void => {
    gatherer.close(tag);
    if (tag === 'si') strings.push(gatherer.take());
  };
  const steps = part && streamXml(part, { ...gatherer, close });
  return (index) => {
    while (strings[index] === undefined) {
      if (!steps || steps.next().done) throw damaged('a cell refers to text that is not there');
    }
    return strings[index];
  };
}
