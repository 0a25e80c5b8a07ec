// Writes a file of the user's, whole or not at all.
import { randomUUID } from 'node:crypto';
import { constants, rmSync, type Stats } from 'node:fs';
import { access, open, realpath, rename, stat, writeFile, type FileHandle } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../input-error';
import { withFile } from './files';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const WRITE_BITS = 0o222;

/** Refuses, before any work is done, an output that is read-only, has no folder, or would destroy one of `inputs`. */
export async function checkOutput(path: string, inputs: (string | undefined)[]): Promise<void> {
  await withFile(dirname(path), () => stat(dirname(path)));
  const target = await stat(path).catch(() => undefined);
  if (target?.isDirectory()) throw new InputError(`${path}: This is a folder, not a file.`);
  if (!target?.isFile()) return;
  // Replacing a file takes only the right to its folder, and root may write to any.
  if ((target.mode & WRITE_BITS) === 0)
    throw new InputError(`${path}: The file is read-only. Choose another name.`);
  await withFile(path, () => access(path, constants.W_OK));
  for (const input of inputs) {
    const source = input && (await stat(input).catch(() => undefined));
    if (source && source.dev === target.dev && source.ino === target.ino) {
      throw new InputError(`${path}: Writing there would overwrite an input. Choose another name.`);
    }
  }
}

/** It keeps the owner and the permissions of any file that it replaces, and leaves nothing behind if interrupted. */
export function saveAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  return withFile(path, async () => {
    const existing = await stat(path).catch(() => undefined);
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) return writeFile(path, contents);
    const target = existing ? await realpath(path) : path;
    const temporary = join(dirname(target), `.oddcell-${randomUUID()}.tmp`);
    const cleanUp = (): void => {
      rmSync(temporary, { force: true });
      for (const signal of SIGNALS) process.off(signal, onSignal);
    };
    const onSignal = (signal: NodeJS.Signals): void => {
      cleanUp();
      process.kill(process.pid, signal);
    };
    for (const signal of SIGNALS) process.on(signal, onSignal);
    try {
      const file = await open(temporary, 'wx', existing?.mode);
      await fill(file, contents, existing).finally(() => file.close());
      await rename(temporary, target);
    } finally {
      cleanUp();
    }
  });
}

async function fill(
  file: FileHandle,
  contents: string | Uint8Array,
  replaced: Stats | undefined,
): Promise<void> {
  if (replaced) {
    const { uid, gid } = await file.stat();
    if (uid !== replaced.uid || gid !== replaced.gid) {
      await file.chown(replaced.uid, replaced.gid).catch(() => {
        throw new InputError('Replacing the file would change its owner or its group. Choose another name.');
      });
    }
    await file.chmod(replaced.mode);
  }
  await file.writeFile(contents);
  await file.sync();
}
