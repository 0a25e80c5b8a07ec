// How a workbook spells text and numbers.

export const LONGEST_XLSX_CELL = 32_767;

/** XML cannot hold control characters, so workbooks write them as `_x000D_`, and escape that form's own underscore. */
function escapeControls(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[0-9A-Fa-f]{4})/gu, (character) => {
    return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
}

export function unescapeControls(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9A-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** The number that a spreadsheet shows as exactly this text in its General format, which has room for 11 characters. */
export function plainNumber(text: string): number | undefined {
  return /^-?[\d.]{1,11}$/.test(text) && String(Number(text)) === text ? Number(text) : undefined;
}

/** What goes inside a cell of type `inlineStr`. `prefix` is the worksheet's namespace prefix, with its colon. */
export function inlineString(text: string, prefix: string = ''): string {
  return `<${prefix}is><${prefix}t xml:space="preserve">${escapeXml(escapeControls(text))}</${prefix}t></${prefix}is>`;
}

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function escapeAttribute(text: string): string {
  return escapeXml(text).replaceAll('"', '&quot;');
}

/** The column, from 0, of an address such as `C12`. */
export function columnOfAddress(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return column - 1;
}
