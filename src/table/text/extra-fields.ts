// A row with too many fields shows them all in its last cell, where they can be seen, compared and removed.
import type { Grid } from '../grid';
import { isBlank } from '../meaning/missing';
import { cellText, columnFromTexts, type Column, type Table } from '../table';

/** Stands between the fields of such a cell. A comma there would make `12` and `44` one number. */
export const BETWEEN_FIELDS = ' | ';

/** The fields past the table's `width`, up to the last that is not blank. */
export function extraFields({ columns, widths }: Grid, row: number, width: number): string[] {
  const fields = columns.slice(width, widths?.[row] ?? 0).map(({ values, codes }) => values[codes[row]]);
  return fields.slice(0, fields.findLastIndex((text) => !isBlank(text)) + 1);
}

/** The table's last column, with the extra fields in it. `from` is the grid's row that is the table's first. */
export function withExtraFields(grid: Grid, from: number, table: Table): Column {
  const width = table.columns.length;
  const last = table.columns[width - 1];
  const joined = new Map<number, string>();
  for (let row = 0; grid.widths && grid.columns.length > width && row < table.rowCount; row++) {
    const extras = grid.widths[from + row] > width ? extraFields(grid, from + row, width) : [];
    if (extras.length > 0) joined.set(row, [cellText(table, row, width - 1), ...extras].join(BETWEEN_FIELDS));
  }
  if (joined.size === 0) return last;
  return columnFromTexts(last.name, table.rowCount, (row) => joined.get(row) ?? last.values[last.codes[row]]);
}
