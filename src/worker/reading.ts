// Turns the files that the user gives into the parts of a review.
import { InputError } from '../input-error';
import { checkFileSize } from '../table/limits';
import { matchTrusted } from '../table/match-trusted';
import { readSheet } from '../table/read-sheet';
import type { ReadOptions, Sheet } from '../table/sheet';
import type { Table } from '../table/table';
import { shapeOfTable, type Source } from './stored-review';

type Trusted = NonNullable<Source['trusted']>;

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(`${file.name} could not be read. It may be a folder, or it may have been moved.`);
  }
}

export function sourceOf(name: string, sheet: Sheet, options: ReadOptions = {}): Source {
  return { name, bytes: sheet.bytes, reading: sheet.reading, options, shape: shapeOfTable(sheet.table) };
}

export async function readTrusted(table: Table, { name, bytes }: Trusted): Promise<Table> {
  const sheet = await readSheet(bytes).catch((error: Error) => {
    throw error instanceof InputError ? new InputError(`The trusted file ${name}: ${error.message}`) : error;
  });
  return matchTrusted(table, sheet.table);
}

/** Throws where the file does not match the table, so that the user hears of it before anything changes. */
export async function takeTrusted(table: Table, file: File): Promise<Trusted> {
  const trusted = { name: file.name, bytes: await bytesOf(file) };
  await readTrusted(table, trusted);
  return trusted;
}
