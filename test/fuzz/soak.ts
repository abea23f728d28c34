// `npm run soak`: the limits and the fuzzed cases that CI has no time for, and long runs of coming and going.

import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { create } from 'webgpu';
import { softwareGpuEnvironment } from '../../scripts/software-gpu.ts';
import { churn, growthOf } from './churn.ts';
import { gpuCase, gpuChurn } from './gpu.ts';
import { supervise, type Tally } from './supervise.ts';
import { tryLimits } from './try-limits.ts';

const LIMITS_HEAP_MEGABYTES = 2048;
const LIMITS_SECONDS = 900;
const PROGRESS_REPORTS = 20;
/** Fewer end before the heap has settled. */
const LEAST_STEPS = 100_000;
/** A step with new rules costs about as much as this many others. */
const NEW_RULES_COST = 10;
const GPU_CHURN_ROUNDS = 100;

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(1e9)) },
    cases: { type: 'string', default: '100000' },
    games: { type: 'string', default: '300' },
    gpu: { type: 'string', default: '50' },
    steps: { type: 'string', default: '100000' },
    'skip-limits': { type: 'boolean' },
    only: { type: 'string' },
  },
});
const PARTS = ['cases', 'games', 'gpu', 'steps'];
if (values.only && !PARTS.includes(values.only))
  throw new Error(`--only must be one of ${PARTS.join(', ')}; got "${values.only}".`);
const [seed, cases, games, gpuCases, steps] = ['seed', ...PARTS].map((name) => {
  if (!/^\d{1,9}$/.test(values[name])) throw new Error(`--${name} must be a whole number; got "${values[name]}".`);
  return name === 'seed' || name === (values.only ?? name) ? Number(values[name]) : 0;
});
if (steps > 0 && steps < LEAST_STEPS) throw new Error(`--steps must be 0, or at least ${LEAST_STEPS}; got ${steps}.`);

const elapsed = () => `${Math.round(process.uptime())} s`;
const kilobytes = (bytes: number) => Math.round(bytes / 1000);

function reportFailure(part: string, failed: number, failure: unknown): void {
  console.log(failure, `\nTo repeat it: npm run soak -- --seed ${failed} --only ${part} --${part} 1\n`);
  process.exitCode = 1;
}

function reportOutcomes(outcomes: Record<string, number>): void {
  for (const outcome of Object.keys(outcomes).sort())
    console.log(`${String(outcomes[outcome]).padStart(8)} ${outcome}`);
}

async function tryCases(part: string, count: number): Promise<void> {
  function onCase({ done, failures }: Tally): void {
    const last = failures.at(-1);
    if (last?.seed === seed + done - 1) reportFailure(part, last.seed, last.failure);
    if (done % Math.ceil(count / PROGRESS_REPORTS) === 0)
      console.log(`${done} ${part}, ${failures.length} failed, at ${elapsed()}`);
  }
  const { outcomes, failures } = await supervise(seed, count, { onCase, isLong: part === 'games' });
  reportOutcomes(outcomes);
  console.log(`${failures.length} of ${count} ${part} failed, at ${elapsed()}`);
}

function reportMemory(isFlat: boolean, details: string): void {
  console.log(`Memory is ${isFlat ? 'flat' : 'growing'} ${details}, at ${elapsed()}`);
  if (!isFlat) process.exitCode = 1;
}

function tryChurn(dimensions: number, count: number, hasNewRules = false): void {
  const samples = churn(seed, count, { dimensions, hasNewRules });
  console.table(
    samples.map(({ steps, heap, wasm }) => ({ steps, 'heap kB': kilobytes(heap), 'wasm kB': kilobytes(wasm) })),
  );
  const { heap, wasm, isFlat } = growthOf(samples);
  const run = `${count} steps in ${dimensions}D${hasNewRules ? ', each with new rules' : ''}`;
  reportMemory(isFlat, `over ${run} (heap ${kilobytes(heap)} kB, WebAssembly ${kilobytes(wasm)} kB)`);
}

Object.assign(process.env, softwareGpuEnvironment());
/** A device works only while this is held. */
const gpu = gpuCases > 0 ? create([]) : undefined;

async function tryGpu(): Promise<void> {
  const device = await (await gpu.requestAdapter())?.requestDevice();
  if (!device) return console.log('WebGPU has no adapter here, so its cases are skipped.');
  const outcomes = {};
  const note = (outcome: string) =>
    Object.assign(outcomes, { [`GPU: ${outcome}`]: (outcomes[`GPU: ${outcome}`] ?? 0) + 1 });
  for (let each = seed; each < seed + gpuCases; each++)
    await gpuCase(each, note, device).catch((error) => reportFailure('gpu', each, error));
  reportOutcomes(outcomes);
  const growth = await gpuChurn(seed, GPU_CHURN_ROUNDS, device);
  reportMemory(growth === 0, `over ${GPU_CHURN_ROUNDS} rounds on the GPU (buffers ${kilobytes(growth)} kB)`);
  device.destroy();
}

console.log(`Seed ${seed}`);
if (!values['skip-limits'] && !values.only)
  console.log(await tryLimits(LIMITS_HEAP_MEGABYTES, LIMITS_SECONDS, '--heavy'));
if (cases > 0) await tryCases('cases', cases);
if (games > 0) await tryCases('games', games);
if (gpu) await tryGpu();
if (steps > 0) {
  for (const dimensions of [2, 3]) tryChurn(dimensions, steps);
  tryChurn(2 + (seed % 2), Math.ceil(steps / NEW_RULES_COST), true);
}
