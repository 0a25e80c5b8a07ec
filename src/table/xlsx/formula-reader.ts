// Gives each cell of a worksheet its formula, where the file holds that of a filled range or an array only once.
import { formulaText, type Formula } from '../stored';
import { areaOf, cornersOf, cornersText, filledAcross, holds, rewriteReferences } from './references';
import type { Area, Place } from './references';

/** A cell's `f` element. */
export interface FormulaTag {
  text: string;
  t?: string;
  /** Names the group of cells that share the formula. */
  si?: string;
  ref?: string;
}

interface SharedFormula extends Place {
  text: string;
  byColumn: Map<number, Formula>;
}

/** Stands around a row while a formula is cut into pieces. XML cannot hold it. */
const CUT = '\0';

/** Must be shown the cells in order. Within a column, cells with like formulas get the same object. */
export class FormulaReader {
  private readonly shared = new Map<string, SharedFormula>();
  private readonly known = new Map<string, Formula>();
  /** By column. */
  private readonly latest: Formula[] = [];
  private arrays: { area: Area; formula: Formula }[] = [];

  /** `inputsOf` gives the columns that a formula reads in its own row. */
  constructor(private readonly inputsOf: (text: string, row: number) => number[] = () => []) {}

  /** Whether an array reaches down to this row, so that cells with no tag may have a formula. */
  reaches(row: number): boolean {
    if (this.arrays.length > 0) this.arrays = this.arrays.filter(({ area }) => area.bottom >= row);
    return this.arrays.length > 0;
  }

  read(place: Place, tag: FormulaTag | undefined): Formula | undefined {
    if (!tag) return this.arrays.find(({ area }) => holds(area, place))?.formula;
    const { text, t, si, ref } = tag;
    if ((t === 'array' || t === 'dataTable') && ref?.includes(':')) {
      const formula = { pieces: [text || 'TABLE()'], inputs: [], array: ref };
      this.arrays.push({ area: areaOf(cornersOf(ref)), formula });
      return formula;
    }
    if (si !== undefined && text) this.shared.set(si, { ...place, text, byColumn: new Map() });
    const group = si === undefined ? undefined : this.shared.get(si);
    if (!group) return text ? this.like(text, place) : undefined;
    const { column } = place;
    if (!group.byColumn.has(column)) {
      const filled = filledAcross(group.text, column - group.column);
      group.byColumn.set(column, this.like(filled, { row: group.row, column }));
    }
    return group.byColumn.get(column);
  }

  private like(text: string, { row, column }: Place): Formula {
    const above = this.latest[column];
    if (above && formulaText(above, row) === text) return above;
    const cut = rewriteReferences(text, ({ corners }) =>
      cornersText(corners, (number, { fixesRow }) => (fixesRow ? number : `${CUT}${number - row}${CUT}`)),
    );
    const key = `${column} ${cut}`;
    if (!this.known.has(key)) {
      const pieces = cut.split(CUT).map((piece, at) => (at % 2 ? Number(piece) : piece));
      this.known.set(key, { pieces, inputs: this.inputsOf(text, row) });
    }
    return (this.latest[column] = this.known.get(key)!);
  }
}
