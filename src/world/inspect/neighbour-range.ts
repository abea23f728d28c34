import { neighbourRangeIn, planScene } from '../../plan/index.ts';
import type { AnyScene, SceneFormat } from '../../scene/index.ts';
import { runnerOf } from '../api/world.ts';
import type { AnyWorld } from './motion.ts';

/** The longest finite range at which any of these species senses any of them, or 0. */
export function neighbourRange(world: AnyWorld, names: readonly string[]): number {
  return neighbourRangeIn(
    runnerOf(world).engine.store.populations.map(({ plan }) => plan),
    names,
  );
}

/** The same for a scene that runs elsewhere. */
export function neighbourRangeOfScene(scene: AnyScene, format: SceneFormat, names: readonly string[]): number {
  return neighbourRangeIn(planScene(scene, format), names);
}
