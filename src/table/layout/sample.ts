// The few rows from which a file's layout is guessed, and the measures that the guesses share.
import { isBlank, isMissing } from '../meaning/missing';
import { parseNumber } from '../meaning/number';

export const SAMPLE_ROWS = 200;

/** A row that is not blank. */
export interface SampleRow {
  /** How many rows lie above it in the file, blank ones included. */
  line: number;
  cells: string[];
}

export type CellType = 'number' | 'date' | 'text';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE = new RegExp(
  `^(\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d{1,2}:\\d\\d|\\d{4}-\\d\\d$|(\\d{1,2}[- ])?${MONTH}[-., ]+\\d[\\d, ]*$)`,
  'i',
);

/** Undefined for a blank or a placeholder, which say nothing about their column. */
export function typeOf(text: string = ''): CellType | undefined {
  if (isMissing(text)) return undefined;
  if (!Number.isNaN(parseNumber(text))) return 'number';
  return DATE.test(text.trim().slice(0, 100)) ? 'date' : 'text';
}

/** The type of nearly all of these texts. A column of mixed types is text. */
export function typeOfColumn(texts: string[]): CellType {
  const types = texts.map(typeOf).filter((type) => type !== undefined);
  const usual = commonest(types) ?? 'text';
  return shareOf(types, (type) => type === usual) >= 0.8 ? usual : 'text';
}

export function isLabels(cells: string[]): boolean {
  return cells.every((text) => isBlank(text) || typeOf(text) === 'text');
}

export function columnTexts(rows: SampleRow[], column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? '').filter((text) => !isBlank(text));
}

export function filledCells(cells: string[]): number {
  return cells.filter((text) => !isBlank(text)).length;
}

/** Of equally common items, the one that came first. */
export function commonest<T>(items: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The commonest number of fields, leaving aside the single fields that titles and notes have. */
export function usualWidth(rows: SampleRow[]): number {
  return commonest(rows.map(({ cells }) => cells.length).filter((width) => width > 1)) ?? 1;
}

export function shareOf<T>(items: T[], holds: (item: T) => boolean): number {
  return items.length ? items.filter(holds).length / items.length : 0;
}

/** The item that this share of the numbers lies below. */
export function quantile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(share * numbers.length)];
}
