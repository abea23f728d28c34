// `npm run soak`: the limits and the fuzzed cases that CI has no time for, and a long run of adding and removing.

import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { churn, growthOf } from './churn.ts';
import { supervise, type Tally } from './supervise.ts';
import { tryLimits } from './try-limits.ts';

const LIMITS_HEAP_MEGABYTES = 2048;
const LIMITS_SECONDS = 900;
const PROGRESS_CASES = 5000;
/** Fewer end before the heap has settled. */
const LEAST_STEPS = 10_000;

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(1e9)) },
    cases: { type: 'string', default: '100000' },
    steps: { type: 'string', default: '1000000' },
    'skip-limits': { type: 'boolean' },
  },
});
const [seed, cases, steps] = ['seed', 'cases', 'steps'].map((name) => {
  if (!/^\d{1,9}$/.test(values[name])) throw new Error(`--${name} must be a whole number; got "${values[name]}".`);
  return Number(values[name]);
});
if (steps > 0 && steps < LEAST_STEPS) throw new Error(`--steps must be 0, or at least ${LEAST_STEPS}; got ${steps}.`);

const elapsed = () => `${Math.round(process.uptime())} s`;
const kilobytes = (bytes: number) => Math.round(bytes / 1000);

function onCase({ done, failures }: Tally): void {
  const last = failures.at(-1);
  if (last?.seed === seed + done - 1) {
    console.log(
      `${last.failure}\nTo repeat it: npm run soak -- --seed ${last.seed} --cases 1 --steps 0 --skip-limits\n`,
    );
  }
  if (done % PROGRESS_CASES === 0) console.log(`${done} cases, ${failures.length} failed, at ${elapsed()}`);
}

console.log(`Seed ${seed}`);
if (!values['skip-limits']) console.log(await tryLimits(LIMITS_HEAP_MEGABYTES, LIMITS_SECONDS, '--heavy'));
const { outcomes, failures } = await supervise(seed, cases, { onCase });
for (const outcome of Object.keys(outcomes).sort()) console.log(`${String(outcomes[outcome]).padStart(8)} ${outcome}`);
console.log(`${failures.length} of ${cases} cases failed, at ${elapsed()}`);
if (failures.length > 0) process.exitCode = 1;

if (steps > 0) {
  const samples = churn(seed, steps);
  console.table(
    samples.map(({ steps, heap, wasm }) => ({ steps, 'heap kB': kilobytes(heap), 'wasm kB': kilobytes(wasm) })),
  );
  const { heap, wasm, isFlat } = growthOf(samples);
  const growth = `heap ${kilobytes(heap)} kB, WebAssembly ${kilobytes(wasm)} kB`;
  console.log(`Memory is ${isFlat ? 'flat' : 'growing'} over ${steps} steps (${growth}), at ${elapsed()}`);
  if (!isFlat) process.exitCode = 1;
}
