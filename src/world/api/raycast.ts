import { refuse } from '../../scene/errors.ts';
import { MAX_RAY_LAPS } from '../../scene/limits.ts';
import { checkFields, checkSize } from '../checks.ts';
import {
  type Axis,
  dotOf,
  lengthOf,
  type Position,
  positionOf,
  skinAt,
  squeezeOf,
  wrapped,
} from '../geometry/space.ts';
import { OPAQUE } from '../kernel/generated.ts';
import type { Hit, RayOptions } from '../types.ts';
import { readPosition } from './objects.ts';
import type { Runner } from './runner.ts';

/** In skins: the radius of a line of sight, as in the kernel's `isPathClear`. */
const LINE_RADIUS = 1 / 8;
/** The cosine above which two casts have met the same wall. */
const ALIKE = 0.95;

function isTooLong({ period }: Axis, offset: number): boolean {
  return period > 0 && Math.abs(offset) > period * MAX_RAY_LAPS;
}

export function raycast(
  { engine, registry }: Runner,
  from: Position,
  to: Position,
  options: RayOptions,
): Hit | undefined {
  const { space, heap, layers } = engine.store;
  const [start, end] = [readPosition(space, 'from', from), readPosition(space, 'to', to)];
  checkFields('options', options, ['species', 'radius']);
  const settings = options.species === undefined ? undefined : registry.home(options.species).population.settings;
  const radius = options.radius === undefined ? (settings?.radius ?? 0) : checkSize('radius', options.radius);
  const [dx, dy, dz] = [end.x - start.x, end.y - start.y, (end.z ?? 0) - (start.z ?? 0)];
  if (isTooLong(space.x, dx) || isTooLong(space.y, dy) || isTooLong(space.z, dz))
    refuse('to', end, `at most ${MAX_RAY_LAPS} times the size of a wrapped world away`);

  const [x, y, z] = [wrapped(space.x, start.x), wrapped(space.y, start.y), wrapped(space.z, start.z ?? 0)];
  const { kernel } = heap;
  const cast = (width: number): { share: number; normal: Position; wall: number } => ({
    share: kernel.castBody(x, y, z, dx, dy, dz, width, settings ? layers.solidTo(settings) : OPAQUE),
    normal: positionOf(space, kernel.foundNormalX() + 0, kernel.foundNormalY() + 0, kernel.foundNormalZ() + 0),
    wall: kernel.foundWall(),
  });
  // What stops the ray is decided as for agents: a line has a little width, so that it cannot slip through a seam, and
  // a body is a little narrow, so that it passes a gap of its own width. The true radius then gives the exact place.
  const skin = skinAt(space, x, y, z);
  const margin = radius > skin ? -squeezeOf(radius, skin) : skin * LINE_RADIUS;
  const rough = cast(radius + margin);
  if (rough.share === 1) return undefined;
  const exact = cast(radius);
  const apart = Math.abs((exact.share - rough.share) * dotOf(rough.normal, { x: dx, y: dy, z: dz }));
  const endsOnWall = (1 - rough.share) * lengthOf(dx, dy, dz) < skin;
  const facesAlike = exact.share === 1 ? endsOnWall : dotOf(exact.normal, rough.normal) > ALIKE;
  const { share, normal, wall } = apart <= 2 * Math.abs(margin) && facesAlike ? exact : rough;
  if (share === 1) return undefined;
  return {
    ...positionOf(
      space,
      wrapped(space.x, x + dx * share),
      wrapped(space.y, y + dy * share),
      wrapped(space.z, z + dz * share),
    ),
    distance: lengthOf(dx, dy, dz) * share,
    normal,
    ...engine.ground.wallOf(wall),
  } as Hit;
}
