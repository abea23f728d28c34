// Which species a watch measures.

import type { World as SpatialWorld } from '../3d/index.ts';
import type { AnyScene, AnySpecies } from '../scene/index.ts';
import { checkName, refuse } from '../steer/check.ts';
import type { World } from '../world/index.ts';
import { motionOf } from '../world/inspect/index.ts';

export type EitherWorld = World | SpatialWorld;

export function checkSpecies(scene: AnyScene, species: string | readonly string[]): string[] {
  const known = Object.keys(scene.species);
  const names: readonly string[] = Array.isArray(species) ? species : [species];
  if (names.length === 0) refuse('species', species, 'a name or a list of at least one');
  for (const name of names) {
    if (known.length === 0) refuse('species', name, 'left out, as the scene has no species');
    checkName('species', name, known);
  }
  return [...new Set(names)];
}

function hasSpeedOrRule({ speed, steer, agents }: AnySpecies): boolean {
  return speed > 0 || steer.length > 0 || agents.some(({ speed = 0 }) => speed > 0);
}

/** Those that the scene gives a speed or a rule, and those in `others`, in the scene's order. */
export function movingSpecies({ species }: AnyScene, others: ReadonlySet<string>): string[] {
  return Object.keys(species).filter((name) => others.has(name) || hasSpeedOrRule(species[name]));
}

export function movesAtOwnSpeed(world: EitherWorld, species: string): boolean {
  return motionOf(world, species).speed?.some((speed) => speed > 0) ?? false;
}
