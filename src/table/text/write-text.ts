// Lays edits over a text file. Every byte outside the edited fields and the dropped rows is copied as it is.

import { quoted } from '../safe-csv';
import type { RowChange, Sheet } from '../sheet';
import { createEncoder } from './encoding';
import { BARE, Scanner } from './scanner';
import { bytesBetween, openSource } from './source';

/** Gives the file in pieces. `changes` are in row order. With `toUtf8` the whole file is converted. */
export function writeText(sheet: Sheet, changes: RowChange[], toUtf8: boolean): Uint8Array[] {
  const encoding = sheet.reading.encoding!;
  const delimiter = sheet.reading.delimiter!;
  const { starts, usualWidth } = sheet.records!;
  const source = openSource(sheet.bytes, encoding);
  const scanner = new Scanner(source, delimiter, usualWidth);
  const converts = toUtf8 && encoding !== 'utf-8';
  const encode = createEncoder(converts ? 'utf-8' : encoding);
  // Without the mark, Excel would read the converted file in the old encoding.
  const pieces = converts && source.start === 0 ? [encode('\uFEFF')] : [];
  let copied = 0;
  const replace = (from: number, to: number, text: string): void => {
    const kept = bytesBetween(source, copied, from);
    pieces.push(converts ? encode(source.decode(kept)) : kept, encode(text));
    copied = to;
  };
  const asField = (text: string): string => {
    const losesPadding = delimiter.length > 1 && text.startsWith(' ');
    const emptiesLine = text === '' && scanner.fieldCount === 1;
    return /["\r\n]/.test(text) || text.includes(delimiter[0]) || losesPadding || emptiesLine
      ? quoted(text)
      : text;
  };

  for (const { row, cells } of changes) {
    const next = scanner.read(starts[row]);
    if (cells === 'dropped') {
      replace(starts[row], next, '');
      continue;
    }
    let lastField = scanner.fieldCount - 1;
    for (const { column, text } of cells) {
      const [start, end] = [scanner.starts[column], scanner.ends[column]];
      if (column >= scanner.fieldCount) {
        replace(scanner.end, scanner.end, delimiter.repeat(column - lastField) + asField(text));
        lastField = column;
      } else if (scanner.styles[column] === BARE) replace(start, end, asField(text));
      else replace(start - 1, end + 1, quoted(text));
    }
  }
  replace(Infinity, Infinity, '');
  return pieces;
}
