// `--gpu`: the command's simulations on WebGPU, through the `webgpu` package.

import { startWorld } from '../gpu/create.ts';
import { requestDevice } from '../gpu/device.ts';
import { planForGpu } from '../gpu/subset.ts';
import { formatOf } from '../text/spatial/either.ts';
import { neighbourRangeIn } from '../world/inspect/index.ts';
import { codeOf, messageOf } from './errors.ts';
import { measuredSpecies, type Simulation } from './simulation.ts';
import type { Scene } from './worlds.ts';

/** Steps × agents between reports of progress, and at most so many steps. */
const WORK_IN_BATCH = 10_000_000;
const MOST_IN_BATCH = 500;

/** One device serves every run. Dawn lives only as long as something refers to its `GPU`. */
let opening: Promise<{ gpu: GPU; device: GPUDevice }> | undefined;

async function open(): Promise<{ gpu: GPU; device: GPUDevice }> {
  const { create } = await import('webgpu').catch((error) => {
    const problem = codeOf(error) === 'ERR_MODULE_NOT_FOUND' ? 'Install it with: npm install webgpu' : messageOf(error);
    throw new Error(`--gpu needs the package "webgpu", which could not be loaded. ${problem}`);
  });
  const gpu = create([]);
  const device = await requestDevice(gpu);
  const { isFallbackAdapter, description } = device.adapterInfo;
  if (isFallbackAdapter)
    process.stderr.write(`The only GPU here is in software (${description}), and is slower than the CPU.\n`);
  return { gpu, device };
}

/** Flips are not counted, as they would need every step's headings to be copied back. */
export async function simulateOnGpu(input: Scene, asked: readonly string[] | undefined): Promise<Simulation> {
  const format = formatOf(input);
  // A scene that cannot go is told so on a machine with no GPU too.
  const planned = planForGpu(input, format);
  const { scene, plans } = planned;
  const species = measuredSpecies(scene, asked);
  opening ??= open();
  const { device } = await opening;
  const world = await startWorld(planned, format, device, false);
  const agents = Object.keys(scene.species).reduce((sum, name) => sum + world.buffers(name).count, 1);
  const batch = Math.min(Math.ceil(WORK_IN_BATCH / agents), MOST_IN_BATCH);
  return {
    scene,
    species,
    range: neighbourRangeIn(plans, species) || undefined,
    async advance(steps, report): Promise<void> {
      for (let left = steps; left > 0; left -= batch) {
        world.step(Math.min(left, batch));
        await device.queue.onSubmittedWorkDone();
        await report?.(world.steps);
      }
    },
    read: (name) => world.read(name),
    flips: () => null,
    resetFlips(): void {},
    dispose: () => world.dispose(),
  };
}
