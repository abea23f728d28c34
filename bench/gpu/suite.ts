import { availableParallelism } from 'node:os';
import { createGpuWorld, type GpuWorld } from 'turnwise/gpu';
import { benchmarkFlock, benchmarkScene, runOf } from '../flock/turnwise.ts';
import { printVerdict } from '../report.ts';
import { format, type Suite, startTable } from '../suite.ts';
import { quantile, timeSteps } from '../timing.ts';
import { openDevice, timePasses } from './device.ts';

const PASSES = ['count', 'sort', 'steer', 'move'];
const COUNTS = [100_000, 1_000_000, 10_000_000];
/** For an H100: the most milliseconds of a step, by the number of agents. */
const TARGETS = new Map([
  [1_000_000, 1],
  [16_000_000, 1000 / 60],
]);
const MOST_ON_CPU = 10_000_000;
/** All are among the first 50, while the flock is still evenly spread. */
const ROUNDS = 4;
const STEPS_IN_ROUND = 10;
/** Milliseconds that one side may spend on one count. */
const BUDGET = 5000;
/** Once a step takes more milliseconds than this, as in software, a larger count would take many minutes. */
const SLOWEST_STEP = 1500;

/** The milliseconds of a step, from the call until the device has finished. */
async function timeRound(world: GpuWorld, steps: number): Promise<number> {
  const start = performance.now();
  world.step(steps);
  await world.device.queue.onSubmittedWorkDone();
  return (performance.now() - start) / steps;
}

async function measureGpu(device: GPUDevice, count: number): Promise<{ step: number; passes: Map<string, number> }> {
  const world = await createGpuWorld(benchmarkScene(count), { device });
  const steps = (await timeRound(world, 1)) * ROUNDS * STEPS_IN_ROUND < BUDGET ? STEPS_IN_ROUND : 1;
  const times: number[] = [];
  for (const end = performance.now() + BUDGET; times.length < ROUNDS && performance.now() < end; )
    times.push(await timeRound(world, steps));
  const passes = await timePasses(device, () => world.step());
  // A read throws any fault that the device has met.
  await world.read('bird');
  world.dispose();
  return { step: quantile(times, 0.5), passes };
}

function measureCpu(count: number): number {
  const flock = runOf(benchmarkFlock(count, availableParallelism()));
  flock.step();
  const times = timeSteps(flock, ROUNDS * STEPS_IN_ROUND, BUDGET);
  flock.dispose?.();
  return quantile(times, 0.5);
}

export const run: Suite = async ({ quick }) => {
  const device = await openDevice();
  if (!device) {
    console.log('\nThe GPU is not measured: WebGPU has no adapter here.');
    return;
  }
  const { vendor, device: model, description, isFallbackAdapter } = device.adapterInfo;
  const cpu = `CPU, ${availableParallelism()} threads`;
  const title = `The benchmark flock on ${vendor} ${model} (${description}), in ms a step`;
  const printRow = startTable(title, ['Agents', ...PASSES, 'Whole step', cpu, 'CPU over GPU']);
  const counts = quick ? [10_000] : [...new Set([...COUNTS, ...(isFallbackAdapter ? [] : TARGETS.keys())])];
  const show = (value: number | undefined): string => (value === undefined ? '-' : format(value, value < 100 ? 2 : 0));
  const steps = new Map<number, number>();
  for (const count of counts) {
    if (Math.max(...steps.values()) > SLOWEST_STEP) {
      console.log(`- ${format(count)} is not measured: this adapter is too slow.`);
      continue;
    }
    try {
      const { step, passes } = await measureGpu(device, count);
      const onCpu = count <= MOST_ON_CPU ? measureCpu(count) : undefined;
      printRow([
        format(count),
        ...[...PASSES.map((pass) => passes.get(pass)), step, onCpu, onCpu && onCpu / step].map(show),
      ]);
      steps.set(count, step);
    } catch (error) {
      console.log(`- ${format(count)} is not measured: ${(error as Error).message}`);
    }
  }
  console.log();
  if (isFallbackAdapter)
    console.log("- This adapter is software that runs on the CPU. Its times say nothing of a GPU's.");
  for (const [count, most] of isFallbackAdapter ? [] : TARGETS) {
    const step = steps.get(count);
    if (step !== undefined)
      printVerdict(`${format(count)} agents`, `${show(step)} ms`, `on an H100, at most ${show(most)}`, step <= most);
  }
  device.destroy();
};
