// Gets a world its WebAssembly memory, from hosts that do not always grant what is asked.

export const WORD_BYTES = 4;
export const PAGE_BYTES = 65536;
/** All that 32-bit addresses reach: 4 GiB. */
export const MOST_PAGES = 65536;
/** 256 MiB. Threads are not worth a lower limit than this. */
const LEAST_SHARED_PAGES = 4096;

const NO_ADDRESSES =
  'There is no room for the memory of another world. Each world reserves about 10 GB of address space, however little ' +
  'it uses, and this process has run out. Call dispose() on the worlds that you have finished with: a Chromium page ' +
  'holds about 125. Under "ulimit -v", raise the limit, or start Node with --disable-wasm-trap-handler, ' +
  'which reserves less, and use one thread (for a sweep, --jobs 1).';

/** @internal Kept out of the published types, which must compile in a project with no DOM. */
export interface Grant {
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
  /** The most that it can grow to. */
  readonly mostPages: number;
}

function request(isShared: boolean, mostPages: number): Grant | RangeError {
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: mostPages, shared: isShared });
    return { memory, isShared, mostPages };
  } catch (error) {
    if (error instanceof RangeError) return error;
    throw error;
  }
}

/**
 * One page to start with. A shared memory cannot move, so a host sets its whole maximum aside at once, and Safari on
 * iOS refuses a large one. Then it gives a lower maximum, or failing that a memory that is not shared.
 * @internal
 */
export function openMemory(wantsShared: boolean): Grant {
  for (let pages = MOST_PAGES; wantsShared && pages >= LEAST_SHARED_PAGES; pages /= 2) {
    const grant = request(true, pages);
    if ('memory' in grant) return grant;
  }
  const grant = request(false, MOST_PAGES);
  if ('memory' in grant) return grant;
  throw new Error(NO_ADDRESSES, { cause: grant });
}
