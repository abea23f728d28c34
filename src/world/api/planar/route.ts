// Checks a question about a route, and puts it to the navigator.

import { refuse } from '../../../scene/errors.ts';
import { resolveObstacle } from '../../../scene/index.ts';
import { MAX_OBSTACLES } from '../../../scene/limits.ts';
import type { Point } from '../../../steer/index.ts';
import { checkFields } from '../../checks.ts';
import { checkWrappedSize } from '../../store/planar/ground.ts';
import type { Route, RouteOptions } from '../../types.ts';
import { readPoint } from '../objects.ts';
import type { Home } from '../place.ts';

export function route({ engine, population }: Home, from: Point, to: Point, options: RouteOptions): Route | undefined {
  const ends = [readPoint('from', from), readPoint('to', to)] as const;
  checkFields('options', options, ['with']);
  const { with: given = [] } = options;
  if (!Array.isArray(given) || given.length > MAX_OBSTACLES)
    refuse('with', given, `a list of at most ${MAX_OBSTACLES} obstacles`);
  const placed = Array.from(given, (each, index) => {
    const obstacle = resolveObstacle(each, `with[${index}]`);
    checkWrappedSize(engine.store.space, obstacle, () => `with[${index}]`);
    return obstacle;
  });
  return engine.navigator.route(population, ...ends, placed);
}
