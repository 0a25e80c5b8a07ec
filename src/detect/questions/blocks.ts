// Many rows that are shifted alike, or have the same two cells swapped, are one question.
import { counted } from '../../format-count';
import { sumOf } from '../../math';
import { cellText } from '../../table/table';
import { recordOf, type TableContext } from '../context/table-context';
import { FLAG_SCORE, type BlockFinding, type CellFinding } from '../findings';
import { movedRowsOf, type Move } from '../measure/moves';
import { columnName } from '../wording';

const FEWEST_ROWS = 5;
/** Rows that are scattered have one cause only if they are this share of the table. */
const COMMON = 0.03;

/** `rest` are the findings that no block covers. */
export function askAboutBlocks(
  context: TableContext,
  cells: CellFinding[],
): { blocks: BlockFinding[]; rest: CellFinding[] } {
  const { trustedRows, rowCount } = context;
  const moveOfRecord = new Map(movedRowsOf(context).map(({ row, move }) => [row, move]));
  const moveAt = (row: number): Move | undefined => moveOfRecord.get(recordOf(context, trustedRows + row));
  const rowsOfMove = new Map<Move, number[]>();
  for (let row = 0; moveOfRecord.size > 0 && row < rowCount - trustedRows; row++) {
    const move = moveAt(row);
    if (move && !rowsOfMove.get(move)?.push(row)) rowsOfMove.set(move, [row]);
  }
  const isMoved = ({ row, column }: CellFinding): boolean => moveAt(row)?.columns.includes(column) ?? false;
  const scoreOfRow = new Map<number, number>();
  for (const cell of cells) {
    if (cell.kind === 'misplaced' && isMoved(cell))
      scoreOfRow.set(cell.row, Math.max(scoreOfRow.get(cell.row) ?? 0, cell.score));
  }
  const blocks = new Map<Move | undefined, BlockFinding>();
  for (const [move, rows] of rowsOfMove) {
    const score = sumOf(rows, (row) => scoreOfRow.get(row) ?? 0) / rows.length;
    const isRun = sumOf(rows.keys(), (at) => rows[at] === rows[at - 1] + 1) >= rows.length / 2;
    const isCommon = rows.length >= COMMON * (rowCount - trustedRows);
    if (rows.length < FEWEST_ROWS || score < FLAG_SCORE || !(isRun || isCommon)) continue;
    const textAt = (row: number, column: number): string => cellText(context, trustedRows + row, column);
    const edits = rows
      .flatMap((row) => move.columns.map((column, at) => ({ row, column, text: textAt(row, move.from[at]) })))
      .filter(({ row, column, text }) => text !== textAt(row, column));
    blocks.set(move, { score, reason: reasonFor(context, move, rows.length), edits });
  }
  return {
    blocks: [...blocks.values()],
    rest: cells.filter((cell) => !(blocks.has(moveAt(cell.row)) && isMoved(cell))),
  };
}

function reasonFor(context: TableContext, { type, columns, from }: Move, rows: number): string {
  const [first, last] = [columns[0], columns.at(-1)!].map((column) => columnName(context, column));
  if (type === 'swap') return `In ${counted(rows, 'row')}, ${first} and ${last} seem to have changed places.`;
  const side = from[0] === columns[1] ? 'right' : 'left';
  return `In ${counted(rows, 'row')}, the cells from ${first} to ${last} seem to stand one column too far to the ${side}.`;
}
