import { Option } from 'commander';
import type { Plugin } from './plugin.ts';
import { type Simulation, simulateOnCpu } from './simulation.ts';
import { openWorld, type Scene } from './worlds.ts';

export function gpuOption(): Option {
  return new Option('--gpu', 'steps on the GPU, through the package "webgpu"');
}

/** `species` are those to measure. The GPU's code is loaded only if it is asked for. */
export async function openSimulation(
  scene: Scene,
  plugin: Plugin,
  { gpu, species }: { gpu?: boolean; species?: readonly string[] },
): Promise<Simulation> {
  if (gpu) return (await import('./gpu.ts')).simulateOnGpu(scene, species);
  return simulateOnCpu(await openWorld(scene, plugin), species);
}
