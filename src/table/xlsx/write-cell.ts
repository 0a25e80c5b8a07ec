// An edited cell's XML. A new value takes its column's type if it can, and is otherwise text. It is never a formula.
import { count } from '../../format-count';
import { InputError } from '../../input-error';
import { cellAddress, type CellEdit, type RowChange, type Sheet } from '../sheet';
import { cellText } from '../table';
import { inlineString, LONGEST_XLSX_CELL } from './cell-text';
import type { NumberFormats } from './number-formats';
import type { SheetPatch } from './patch-rows';
import { attribute } from './tags';
import { ColumnTyper } from './typed-value';
import type { CellXml } from './worksheet-xml';

export function createCellWriter(
  sheet: Sheet,
  changes: RowChange[],
  formats: NumberFormats,
): SheetPatch['writeCell'] {
  const { table } = sheet;
  const texts = table.columns.map(() => new Set<string>());
  for (const { cells } of changes)
    if (cells !== 'dropped') for (const { column, text } of cells) texts[column].add(text);
  const typers = table.columns.map((column, at) => new ColumnTyper(column, formats, texts[at]));

  return ({ row, column, text }: CellEdit, old: CellXml, prefix: string): CellXml => {
    const ownStyle = Number(attribute(old.attributes, 's') ?? 0);
    const cell = (style: number, type: string, content: string): CellXml => ({
      attributes: `${style ? ` s="${style}"` : ''}${type && ` t="${type}"`}`,
      content,
    });
    const value = (stored: number): string => `<${prefix}v>${stored}</${prefix}v>`;
    if (text.length > LONGEST_XLSX_CELL) {
      throw new InputError(
        `The new text of ${cellAddress(sheet, row, column)} is longer than the ${count(LONGEST_XLSX_CELL)} characters that a cell holds.`,
      );
    }
    if (text === '') return cell(ownStyle, '', '');
    if (table.columns[column].stored?.type === 'boolean' && /^(true|false)$/i.test(text))
      return cell(ownStyle, 'b', value(Number(/^t/i.test(text))));
    const typed = typers[column].type(row, text, ownStyle);
    if (typed) return cell(typed.style, '', value(typed.number));
    return text === cellText(table, row, column)
      ? old
      : cell(ownStyle, 'inlineStr', inlineString(text, prefix));
  };
}
