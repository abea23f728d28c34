// The way to a world's private state. It stands apart from the world's class, so that a bundle with only a view of a
// GPU world holds no engine.

import { refuse } from '../../scene/errors.ts';
import type { Runner } from './runner.ts';

export const RUNNER = Symbol('runner');

export function runnerOf(world: object): Runner {
  return (world as { [RUNNER]?: Runner } | undefined)?.[RUNNER] ?? refuse('world', world, 'a world from createWorld');
}
