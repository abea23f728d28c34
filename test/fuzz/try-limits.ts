import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const TRIALS = fileURLToPath(new URL('./limit-trials.ts', import.meta.url));

/** Runs limit-trials.ts with a cap on its heap and its time, and returns what it prints. It rejects if a trial fails. */
export async function tryLimits(heapMegabytes: number, seconds: number, ...flags: string[]): Promise<string> {
  const args = ['--import', 'tsx', `--max-old-space-size=${heapMegabytes}`, TRIALS, ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
  });
  return stdout;
}
