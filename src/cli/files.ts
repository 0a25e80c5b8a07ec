// Reads and writes the user's files. Every fault names the file and its cause.
import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../input-error';
import { checkFileSize } from '../table/limits';
import { readSheet } from '../table/read-sheet';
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
  return withFile(path, async () => readSheet(await loadBytes(path), options));
}

/** Refuses, before any work is done, an output that would destroy one of `inputs` or has no folder to go in. */
export async function checkOutput(path: string, inputs: (string | undefined)[]): Promise<void> {
  await withFile(dirname(path), () => stat(dirname(path)));
  const target = await stat(path).catch(() => undefined);
  if (target?.isDirectory()) throw new InputError(`${path}: This is a folder, not a file.`);
  for (const input of inputs) {
    const source = input && (await stat(input).catch(() => undefined));
    if (source && target?.isFile() && source.dev === target.dev && source.ino === target.ino) {
      throw new InputError(`${path}: Writing there would overwrite an input. Choose another name.`);
    }
  }
}

/** The file appears whole or not at all, and keeps the permissions of any file that it replaces. */
export function saveAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  return withFile(path, async () => {
    const existing = await stat(path).catch(() => undefined);
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) return writeFile(path, contents);
    const target = existing ? await realpath(path) : path;
    const temporary = join(dirname(target), `.oddcell-${randomUUID()}.tmp`);
    const file = await open(temporary, 'wx', existing?.mode);
    try {
      if (existing) await file.chmod(existing.mode);
      await file.writeFile(contents);
      await file.sync();
      await file.close();
      await rename(temporary, target);
    } catch (error) {
      await file.close();
      await rm(temporary, { force: true });
      throw error;
    }
  });
}
