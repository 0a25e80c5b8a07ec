// Lays edits over a text file. Every byte outside the edited fields and the dropped rows is copied as it is.

import { isBlank } from '../meaning/missing';
import { quoted } from '../safe-csv';
import type { RowChange, Sheet } from '../sheet';
import { createEncoder } from './encoding';
import { BETWEEN_FIELDS } from './extra-fields';
import { scannerFor } from './read-text';
import { BARE } from './scanner';
import { bytesBetween, openSource } from './source';

/** Gives the file in pieces. `changes` are in row order. With `toUtf8` the whole file is converted. */
export function writeText(sheet: Sheet, changes: RowChange[], toUtf8: boolean): Uint8Array[] {
  const encoding = sheet.reading.encoding!;
  const delimiter = sheet.reading.delimiter!;
  const { starts } = sheet.records!;
  const source = openSource(sheet.bytes, encoding);
  const scanner = scannerFor(sheet, source);
  const lastColumn = sheet.table.columns.length - 1;
  const converts = toUtf8 && encoding !== 'utf-8';
  const encode = createEncoder(converts ? 'utf-8' : encoding);
  // Without the mark, Excel would read the new letters in the system's legacy encoding.
  const becomesUtf8 = converts || (encoding === 'utf-8' && addsFirstAccent(sheet, changes));
  const pieces = becomesUtf8 && source.start === 0 ? [encode('\uFEFF')] : [];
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
  const hasExtraFields = (): boolean =>
    scanner.fieldCount > lastColumn + 1 &&
    !scanner
      .texts()
      .slice(lastColumn + 1)
      .every(isBlank);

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
      } else if (column === lastColumn && hasExtraFields()) {
        const from = scanner.styles[column] === BARE ? start : start - 1;
        replace(from, scanner.end, text.split(BETWEEN_FIELDS).map(asField).join(delimiter));
      } else if (scanner.styles[column] === BARE) replace(start, end, asField(text));
      else replace(start - 1, end + 1, quoted(text));
    }
  }
  replace(Infinity, Infinity, '');
  return pieces;
}

/** Whether the file is plain ASCII, and an edit is not. */
function addsFirstAccent({ bytes }: Sheet, changes: RowChange[]): boolean {
  const adds = changes.some(
    ({ cells }) => cells !== 'dropped' && cells.some(({ text }) => /[^\0-\x7f]/.test(text)),
  );
  if (!adds) return false;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] > 0x7f) return false;
  return true;
}
