const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of its path is not a folder',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A command line that is wrong whatever the files hold. */
export class UsageError extends Error {}

/** Reads options that commander cannot check one by one. */
export function asUsage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** The system's code for an error, such as "ENOENT", if it has one. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A file system error in plain words, naming the path that the user gave. */
export function fileError(action: 'read' | 'write', path: string, error: unknown): Error {
  return new Error(`Cannot ${action} ${path}: ${CAUSES[codeOf(error) ?? ''] ?? messageOf(error)}.`, { cause: error });
}

/** Does a step of writing `path`, and explains its failure. */
export function writing<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw fileError('write', path, error);
  }
}
