// All that `run` and a sweep ask of a world, so that they do not care where it is stepped.

import { frameOf, joinFrames, type WorldFrame } from '../lab/frames.ts';
import { watch } from '../lab/index.ts';
import { checkSpecies, movingSpecies } from '../lab/species.ts';
import type { AnyScene } from '../scene/index.ts';
import { neighbourRange } from '../world/inspect/index.ts';
import type { World } from './worlds.ts';

export interface Simulation {
  readonly scene: AnyScene;
  /** Those that are measured, as one crowd. */
  readonly species: readonly string[];
  /** The longest finite range at which they sense each other, if there is one. */
  readonly range: number | undefined;
  /** Takes these steps. Now and then, and at the end, it tells `report` how many the world has taken in all. */
  advance(steps: number, report?: (taken: number) => Promise<void> | undefined): Promise<void>;
  /** The columns hold until the next `advance`. */
  read(species: string): Promise<WorldFrame>;
  /** Flips an agent a second. They need every step's headings, so a simulation that does not see those gives null. */
  flips(): number | null;
  resetFlips(): void;
  dispose(): void;
}

/** The default is the species that a watcher would measure. Nothing in a command changes those as it runs. */
export function measuredSpecies(scene: AnyScene, asked: readonly string[] | undefined): string[] {
  return asked ? checkSpecies(scene, asked) : movingSpecies(scene, new Set());
}

export function simulateOnCpu(world: World, asked: readonly string[] | undefined): Simulation {
  const { scene } = world;
  const species = measuredSpecies(scene, asked);
  const watcher = watch(world, { species: asked, measures: ['flips'] });
  return {
    scene,
    species,
    range: neighbourRange(world, species) || undefined,
    async advance(steps, report): Promise<void> {
      for (let step = 0; step < steps; step++) {
        world.step();
        watcher.update();
        if (report) await report(world.steps);
      }
    },
    read: async (name) => frameOf(world, name),
    flips: () => watcher.read().flips,
    resetFlips: watcher.reset,
    dispose: () => world.dispose(),
  };
}

/** The default is every species, in the scene's order. */
export function readEach(
  simulation: Simulation,
  species: readonly string[] = Object.keys(simulation.scene.species),
): Promise<WorldFrame[]> {
  return Promise.all(species.map((name) => simulation.read(name)));
}

export async function readCrowd(simulation: Simulation): Promise<WorldFrame> {
  return joinFrames(simulation.scene, await readEach(simulation, simulation.species));
}
