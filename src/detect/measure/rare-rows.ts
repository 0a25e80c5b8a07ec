// A slip makes one cell of a row rare. A rare thing, such as a team that played for one season, is rare in many columns.
import { holdsQuantities, type ColumnProfile } from '../context/column-profile';
import { onceForTable, type TableContext } from '../context/table-context';

/** A value is rare if it is in this many rows at most, in a column whose values nearly all recur. */
const RARE = 3;
const MOSTLY_RECURRING = 0.2;

function isRare(profile: ColumnProfile, row: number): boolean {
  return (
    !holdsQuantities(profile) &&
    profile.openness < MOSTLY_RECURRING &&
    profile.counts[profile.codes[row]] <= RARE
  );
}

const rareCellsOf = onceForTable(({ columns, rowCount }: TableContext) => {
  const byRow = new Uint16Array(rowCount);
  for (const profile of columns.filter(({ counts }) => counts.some((rows) => rows <= RARE))) {
    for (let row = 0; row < rowCount; row++) if (isRare(profile, row)) byRow[row]++;
  }
  return { byRow, mean: byRow.reduce((sum, cells) => sum + cells, 0) / rowCount };
});

/** The row's other rare cells, in standard deviations above what chance would give it. */
export function rareCellsBeside(context: TableContext, column: number, row: number): number {
  const { byRow, mean } = rareCellsOf(context);
  const others = byRow[row] - Number(isRare(context.columns[column], row));
  return Math.max(0, others - mean) / Math.sqrt(mean + 1);
}
