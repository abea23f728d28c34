import { readFileSync, statSync } from 'node:fs';
import { codeOf, fileError } from './errors.ts';

/** A file's bytes, or none if it does not exist. */
export function readIfPresent(path: string): Buffer {
  try {
    // Reading a pipe or a terminal would wait for ever.
    if (!statSync(path).isFile()) throw new Error('it is not a plain file');
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return Buffer.alloc(0);
    throw fileError('read', path, error);
  }
}
