// The largest file that Oddcell takes. Past any of these it refuses, and names the limit.
import { InputError } from '../input-error';

export const LIMITS = {
  /** Each as many as a worksheet holds. Blank rows do not count. */
  rows: 1_048_576,
  columns: 16_384,
  /** Rows times columns: a full-length table may have 200 columns. */
  cells: 210_000_000,
  bytes: 300_000_000,
  cellLength: 1_000_000,
};

const UNITS: Record<keyof typeof LIMITS, string> = {
  rows: 'rows',
  columns: 'columns',
  cells: 'cells',
  bytes: 'MB',
  cellLength: 'characters in one cell',
};

export function overLimit(limit: keyof typeof LIMITS): InputError {
  const amount = limit === 'bytes' ? LIMITS.bytes / 1e6 : LIMITS[limit];
  return new InputError(
    `The file has more than ${amount.toLocaleString('en')} ${UNITS[limit]}, which is the most that Oddcell reads.`,
  );
}

export function checkFileSize(size: number): void {
  if (size === 0) throw new InputError('The file is empty.');
  if (size > LIMITS.bytes) throw overLimit('bytes');
}
