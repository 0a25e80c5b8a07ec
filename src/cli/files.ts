// Reads the user's files. Every fault names the file and its cause.
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../input-error';
import { checkFileSize } from '../table/limits';
import { readSheet, refuseLockFile } from '../table/read-sheet';
import type { ReadOptions, Sheet } from '../table/sheet';

/** Runs `work`, and puts `path` before the message of any fault that lies in the file. */
export async function withFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const systemFault = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    if (!systemFault && !(error instanceof InputError)) throw error;
    throw new InputError(`${nameOf(path)}: ${systemFault ?? (error as Error).message}`);
  }
}

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** `-` is standard input. */
export async function loadBytes(path: string): Promise<Uint8Array> {
  const status = path === '-' ? undefined : await stat(path);
  if (status?.isDirectory()) throw new InputError('This is a folder, not a file.');
  refuseLockFile(basename(path));
  if (status?.isFile()) {
    checkFileSize(status.size);
    return readFile(path);
  }
  // A pipe's size is known only as it arrives.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of status ? createReadStream(path) : process.stdin) {
    checkFileSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function loadSheet(path: string, options: ReadOptions = {}): Promise<Sheet> {
  return withFile(path, async () => undoubted(await readSheet(await loadBytes(path), options)));
}

/** The page asks about an encoding that garbles the text. Here only an option can answer. */
export function undoubted(sheet: Sheet): Sheet {
  if (!sheet.encodingDoubt) return sheet;
  const { message, likely = 'NAME' } = sheet.encodingDoubt;
  throw new InputError(
    `${message} Give --encoding ${likely}, or --encoding ${sheet.reading.encoding} if that is right.`,
  );
}
