// Starts workers in Node or in a browser. Neither is imported, so the same bundle serves both.

import { warnOnce } from '../../checks.ts';
import type { Heap } from '../../kernel/heap.ts';
import { type Orders, WORKER_SOURCE } from './board.ts';

export interface Watcher {
  /** The worker failed or exited. */
  ended(cause: unknown): void;
  /** The page would not let it start, so it took no work. */
  refused(): void;
}

export interface Host {
  /** Whether this thread may sleep while it waits. A page's main thread may not. */
  readonly maySleep: boolean;
  /** Returns a function that stops the worker. */
  start(orders: Orders, watcher: Watcher): () => void;
}

function nodeHost(threads: typeof import('node:worker_threads')): Host {
  return {
    maySleep: true,
    start(orders: Orders, { ended }: Watcher): () => void {
      const source = `(${WORKER_SOURCE})(require('node:worker_threads').workerData)`;
      // The program's own flags, such as a loader or --input-type, are not for this script.
      const worker = new threads.Worker(source, { eval: true, workerData: orders, execArgv: [] });
      worker.on('error', ended).on('exit', (code) => ended(new Error(`It exited with code ${code}.`)));
      worker.unref();
      return () => void worker.terminate();
    },
  };
}

const pageHost: Host = {
  maySleep: false,
  start(orders: Orders, { ended, refused }: Watcher): () => void {
    const source = `onmessage = ({ data }) => (${WORKER_SOURCE})(data)`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    let worker: Worker | undefined;
    try {
      worker = new Worker(url);
      // Only an error from a script that ran has a message.
      worker.onerror = ({ message }) => (message ? ended(new Error(message)) : refused());
    } catch {
      // A policy that requires Trusted Types refuses at once. The caller hears of it as it does of the others: later.
      queueMicrotask(refused);
    }
    worker?.postMessage(orders);
    return () => {
      worker?.terminate();
      URL.revokeObjectURL(url);
    };
  },
};

/** Undefined where threads cannot share memory. */
export function findHost(): Host | undefined {
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  if (threads) return nodeHost(threads);
  return globalThis.crossOriginIsolated && typeof Worker === 'function' ? pageHost : undefined;
}

const NOT_ISOLATED =
  'threads need a cross-origin-isolated page. Serve it with ' +
  '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".';
const OLD_NODE = 'threads need process.getBuiltinModule, which came with Node 20.16 and 22.3.';
const NO_WORKERS = 'this host has no workers that can share memory.';
const NO_SHARED_MEMORY = 'this host would not give it a memory that threads can share.';
export const WORKERS_REFUSED: string =
  'the page did not let its workers start. ' +
  'A Content-Security-Policy must allow "worker-src blob:", and must not require Trusted Types.';

/** The results are the same on one thread, so this is no reason to stop a program. */
export function warnOfOneThread(wanted: number, reason: string): void {
  warnOnce(reason, `Turnwise runs on one thread, not ${wanted}: ${reason}`);
}

function whyNoHost(): string {
  if (globalThis.crossOriginIsolated === false) return NOT_ISOLATED;
  return globalThis.process?.versions?.node ? OLD_NODE : NO_WORKERS;
}

/** How many of the threads asked for can be started here. */
export function availableThreads(wanted: number): number {
  if (wanted === 1 || findHost()) return wanted;
  warnOfOneThread(wanted, whyNoHost());
  return 1;
}

/** How many of the threads asked for can work on the memory that the host gave. */
export function threadsOn({ isShared, sharedLimit }: Heap, wanted: number): number {
  if (wanted > 1 && !isShared) warnOfOneThread(wanted, NO_SHARED_MEMORY);
  if (sharedLimit) {
    const limit = `a world can use at most ${sharedLimit} MB, as this host would share no more`;
    warnOnce('shared memory', `Turnwise runs on ${wanted} threads with less memory: ${limit}.`);
  }
  return isShared ? wanted : 1;
}
