import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Run, timeSteps } from './timing.ts';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** Bytes of live objects and array buffers. Node counts WebAssembly memories in neither, so add those. */
function liveBytes(): number {
  // The second collection waits for the buffers that the first one frees in the background.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Creates a run and times its steps. The bytes are all that it then holds, fixed costs included. */
export function measure(create: () => Run, steps: number, budget?: number): { times: number[]; bytes: number } {
  const before = liveBytes();
  const run = create();
  run.step();
  const times = timeSteps(run, steps, budget);
  const bytes = liveBytes() - before + (run.wasmBytes?.() ?? 0);
  run.dispose?.();
  return { times, bytes };
}
