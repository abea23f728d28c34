// Runs cases in a child process, since only from outside can a hang or a crash be told and blamed on a seed.

import { fork } from 'node:child_process';

/** A case takes milliseconds. This leaves room for a busy machine. */
const HANG_SECONDS = 30;
const LONG_HANG_SECONDS = 200;
const START_SECONDS = 100;
const HEAP_MEGABYTES = 512;

export interface Tally {
  done: number;
  /** How often each outcome came. */
  outcomes: Record<string, number>;
  failures: { seed: number; failure: string }[];
}

export interface Supervision {
  /** Called after each case. */
  onCase?: (tally: Tally) => void;
  /** Whether to run the long kinds of case in place of the quick ones. */
  isLong?: boolean;
  worker?: URL;
  hangSeconds?: number;
}

export async function supervise(firstSeed: number, count: number, options: Supervision = {}): Promise<Tally> {
  const { onCase, isLong = false, worker = new URL('./worker.ts', import.meta.url) } = options;
  const { hangSeconds = isLong ? LONG_HANG_SECONDS : HANG_SECONDS } = options;
  const tally: Tally = { done: 0, outcomes: {}, failures: [] };
  function record({ outcomes = [], failure }: { outcomes?: string[]; failure?: string }): void {
    for (const outcome of outcomes) tally.outcomes[outcome] = (tally.outcomes[outcome] ?? 0) + 1;
    if (failure) tally.failures.push({ seed: firstSeed + tally.done, failure });
    tally.done++;
    onCase?.(tally);
  }

  while (tally.done < count) {
    const execArgv = ['--import', 'tsx', `--max-old-space-size=${HEAP_MEGABYTES}`];
    const child = fork(worker, [firstSeed + tally.done, firstSeed + count, isLong].map(String), { execArgv });
    const killAfter = (seconds: number) => setTimeout(() => child.kill('SIGKILL'), seconds * 1000);
    let watchdog = killAfter(Math.max(START_SECONDS, hangSeconds));
    child.on('message', (report) => {
      clearTimeout(watchdog);
      watchdog = killAfter(hangSeconds);
      record(report as object);
    });
    const ending = await new Promise((resolve) => child.on('close', (status, signal) => resolve(signal ?? status)));
    clearTimeout(watchdog);
    if (tally.done === count) break;
    // Node's own status for a module that does not load. Every other case would fail in the same way.
    if (ending === 1 && tally.done === 0) throw new Error('The cases could not be started.');
    record({ failure: child.killed ? 'It hung.' : `It crashed with ${ending}.` });
  }
  return tally;
}
