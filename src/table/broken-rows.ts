// Lists the rows that do not fit the header, each with its cause.
import { counted } from '../format-count';
import type { Grid } from './grid';
import { repeatsHeader } from './layout/header';
import { isBlank } from './meaning/missing';
import type { BrokenRow } from './sheet';
import { rowTexts, type Table } from './table';
import { extraFields } from './text/extra-fields';

/** `from` is the grid's row that is the table's first. */
export function listBrokenRows(grid: Grid, from: number, table: Table, header: string[]): BrokenRow[] {
  const { widths, quoteFaults } = grid;
  const width = table.columns.length;
  const names = header.slice(0, width);
  const firstNamed = names.findIndex((name) => !isBlank(name));
  const { values, codes } = table.columns[Math.max(0, firstNamed)];
  const nameSet = new Set(names.filter((name) => !isBlank(name)));
  const lengths = new Set(names.map(({ length }) => length));
  // A second file's first name may have brought its byte order mark along.
  const isName = values.map((text) =>
    text[0] === '\uFEFF' ? nameSet.has(text.slice(1)) : lengths.has(text.length) && nameSet.has(text),
  );
  const misfits: string[] = [];
  const misfit = (fields: number): string =>
    (misfits[fields] ??= `${counted(fields, 'field')} where the table has ${counted(width, 'column')}`);

  const faultOf = (row: number): string | undefined => {
    const quoteFault = quoteFaults?.get(from + row);
    if (quoteFault) return quoteFault;
    if (isName[codes[row]] && repeatsHeader(rowTexts(table, row), names))
      return headerAgain(rowTexts(table, row), names);
    const fields = widths?.[from + row] ?? width;
    if (fields < width) return misfit(fields);
    const hasExtras = fields > width && extraFields(grid, from + row, width).length > 0;
    return hasExtras ? `${misfit(fields)}; its last cell holds the rest` : undefined;
  };
  const broken: BrokenRow[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    const reason = faultOf(row);
    if (reason) broken.push({ row, reason });
  }
  return broken;
}

function headerAgain(cells: string[], names: string[]): string {
  const moved = names
    .filter((name, column) => name.trim() !== cells[column].trim())
    .map((name) => `“${name}”`);
  const joined = 'the header again, as where two files were joined';
  if (moved.length === 0) return joined;
  const order =
    moved.length === 2
      ? `${moved.join(' and ')} swapped`
      : `${moved.slice(0, 5).join(', ')} in another order`;
  return `${joined}, with ${order} from here on`;
}
