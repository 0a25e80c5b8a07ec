// Where a worksheet's rows go when some are dropped, and how references follow them.
//
// A dropped row is deleted, unless that would leave a reference with nothing to point at: then it is emptied and
// hidden. To find those rows, everything is moved once on trial, and `settle` is called before it is moved for good.
import { areaOf, cornersOf, cornersText, LAST_ROW, rewriteReferences, type Corner } from './references';

export class RowMoves {
  readonly dropped: Set<number>;
  private readonly hidden = new Set<number>();
  /** In order. */
  private deleted: number[];

  /** `dropped` is in order. The table's rows run from `top` to `bottom`. */
  constructor(
    dropped: number[],
    private readonly top: number,
    private readonly bottom: number,
  ) {
    this.dropped = new Set(dropped);
    this.deleted = dropped;
  }

  /** Keeps any dropped row between these from being deleted. */
  hide(first: number, last: number = first): void {
    for (const row of this.deleted.slice(this.deletedAbove(first), this.deletedAbove(last + 1)))
      this.hidden.add(row);
  }

  settle(): void {
    this.deleted = this.deleted.filter((row) => !this.hidden.has(row));
  }

  isHidden(row: number): boolean {
    return this.hidden.has(row);
  }

  /** A deleted row gives the place of the one that moves up over it. */
  place(row: number): number {
    return row - this.deletedAbove(row);
  }

  rowsLeft(first: number, last: number): number {
    return this.place(last + 1) - this.place(first);
  }

  /** `from` is the row of the formula that holds the reference, if it is on this sheet. */
  move(corners: Corner[], from?: number): Corner[] {
    if (corners.some(({ row }) => row === undefined)) return corners;
    const neighbour = corners.length === 1 && from !== undefined && this.nextInChain(corners[0], from);
    if (neighbour) return [{ ...corners[0], row: this.place(neighbour) }];
    const { top, bottom } = areaOf(corners);
    if (this.rowsLeft(top, bottom) === 0) this.hide(top);
    // A range that runs to the end of the sheet still does.
    const newBottom = bottom === LAST_ROW ? bottom : this.place(bottom + 1) - 1;
    return corners.map((corner) => ({ ...corner, row: corner.row === top ? this.place(top) : newBottom }));
  }

  /** Ranges with spaces between them. One that loses all its rows is left out, unless all do. */
  moveRanges(list: string): string {
    const ranges = list.trim().split(/\s+/).map(cornersOf);
    const left = ranges.filter((corners) => this.rowsLeft(areaOf(corners).top, areaOf(corners).bottom) > 0);
    return (left.length > 0 ? left : ranges.slice(0, 1))
      .map((corners) => cornersText(this.move(corners)))
      .join(' ');
  }

  /** A formula that reads the row next to its own, as a running balance does, goes on to the next that stays. */
  private nextInChain({ row = 0, fixesRow }: Corner, from: number): number | undefined {
    const step = row - from;
    if (fixesRow || Math.abs(step) !== 1 || !this.dropped.has(row) || !this.isInTable(from)) return undefined;
    while (this.dropped.has(row)) row += step;
    return this.isInTable(row) ? row : undefined;
  }

  private isInTable(row: number): boolean {
    return row >= this.top && row <= this.bottom;
  }

  private deletedAbove(row: number): number {
    let [low, high] = [0, this.deleted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.deleted[middle] < row) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** By the sheet's name in lower case, for the sheets that drop rows. */
export type WorkbookMoves = Map<string, RowMoves>;

/** `own` is the sheet that the formula belongs to, and `from` its row there. */
export function moveFormula(formula: string, moves: WorkbookMoves, own: string = '', from?: number): string {
  return rewriteReferences(formula, ({ sheet = own, corners }) =>
    cornersText(moves.get(sheet)?.move(corners, sheet === own ? from : undefined) ?? corners),
  );
}
