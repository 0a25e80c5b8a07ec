// What a worksheet stores behind the text that a column shows: numbers, and the formulas that gave them.
import type { Column } from './table';

export interface StoredCells {
  /** For each row, its number, or NaN where it holds none. Absent where no row holds one. */
  numbers?: Float64Array;
  /** Where most of those numbers are dates: the one that stands for the first day of 1970. */
  dayZero?: number;
  /** The cell style that most of the numbers have. */
  numberStyle: number;
  /** What a new value is stored as, if it reads as one. */
  type: 'number' | 'boolean' | 'text';
  formulas?: {
    /** Entry 0 is "no formula". */
    distinct: (Formula | undefined)[];
    /** For each row, its index in `distinct`. */
    codes: Uint32Array;
  };
}

/** One formula, for all the rows of a column that it was filled into. */
export interface Formula {
  /** Its text, in which a number stands for the row that far below the formula's own. */
  pieces: (string | number)[];
  /** The columns that it reads in its own row. */
  inputs: number[];
  /** The cells that it fills as one array, such as `B2:B9`. */
  array?: string;
}

export function formulaAt({ stored }: Pick<Column, 'stored'>, row: number): Formula | undefined {
  return stored?.formulas?.distinct[stored.formulas.codes[row]];
}

/** With no `=`. `rowNumber` is the one that a spreadsheet shows. */
export function formulaText({ pieces }: Formula, rowNumber: number): string {
  let text = '';
  for (const piece of pieces) text += typeof piece === 'number' ? rowNumber + piece : piece;
  return text;
}

export function numberAt({ stored }: Pick<Column, 'stored'>, row: number): number {
  return stored?.numbers?.[row] ?? NaN;
}

/** The number that a cell stores, where the one that it shows is that number rounded. */
export function unrounded(column: Column, row: number, shown: number): number {
  const number = numberAt(column, row);
  const isRounded = number !== shown && Math.abs(number - shown) <= 0.5;
  return isRounded && !column.values[column.codes[row]].includes('%') ? number : shown;
}

/** Whether the cell holds typed text, in a column where a new value would be a number. */
export function isTextAmongNumbers(column: Column, row: number): boolean {
  return column.stored?.type === 'number' && Number.isNaN(numberAt(column, row)) && !formulaAt(column, row);
}

/** Like the column's codes, but cells that show one text and store different numbers have different ones. */
export function storedCodes(column: Column): Uint32Array {
  const numbers = column.stored?.numbers;
  if (!numbers) return column.codes;
  const firstNumbers = new Float64Array(column.values.length).fill(NaN);
  const others = new Map<number | string, { code: number; own: number }>();
  return column.codes.map((code, row) => {
    const number = numbers[row];
    if (Number.isNaN(firstNumbers[code])) firstNumbers[code] = number;
    if (Number.isNaN(number) || number === firstNumbers[code]) return code;
    // Only a column of mixed formats shows one number in two ways, and needs the slower key.
    const key = (others.get(number)?.code ?? code) === code ? number : `${code} ${number}`;
    if (!others.has(key)) others.set(key, { code, own: column.values.length + others.size });
    return others.get(key)!.own;
  });
}

/** `days` has each value's day since 1970, as its text reads. A format can hide the century, or the order of day and month. */
export function takeStoredDays({ stored, codes }: Column, days: Float64Array): void {
  if (!stored?.numbers || stored.dayZero === undefined) return;
  for (let row = 0; row < codes.length; row++) {
    const [shown, day] = [days[codes[row]], Math.floor(stored.numbers[row]) - stored.dayZero];
    if (!Number.isNaN(day)) days[codes[row]] = day + shown - Math.floor(shown);
  }
}

/** For a column that has rows from elsewhere put above its own. */
export function withRowsAbove(stored: StoredCells, rows: number): StoredCells {
  const { numbers, formulas } = stored;
  const [longNumbers, codes] = [
    new Float64Array(numbers ? rows + numbers.length : 0).fill(NaN),
    new Uint32Array(formulas ? rows + formulas.codes.length : 0),
  ];
  if (numbers) longNumbers.set(numbers, rows);
  if (formulas) codes.set(formulas.codes, rows);
  return { ...stored, numbers: numbers && longNumbers, formulas: formulas && { ...formulas, codes } };
}

export function sliceStored(stored: StoredCells, from: number, to: number): StoredCells {
  const { numbers, formulas } = stored;
  return {
    ...stored,
    numbers: numbers?.subarray(from, to),
    formulas: formulas && { ...formulas, codes: formulas.codes.subarray(from, to) },
  };
}
