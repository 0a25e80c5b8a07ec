// Questions about cells that stand in the wrong columns. Their members are rows, since a row's edits go together.
import type { BlockFinding } from '../detect/findings';
import type { CellEdit } from '../table/sheet';
import { cellText } from '../table/table';
import type { Listing } from './gather';
import { decisionAt, isDropped, isUnsettled, ROW_LAYOUT, statusOf } from './log';
import type { Review } from './review';

export function blockListings(review: Review): Listing[] {
  return (review.findings.blocks ?? [])
    .flatMap((block, at) => (block.score >= review.threshold ? [blockListing(review, block, at)] : []))
    .filter(({ rows }) => rows.length > 0);
}

function blockListing({ table, log }: Review, block: BlockFinding, at: number): Listing {
  const { score, reason, edits } = block;
  const moves = new Map<number, CellEdit[]>();
  let column = table.columns.length;
  for (const edit of edits) {
    if (edit.text === cellText(table, edit.row, edit.column)) continue;
    if (!moves.get(edit.row)?.push(edit)) moves.set(edit.row, [edit]);
    column = Math.min(column, edit.column);
  }
  // The edits were worked out from the file, so they would write over a change that the user has made since.
  const isUnchanged = ({ row, column }: CellEdit): boolean =>
    statusOf(decisionAt(log, row, column)) !== 'changed';
  const rows = [...moves.keys()].filter(
    (row) =>
      isUnsettled(decisionAt(log, row, ROW_LAYOUT)) &&
      !isDropped(log, row) &&
      moves.get(row)!.every(isUnchanged),
  );
  const examples = (moves.get(rows[0]) ?? [])
    .slice(0, 3)
    .map((edit) => ({ from: cellText(table, edit.row, edit.column), to: edit.text }));
  const what = { id: `block:${at}`, type: 'block', kind: 'misplaced', fixable: true } as const;
  return { group: { ...what, column, open: rows.length, score, reason, examples }, rows, block, moves };
}
