import { accessSync, closeSync, constants, existsSync, openSync, realpathSync, rmSync, statSync } from 'node:fs';
import { type FileHandle, open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError, writing } from './errors.ts';
import { removeAbandoned, temporaryPath } from './temporary.ts';

const PERMISSION_BITS = 0o777;

/** Resolves once the system has taken the data, so a slow disk slows the writer and nothing piles up. */
export type Write = (data: string | Uint8Array) => Promise<void>;

// Alone, signal-exit would die of this signal. With another listener, the write that is too large fails with its cause.
process.on('SIGXFSZ', () => {});

/** Finds a folder that is missing or cannot be written to, before the work and not after it. */
export function checkFolderOf(path: string): void {
  writing(path, () => accessSync(dirname(path), constants.W_OK));
}

/**
 * Calls `produce` to write a file, which takes the place of `path` only once it is whole. After a failure or a
 * signal, `path` is as it was. A pipe or a device cannot be replaced, so it is written to directly.
 */
export async function writeAtomically(path: string, produce: (write: Write) => Promise<void>): Promise<void> {
  const fail = (error: unknown): never => {
    throw fileError('write', path, error);
  };
  const fill = async (file: FileHandle): Promise<void> => {
    try {
      await produce((data) => file.writeFile(data).catch(fail));
    } finally {
      await file.close().catch(fail);
    }
  };

  const existing = writing(path, () => statSync(path, { throwIfNoEntry: false }));
  if (existing && !existing.isFile()) return fill(await open(path, 'w').catch(fail));
  if (existing) writing(path, () => accessSync(path, constants.W_OK));
  const target = existing ? realpathSync(path) : path;
  await removeAbandoned(dirname(target));
  const temporary = temporaryPath(dirname(target));
  // A failure ends the command, so this covers that too.
  const release = onExit(() => {
    if (existsSync(temporary)) rmSync(temporary);
  });
  // Made synchronously, so that no signal handler can run between the request and the file's existence.
  writing(path, () => closeSync(openSync(temporary, 'wx', existing && existing.mode & PERMISSION_BITS)));
  await fill(await open(temporary, 'r+').catch(fail));
  await rename(temporary, target).catch(fail);
  release();
}

/** Writes a whole file in one go, as `writeAtomically` does. */
export function writeFileAtomically(path: string, data: string | Uint8Array): Promise<void> {
  return writeAtomically(path, (write) => write(data));
}
