import assert from 'node:assert';
import { isClearError } from './valid.ts';

/** Runs `call`, and returns its error if that is a clear one. */
export function refusalOf(call: () => void): Error | undefined {
  try {
    call();
    return undefined;
  } catch (error) {
    // An assertion that fails in a handler comes back as the cause of a clear error.
    if (!isClearError(error) || error.cause instanceof assert.AssertionError) throw error;
    return error;
  }
}
