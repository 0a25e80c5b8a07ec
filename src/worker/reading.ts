// Turns the files that the user gives into the parts of a review.
import { InputError } from '../input-error';
import { checkFileSize } from '../table/limits';
import { readTrustedFor } from '../table/match-trusted';
import { refuseLockFile } from '../table/read-sheet';
import type { ReadOptions, Sheet } from '../table/sheet';
import { shapeOfTable, type Source } from './stored-review';

type Trusted = NonNullable<Source['trusted']>;

export async function bytesOf(file: File): Promise<Uint8Array> {
  refuseLockFile(file.name);
  checkFileSize(file.size);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(`${file.name} could not be read. It may be a folder, or it may have been moved.`);
  }
}

export function sourceOf(name: string, sheet: Sheet, options: ReadOptions = {}): Source {
  const { bytes, reading, encodingDoubt, table } = sheet;
  return { name, bytes, reading, options, encodingDoubt, shape: shapeOfTable(table) };
}

/** Throws where the file does not match the table, so that the user hears of it before anything changes. */
export async function takeTrusted(sheet: Sheet, file: File): Promise<Trusted> {
  try {
    const bytes = await bytesOf(file);
    await readTrustedFor(sheet, bytes);
    return { name: file.name, bytes };
  } catch (error) {
    // Two files are in play, so the message says which.
    throw error instanceof InputError ? new InputError(`${file.name}: ${error.message}`) : error;
  }
}
