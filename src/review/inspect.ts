// A row as the grid shows it, and all that the side panel says of one cell.
import type { Condition } from '../detect/findings';
import { cellText, type Table } from '../table/table';
import { describeHow } from './change-log';
import { originalRow } from './duplicates';
import { explainCell, isFlagged, listingOf, offerFor } from './flags';
import { formulaView } from './formula-cells';
import { SET_ASIDE } from './gather';
import { decisionAt, entryAt, isDropped, statusOf, WHOLE_ROW } from './log';
import { isRetypable } from './plan';
import { currentText, type Review } from './review';
import { isSafe } from './suspects';
import type { Cell, Inspection, Mark, RowView, Status } from './views';

function cellStatus(review: Review, cell: Cell): Status | undefined {
  const status = statusOf(decisionAt(review.log, cell.row, cell.column));
  if (status === 'changed' || status === 'kept') return status;
  if (isFlagged(review, cell)) return status ?? 'open';
  return status && listingOf(review, cell) ? status : undefined;
}

export function rowView(review: Review, row: number): RowView {
  const marks: RowView['marks'] = {};
  const formulas: RowView['formulas'] = {};
  const texts = review.table.columns.map((_, column) => {
    const formula = formulaView(review, { row, column });
    if (formula) formulas[column] = formula;
    const mark = markOf(review, { row, column });
    if (mark) marks[column] = mark;
    return currentText(review, row, column);
  });
  const status = cellStatus(review, { row, column: WHOLE_ROW });
  const duplicate = status && { status, repeats: originalRow(review, row) };
  return { row, number: review.rowNumbers[row], texts, marks, formulas, duplicate };
}

function markOf(review: Review, cell: Cell): Mark | undefined {
  const { row, column } = cell;
  const status = cellStatus(review, cell);
  if (!status) return undefined;
  if (status === 'open' || status === 'later') {
    const { kind, suggestions } = explainCell(review, cell, offerFor(review, cell)) ?? SET_ASIDE;
    return { status, score: review.suspects[column].scores[row], kind, suggestion: suggestions[0] };
  }
  const { kind } = decisionAt(review.log, row, column)!;
  const original = status === 'changed' ? cellText(review.table, row, column) : undefined;
  return { status, kind, score: kind && review.detected[column].scores[row], original };
}

export function inspect(review: Review, { row, column }: Cell): Inspection {
  const { table } = review;
  const cell = { row, column };
  const { codes, counts } = table.columns[column];
  const entry = entryAt(review.log, row, column);
  const explanation = explainCell(review, cell, offerFor(review, cell));
  const { kind, reason, conditions = [] } = entry?.decision.reason ? entry.decision : (explanation ?? {});
  const others = conditions.filter((condition) => condition.column !== column);
  const original = cellText(table, row, column);
  const behind =
    conditions.length > 0 ? conditions : [{ column, value: explanation?.suggestions[0] || original }];
  const evidenceRows = rowsMeeting(table, behind).length;
  return {
    ...cell,
    number: review.rowNumbers[row],
    original,
    text: currentText(review, row, column),
    formula: formulaView(review, cell),
    retypable: isRetypable(review, cell),
    status: cellStatus(review, cell),
    score: (entry ? review.detected : review.suspects)[column].scores[row],
    kind,
    reason,
    suggestions: explanation?.suggestions ?? [],
    fixScore: explanation?.fixScore,
    safe: isSafe(explanation),
    sameValue: counts[codes[row]],
    evidence: reason && evidenceRows > 1 ? { conditions: behind, rows: evidenceRows } : undefined,
    conflicts: (kind === 'dependency' || kind === 'outlier' || kind === 'unexpected' ? others : []).map(
      (other) => ({
        column: other.column,
        text: currentText(review, row, other.column),
        flagged: isFlagged(review, { row, column: other.column }),
      }),
    ),
    group: listingOf(review, cell)?.group,
    dropped: isDropped(review.log, row),
    stamp: review.stamp,
    decided: entry && describeHow(entry, column),
  };
}

/** Conditions speak of the file as it was, like the reasons that cite them. */
export function rowsMeeting(table: Table, conditions: Condition[]): number[] {
  let rows: number[] | undefined;
  for (const { column, value } of conditions) {
    const { values, codes } = table.columns[column];
    const code = values.indexOf(value);
    rows = rows?.filter((row) => codes[row] === code) ?? rowsHolding(codes, code);
  }
  return rows ?? [];
}

function rowsHolding(codes: Uint32Array, code: number): number[] {
  const rows: number[] = [];
  for (let row = codes.indexOf(code); row >= 0; row = codes.indexOf(code, row + 1)) rows.push(row);
  return rows;
}
