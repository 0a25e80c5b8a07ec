// The least workbook that has two sheets.
import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

function worksheet(...rows: [string, string][]) {
  const content = rows.map((texts, row) => {
    const cells = texts.map(
      (text, at) => `<c r="${'AB'[at]}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`,
    );
    return `<row r="${row + 1}">${cells.join('')}</row>`;
  });
  return `<worksheet ${MAIN}><sheetData>${content.join('')}</sheetData></worksheet>`;
}

function relationships(type: string, ...targets: string[]) {
  const entries = targets.map(
    (target, at) => `<Relationship Id="r${at + 1}" Type="${TYPES}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

export function twoSheetWorkbook() {
  const sheets = '<sheet name="Shops" sheetId="1" r:id="r1"/><sheet name="Products" sheetId="2" r:id="r2"/>';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    '_rels/.rels': relationships('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${TYPES}"><sheets>${sheets}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships('worksheet', 'sheet1.xml', 'sheet2.xml'),
    'xl/sheet1.xml': worksheet(['Shop', 'Orders'], ['Alder', '4'], ['Heron', '7']),
    'xl/sheet2.xml': worksheet(['Product', 'Price'], ['Coffee', '18'], ['Tea', '12']),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
