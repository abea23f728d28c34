import { extname } from 'node:path';
import { setEnvironmentData } from 'node:worker_threads';
import type { Measured, Task } from './worker.ts';

const EXTENSION = extname(import.meta.url);
const WORKER = {
  filename: new URL(`./thread${EXTENSION}`, import.meta.url).href,
  // Run from source, the worker needs the TypeScript loader, which Node 20 hands to a process but not to a thread.
  ...(EXTENSION === '.ts' && { runtime: 'child_process' as const, execArgv: process.execArgv }),
};

export type Pool = {
  /** Fails if its worker throws or exits, or if one has done so between runs. */
  run(task: Task): Promise<Measured>;
  destroy(): Promise<void>;
};

export async function startPool(threads: number, plugin: Task['plugin']): Promise<Pool> {
  const { Tinypool } = await import('tinypool');
  setEnvironmentData('plugin', plugin);
  const pool = new Tinypool({ ...WORKER, minThreads: threads, maxThreads: threads });
  let isDestroyed = false;
  let idleFailure: unknown;
  pool.on('error', (error) => {
    idleFailure ??= error;
  });
  // Tinypool notices when a process exits, but would wait for ever on a thread that has.
  for (const thread of pool.threads.filter(({ runtime }) => runtime === 'worker_threads')) {
    thread.once('exit', (code) => {
      if (!isDestroyed) thread.emit('error', new Error(`its worker exited with code ${code}.`));
    });
  }
  return {
    run: (task) => (idleFailure ? Promise.reject(idleFailure) : pool.run(task)),
    destroy(): Promise<void> {
      isDestroyed = true;
      return pool.destroy();
    },
  };
}
