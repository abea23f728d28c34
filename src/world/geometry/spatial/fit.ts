// Whether a ball fits at a spot. It keeps a skin from walls, except in a gap that is only as wide as itself.

import { dot, norm, plus, type Triple } from '../../../math/spatial/triple.ts';
import { NEEDED_GAP, OPPOSED, PLACED_GAP, squeezeOf } from '../space.ts';
import { type HalfSpace, nearestInAll } from './half-spaces.ts';
import { clearOf } from './solid.ts';
import type { Solids } from './solids.ts';

/** In skins: the walls that are this near count as touched. */
const TOUCHING = 16;
/** In skins: what rounding may take from a gap while it is worked out. */
export const SLACK = 1 / 64;

export function isFree(solids: Solids, point: Triple, radius: number): boolean {
  return solids.hasGap(point, radius + solids.skinAt(point) * NEEDED_GAP);
}

/** The same, but where two face each other and leave no room, both end half way between. */
function shared(spaces: readonly HalfSpace[]): HalfSpace[] {
  return spaces.map(({ normal, least }) => ({
    normal,
    least: spaces
      .filter((other) => dot(other.normal, normal) < OPPOSED)
      .reduce((most, other) => Math.min(most, (least - other.least) / 2), least),
  }));
}

/** A place for a body that all but fits at a spot, as f32 coordinates inside the world; undefined if there is none. */
export function fitAt(solids: Solids, spot: Triple, radius: number): Triple | undefined {
  const skin = solids.skinAt(spot);
  const reach = radius + skin * TOUCHING;
  const touched = solids
    .near(spot, reach)
    .map((solid) => clearOf(solid, spot, radius + skin * PLACED_GAP))
    .filter(({ least }) => least > -skin * TOUCHING);
  const placeIn = (spaces: readonly HalfSpace[], width: number): Triple | undefined => {
    const shift = nearestInAll([0, 0, 0], spaces, skin * SLACK);
    const place = shift && norm(shift) <= reach ? solids.settle(plus(spot, shift, 1)) : undefined;
    return place && isFree(solids, place, width) ? place : undefined;
  };
  return placeIn(touched, radius) ?? placeIn(shared(touched), radius - squeezeOf(radius, skin));
}
