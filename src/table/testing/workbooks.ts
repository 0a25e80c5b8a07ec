// Builds workbooks for tests from the XML of their rows, by another route than the product's writer.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

export interface WorkbookSpec {
  /** By name, what stands inside `sheetData`. */
  sheets: Record<string, string>;
  hidden?: string[];
  /** What stands inside each `si`. */
  strings?: string[];
  /** Style 0 is General, and style n has the nth of these: a built-in format's id, or a pattern. */
  formats?: (number | string)[];
  date1904?: boolean;
  calcChain?: string;
  /** Defined names. */
  names?: Record<string, string>;
  /** For the first sheet: what follows its rows, and what it links to, with the ids `id0`, `id1` and so on. */
  tail?: string;
  related?: [type: string, target: string, xml?: string][];
}

export function buildWorkbook(spec: WorkbookSpec): Uint8Array {
  const { sheets, hidden = [], strings = [], formats = [], date1904 = false, calcChain } = spec;
  const { names = {}, tail = '', related = [] } = spec;
  const defined = Object.entries(names).map(
    ([name, text]) => `<definedName name="${name}">${text}</definedName>`,
  );
  const custom = formats.map((format, at) =>
    typeof format === 'string' ? `<numFmt numFmtId="${170 + at}" formatCode="${format}"/>` : '',
  );
  const styles = formats.map(
    (format, at) =>
      `<xf numFmtId="${typeof format === 'string' ? 170 + at : format}" applyNumberFormat="1"/>`,
  );
  const parts: [type: string, path: string, xml: string][] = [
    ...Object.values(sheets).map((rows, at): [string, string, string] => [
      'worksheet',
      `worksheets/sheet${at + 1}.xml`,
      `<worksheet ${MAIN} xmlns:r="${TYPES}"><sheetData>${rows}</sheetData>${at === 0 ? tail : ''}</worksheet>`,
    ]),
    [
      'sharedStrings',
      'sharedStrings.xml',
      `<sst ${MAIN}>${strings.map((xml) => `<si>${xml}</si>`).join('')}</sst>`,
    ],
    [
      'styles',
      'styles.xml',
      `<styleSheet ${MAIN}><numFmts>${custom.join('')}</numFmts><fonts><font/></fonts><fills><fill/></fills>
       <borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles.join('')}</cellXfs></styleSheet>`,
    ],
  ];
  if (calcChain) parts.push(['calcChain', 'calcChain.xml', `<calcChain ${MAIN}>${calcChain}</calcChain>`]);
  const list = Object.keys(sheets).map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="id${at}"${hidden.includes(name) ? ' state="hidden"' : ''}/>`,
  );
  const links = (entries: (string | undefined)[][]): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries
      .map(
        ([type, path], at) =>
          `<Relationship Id="id${at}" Type="${TYPES}/${type}" Target="${path}"${type === 'hyperlink' ? ' TargetMode="External"' : ''}/>`,
      )
      .join('')}</Relationships>`;
  const overrides = [['sheet.main', 'workbook.xml'], ...parts].map(
    ([type, path]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  return zipParts({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${TYPES}"><workbookPr date1904="${Number(date1904)}"/><sheets>${list.join('')}</sheets>${defined.length ? `<definedNames>${defined.join('')}</definedNames>` : ''}</workbook>`,
    'xl/_rels/workbook.xml.rels': links(parts),
    ...(related.length > 0 && { 'xl/worksheets/_rels/sheet1.xml.rels': links(related) }),
    ...Object.fromEntries(related.flatMap(([, path, xml]) => (xml ? [[path.replace('..', 'xl'), xml]] : []))),
    ...Object.fromEntries(parts.map(([, path, xml]) => [`xl/${path}`, xml])),
  });
}

/** A cell that starts with `<` is XML, a number is a number, and anything else is an inline string. */
export function rowsXml(rows: (string | number)[][]): string {
  const cellXml = (cell: string | number): string => {
    if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
    return cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  };
  return rows.map((cells, at) => `<row r="${at + 1}">${cells.map(cellXml).join('')}</row>`).join('');
}

export function styled(style: number, number: number): string {
  return `<c s="${style}"><v>${number}</v></c>`;
}

export function formula(text: string, result: number): string {
  return `<c><f>${text}</f><v>${result}</v></c>`;
}

export function zipParts(parts: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

export function unzipParts(bytes: Uint8Array): Record<string, string> {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));
}
