// A review as it is kept, in the browser and in a downloaded file. The table is read again from the original bytes.
import type { RoleChoice } from '../detect/findings';
import { InputError } from '../input-error';
import type { CheckResult } from '../pipeline/check';
import { ROW_LAYOUT, type Step } from '../review/log';
import { pack, unpack } from '../review/packed-file';
import type { Profile } from '../review/profile/profile';
import type { Reading, ReadOptions } from '../table/sheet';
import type { Table } from '../table/table';

/** What the user gave. */
export interface Source {
  name: string;
  bytes: Uint8Array;
  reading: Reading;
  options: ReadOptions;
  /** Rows and columns, as they were read when the decisions were made. */
  shape: [number, number];
  trusted?: { name: string; bytes: Uint8Array };
  profile?: Profile;
}

/** A finished check, and the user's roles as they stood for it. */
export interface Checked extends CheckResult {
  roles: Settings['roles'];
  /** The share of its training that the network had, where the user stopped it. */
  stoppedAt?: number;
}

export interface Settings {
  /** How many of the steps stand. The rest have been undone. */
  applied: number;
  threshold: number;
  roles: (RoleChoice | undefined)[];
  place?: unknown;
}

export interface StoredReview {
  source: Source;
  checked?: Checked;
  steps: Step[];
  settings: Settings;
}

export function packReview(stored: StoredReview): Promise<Blob> {
  return pack('review', stored);
}

export function unpackReview(file: Blob): Promise<StoredReview> {
  return unpack<StoredReview>('review', file, ({ source, checked, steps, settings }) => {
    const [rowCount, columnCount] = source.shape;
    const isStep = ({ rows, columns, picks, decisions }: Step): boolean =>
      rows.every((row, at) => row < rowCount && columns[at] >= ROW_LAYOUT && columns[at] < columnCount) &&
      picks.every((pick) => decisions[pick]);
    const findings = checked?.findings.cells ?? [];
    return (
      source.bytes instanceof Uint8Array &&
      settings.applied <= steps.length &&
      steps.every(isStep) &&
      findings.every(({ row, column }) => row < rowCount && column < columnCount)
    );
  });
}

export function shapeOfTable({ rowCount, columns }: Table): Source['shape'] {
  return [rowCount, columns.length];
}

/** Decisions name cells by position, so they must never be laid over a table that reads differently. */
export function checkShape(source: Source, table: Table): void {
  if (String(source.shape) === String(shapeOfTable(table))) return;
  throw new InputError(
    'This review’s file no longer reads as it did, so its decisions cannot be laid over it.',
  );
}
