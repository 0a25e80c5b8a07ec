// Gathers one column of a worksheet as it is read: its texts, and the numbers and formulas behind them.
import type { GridColumn } from '../grid';
import { GrowingList } from '../growing-list';
import type { Formula, StoredCells } from '../stored';
import { dayZeroOf, type NumberFormats } from './number-formats';

export interface ReadCell {
  column: number;
  text: string;
  /** NaN where the cell holds none. */
  number: number;
  isBoolean: boolean;
  style: number;
  formula?: Formula;
}

/** With this share of real numbers, a column is one of numbers, though the rest were stored as text. */
const FEWEST_NUMBERS = 0.1;

/** Joining and slicing copies the text, which would otherwise keep its whole piece of XML in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export class ColumnBuilder {
  private readonly known = new Map([['', 0]]);
  private readonly codes = new GrowingList();
  private numbers = new Float64Array();
  private readonly formulas = new Map<Formula | undefined, number>([[undefined, 0]]);
  private readonly formulaCodes = new GrowingList();
  private readonly tally = { numbers: 0, booleans: 0, words: 0, figures: 0 };
  /** A running majority vote (Boyer and Moore) on the numbers' style. */
  private numberStyle = 0;
  private lead = 0;

  add(row: number, { text, number, isBoolean, style, formula }: ReadCell): void {
    let code = this.known.get(text);
    if (code === undefined) this.known.set(detached(text), (code = this.known.size));
    this.codes.set(row, code);
    if (formula) {
      if (!this.formulas.has(formula)) this.formulas.set(formula, this.formulas.size);
      this.formulaCodes.set(row, this.formulas.get(formula)!);
    }
    if (!Number.isNaN(number)) this.addNumber(row, number, style);
    else if (isBoolean) this.tally.booleans++;
    // A text that starts with a letter is no number in disguise.
    else if (text !== '') this.tally[/^\p{L}/u.test(text) ? 'words' : 'figures']++;
  }

  finish(rowCount: number, formats: NumberFormats): GridColumn {
    const { numbers, booleans, words, figures } = this.tally;
    const holdsNumbers = numbers >= Math.max(1, words, FEWEST_NUMBERS * figures);
    const stored: StoredCells = {
      type: booleans > numbers + words / 2 ? 'boolean' : holdsNumbers ? 'number' : 'text',
      numberStyle: this.numberStyle,
    };
    if (numbers > 0) {
      stored.numbers = resized(this.numbers, rowCount);
      stored.dayZero = dayZeroOf(formats, this.numberStyle);
    }
    if (this.formulas.size > 1)
      stored.formulas = { distinct: [...this.formulas.keys()], codes: this.formulaCodes.first(rowCount) };
    return { values: [...this.known.keys()], codes: this.codes.first(rowCount), stored };
  }

  private addNumber(row: number, number: number, style: number): void {
    if (row >= this.numbers.length) this.numbers = resized(this.numbers, 2 * row + 16);
    this.numbers[row] = number;
    this.tally.numbers++;
    if (this.lead === 0) this.numberStyle = style;
    this.lead += style === this.numberStyle ? 1 : -1;
  }
}

function resized(numbers: Float64Array, length: number): Float64Array<ArrayBuffer> {
  const copy = new Float64Array(length).fill(NaN, numbers.length);
  copy.set(numbers.subarray(0, length));
  return copy;
}
