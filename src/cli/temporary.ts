// A temporary file is named after the process that writes it, so that another can tell when it has been abandoned.

import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { lstat, readdir, unlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from './errors.ts';

/** The host and the process id, if it has them, then random digits. */
const NAME = /^\.turnwise-(?:([\da-f]{12})-([1-9]\d*)-)?[\da-f]{12}\.tmp$/;
const PID_NAMESPACE = '/proc/self/ns/pid';
/** A week, in milliseconds. A process on another host cannot be asked whether it lives, so its file's age must tell. */
const ABANDONED_AFTER = 7 * 24 * 60 * 60 * 1000;

/** Where a process id has its meaning. Two containers may share a host's name and a folder, but not their ids. */
function hostId(): string {
  const namespace = existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : '';
  return createHash('sha256').update(hostname()).update(namespace).digest('hex').slice(0, 12);
}

export function temporaryPath(folder: string): string {
  return join(folder, `.turnwise-${hostId()}-${process.pid}-${randomBytes(6).toString('hex')}.tmp`);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // Another user's process gives EPERM.
    return codeOf(error) !== 'ESRCH';
  }
}

async function removeIfAbandoned(folder: string, name: string): Promise<void> {
  const [, host, pid] = NAME.exec(name) ?? [];
  const path = join(folder, name);
  // A command writes one file at a time, so one with its own id is from an earlier process.
  const isAbandoned =
    host === hostId()
      ? Number(pid) === process.pid || !isAlive(Number(pid))
      : Date.now() - (await lstat(path)).mtimeMs > ABANDONED_AFTER;
  if (isAbandoned) await unlink(path);
}

/** Deletes what killed commands have left in `folder`. A file that it may not delete is no reason to stop. */
export async function removeAbandoned(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(names.filter((name) => NAME.test(name)).map((name) => removeIfAbandoned(folder, name)));
}
