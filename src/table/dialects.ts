// The encodings and delimiters on offer, and how a reading is put into words.
import { counted } from '../format-count';
import type { Reading } from './sheet';

/** By their names in the WHATWG Encoding Standard. */
export const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252',
  'windows-1250': 'Windows-1250 (Central European)',
  'windows-1251': 'Windows-1251 (Cyrillic)',
  'windows-1253': 'Windows-1253 (Greek)',
  'windows-1254': 'Windows-1254 (Turkish)',
  'windows-1255': 'Windows-1255 (Hebrew)',
  'windows-1256': 'Windows-1256 (Arabic)',
  'windows-1257': 'Windows-1257 (Baltic)',
  'windows-1258': 'Windows-1258 (Vietnamese)',
  'windows-874': 'Windows-874 (Thai)',
  'iso-8859-2': 'ISO-8859-2',
  'iso-8859-15': 'ISO-8859-15',
  'koi8-r': 'KOI8-R',
  macintosh: 'Mac Roman',
  shift_jis: 'Shift JIS',
  'euc-jp': 'EUC-JP',
  'euc-kr': 'EUC-KR',
  gb18030: 'GB 18030',
  big5: 'Big5',
};

export const DELIMITERS: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'pipes',
  ', ': 'commas with a space',
  '; ': 'semicolons with a space',
  ' ': 'spaces',
  ':': 'colons',
  '^': 'carets',
  '~': 'tildes',
};

/** For example "48,210 rows, Windows-1252, semicolons, header on row 3". */
export function describeReading(reading: Reading, rowCount: number): string {
  const { encoding = '', delimiter = '', linesBeforeHeader, footerLines } = reading;
  const parts = [counted(rowCount, 'row')];
  if (reading.format === 'xlsx') parts.push(`sheet “${reading.sheet}”`);
  else parts.push(ENCODINGS[encoding], DELIMITERS[delimiter] ?? `split at ${JSON.stringify(delimiter)}`);
  if (reading.hasHeader) parts.push(`header on row ${linesBeforeHeader + 1}`);
  else parts.push(linesBeforeHeader ? `no header, data from row ${linesBeforeHeader + 1}` : 'no header');
  if (reading.linesAfterHeader)
    parts.push(`${counted(reading.linesAfterHeader, 'row')} under the header not checked`);
  if (footerLines) parts.push(`${counted(footerLines, 'footer row')} not checked`);
  return parts.join(', ');
}
