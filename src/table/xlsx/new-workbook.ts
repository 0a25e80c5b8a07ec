// The parts of a new workbook.
import { escapeXml } from './cell-text';
import { writeArchive } from './zip';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIP_TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

/** `styles` and `worksheet` are what stands inside the root element of each. */
export function newWorkbook(
  name: string,
  styles: string,
  worksheet: Iterable<string>,
): Uint8Array<ArrayBuffer> {
  const override = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override('workbook.xml', 'sheet.main'),
    override('worksheets/sheet1.xml', 'worksheet'),
    override('styles.xml', 'styles'),
  ];
  const sheets = `<sheets><sheet name="${escapeXml(name)}" sheetId="1" r:id="rId1"/></sheets>`;
  return writeArchive([
    {
      name: '[Content_Types].xml',
      text: root('Types', `xmlns="${SCHEMAS}/package/2006/content-types"`, types),
    },
    { name: '_rels/.rels', text: relationships({ officeDocument: 'xl/workbook.xml' }) },
    { name: 'xl/workbook.xml', text: root('workbook', `${MAIN} xmlns:r="${RELATIONSHIP_TYPES}"`, [sheets]) },
    {
      name: 'xl/_rels/workbook.xml.rels',
      text: relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    },
    { name: 'xl/styles.xml', text: root('styleSheet', MAIN, [styles]) },
    { name: 'xl/worksheets/sheet1.xml', text: root('worksheet', MAIN, worksheet) },
  ]);
}

function* root(name: string, namespaces: string, content: Iterable<string>): Generator<string> {
  yield `${DECLARATION}<${name} ${namespaces}>`;
  yield* content;
  yield `</${name}>`;
}

function relationships(targetOfType: Record<string, string>): Iterable<string> {
  const entries = Object.entries(targetOfType).map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIP_TYPES}/${type}" Target="${target}"/>`,
  );
  return root('Relationships', `xmlns="${SCHEMAS}/package/2006/relationships"`, entries);
}
