// Finds the formulas whose stored results the edits put out of date. In doubt, a result is stale.
import { formulaText, type Formula } from '../stored';
import { createPrecedentFinder, type Precedents } from './names';
import { areaOf, type Area } from './references';
import type { FormulaCell } from './survey';
import type { Workbook } from './workbook';

export interface SheetCells {
  /** In lower case. */
  name: string;
  formulas: FormulaCell[];
  changed: ChangedCells;
}

/** A pass follows a chain of formulas to its end, down the sheet or up. Past this many, every result counts as stale. */
const MOST_PASSES = 12;
/** These give another result when rows move or are hidden. */
const SEES_ROWS = /\b(ROW|CELL)\(/i;

/** The changed rows of one column. A range that lies between two of them counts as changed too. */
class ChangedRows {
  private readonly rows = new Set<number>();
  private first = Infinity;
  private last = -Infinity;

  add(row: number): void {
    this.rows.add(row);
    this.first = Math.min(this.first, row);
    this.last = Math.max(this.last, row);
  }

  meets({ top, bottom }: Area): boolean {
    return top === bottom ? this.rows.has(top) : top <= this.last && bottom >= this.first;
  }
}

export class ChangedCells {
  dropsRows = false;
  private readonly dropped = new ChangedRows();
  private readonly columns = new Map<number, ChangedRows>();

  drop(row: number): void {
    this.dropsRows = true;
    this.dropped.add(row);
  }

  add(row: number, column: number): void {
    if (!this.columns.has(column)) this.columns.set(column, new ChangedRows());
    this.columns.get(column)!.add(row);
  }

  meets(area: Area): boolean {
    if (this.dropped.meets(area)) return true;
    if (area.left === area.right) return this.columns.get(area.left)?.meets(area) ?? false;
    for (const [column, rows] of this.columns)
      if (column >= area.left && column <= area.right && rows.meets(area)) return true;
    return false;
  }
}

/** Sets `isStale` on each formula that reads a changed cell, directly or through others. */
export function markStale(workbook: Workbook, sheets: SheetCells[]): void {
  const changedIn = new Map(sheets.map(({ name, changed }) => [name, changed]));
  const findPrecedents = createPrecedentFinder(workbook);
  const known = new Map<Formula, Precedents & { row: number }>();

  const readsChange = ({ formula, row }: FormulaCell, own: SheetCells): boolean => {
    if (!known.has(formula)) {
      const text = formulaText(formula, row);
      const { references, readsMore } = findPrecedents(text, row);
      known.set(formula, {
        references,
        row,
        readsMore: readsMore || (own.changed.dropsRows && SEES_ROWS.test(text)),
      });
    }
    const first = known.get(formula)!;
    const rowsDown = formula.array ? 0 : row - first.row;
    return (
      first.readsMore ||
      first.references.some(({ sheet = own.name, corners }) =>
        changedIn.get(sheet)?.meets(areaOf(corners, rowsDown)),
      )
    );
  };

  for (let pass = 0, isSettled = false; !isSettled; pass++) {
    isSettled = true;
    for (const sheet of sheets) {
      for (const cell of pass % 2 ? sheet.formulas.toReversed() : sheet.formulas) {
        if (cell.isStale || (pass < MOST_PASSES && !readsChange(cell, sheet))) continue;
        cell.isStale = true;
        sheet.changed.add(cell.row, cell.column);
        isSettled = false;
      }
    }
  }
}
