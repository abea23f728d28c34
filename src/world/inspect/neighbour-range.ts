import { neighbourRangeIn } from '../../plan/index.ts';
import { runnerOf } from '../api/runner-of.ts';
import type { AnyWorld } from './motion.ts';

/** The longest finite range at which any of these species senses any of them, or 0. */
export function neighbourRange(world: AnyWorld, names: readonly string[]): number {
  return neighbourRangeIn(
    runnerOf(world).engine.store.populations.map(({ plan }) => plan),
    names,
  );
}
