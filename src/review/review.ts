// A review: a table, what was found in it, and the log of decisions. Everything else is worked out from those three.
import { clamp } from '../math';
import { FLAG_SCORE, LOWEST_SCORE, type Findings } from '../detect/findings';
import { cellText, columnFromCodes, type Column, type Table } from '../table/table';
import { blockListings } from './blocks';
import { gatherDuplicates } from './duplicates';
import { gatherColumn, isExcepted, type Gathered, type Listing } from './gather';
import { createLog, decisionAt, forEachDecided, WHOLE_ROW, type Log } from './log';
import { detectedColumns, NO_FINDINGS, type Detected, type Suspects } from './suspects';
import { teachColumn } from './teach/lesson';
import { createTeacher, type Teacher } from './teach/teacher';

export interface Review {
  /** Tells these findings from those that came before them. */
  stamp: number;
  table: Table;
  /** For each row, its number in the user's spreadsheet. */
  rowNumbers: Uint32Array;
  findings: Findings;
  log: Log;
  threshold: number;
  detected: Detected[];
  teacher: Teacher;
  /** By column: `detected`, as the decisions have taught. */
  suspects: Suspects[];
  /** The open flags and groups of each column, and of `WHOLE_ROW`. */
  gathered: Map<number, Gathered>;
  /** Every group shown since the findings or the threshold last changed, in the order of the list. */
  listed: Map<string, Listing>;
}

export interface ReviewParts {
  table: Table;
  rowNumbers: Uint32Array;
  findings?: Findings;
  log?: Log;
  threshold?: number;
}

let stamps = 0;

export function createReview(parts: ReviewParts): Review {
  const { table, rowNumbers, findings = NO_FINDINGS, threshold = FLAG_SCORE } = parts;
  const log = parts.log ?? createLog(table.rowCount);
  const detected = detectedColumns(table, findings);
  const teacher = createTeacher(table, detected, log);
  const suspects = detected.map((_, column) => teachColumn(teacher, column));
  const review: Review = {
    stamp: ++stamps,
    table,
    rowNumbers,
    findings,
    log,
    threshold,
    detected,
    teacher,
    suspects,
    gathered: new Map(),
    listed: new Map(),
  };
  regather(review, everyColumn(review));
  return review;
}

export function setThreshold(review: Review, score: number): void {
  review.threshold = clamp(score, LOWEST_SCORE, 1);
  review.listed.clear();
  regather(review, everyColumn(review));
}

export function everyColumn(review: Review): number[] {
  return [WHOLE_ROW, ...review.table.columns.keys()];
}

/** Brings these columns' flags and groups up to date. New groups join the end of the list, largest and surest first. */
export function regather(review: Review, columns: number[]): void {
  const fresh: Listing[] = [];
  for (const column of columns) {
    for (const listing of review.gathered.get(column)?.listings ?? []) {
      listing.rows = [];
      listing.group = { ...listing.group, open: 0, later: 0 };
    }
    const gathered = column === WHOLE_ROW ? gatherDuplicates(review) : gatherColumn(review, column);
    if (column === WHOLE_ROW) gathered.listings.push(...blockListings(review));
    for (const listing of gathered.listings) {
      const open = listing.rows.filter((row) => !isExcepted(review.log, listing, row)).length;
      listing.group = { ...listing.group, open, later: listing.rows.length - open };
    }
    review.gathered.set(column, gathered);
    fresh.push(...gathered.listings);
  }
  const weight = ({ group, rows }: Listing): number => (group.optional ? 0 : rows.length * group.score ** 2);
  for (const listing of fresh.sort((a, b) => weight(b) - weight(a))) {
    review.listed.set(listing.group.id, listing);
  }
}

export function currentText(review: Review, row: number, column: number): string {
  return decisionAt(review.log, row, column)?.text ?? cellText(review.table, row, column);
}

/** A column as an export would hold it. The original's values keep their codes, even where no row holds them now. */
export function currentColumn(review: Review, column: number): Column {
  const original = review.table.columns[column];
  const newCodes = new Map<string, number>();
  const changed: [row: number, text: string][] = [];
  forEachDecided(review.log, column, (row, { decision: { text } }) => {
    if (text === undefined) return;
    changed.push([row, text]);
    newCodes.set(text, -1);
  });
  if (changed.length === 0) return original;
  const values = [...original.values];
  values.forEach((text, code) => newCodes.has(text) && newCodes.set(text, code));
  newCodes.forEach((code, text) => code < 0 && newCodes.set(text, values.push(text) - 1));
  const codes = original.codes.slice();
  for (const [row, text] of changed) codes[row] = newCodes.get(text)!;
  return columnFromCodes(original.name, values, codes);
}
