// Tells a gap of just a body's width, which it may squeeze through, from a wedge.

import { Scratch, scratch } from '../../core/context';
import { OnWall, Species } from '../../core/layout';
import { alongNormal, normalX, normalY, normalZ, OPPOSED } from '../../core/nearest-wall';
import { lengthOf } from '../../core/space';
import { castBody, clearanceBesides } from '../../core/walls';
import { followWalls } from './legs';
import { Slide } from './result';

/** Walls that close in by less than this, in radians, make a passage and not a wedge. */
const PARALLEL: f64 = 1e-6;
/** A body sticks about √(radius × squeeze) before the narrowest point of a mouth. A probe goes this many times as far. */
const MOUTH_LENGTHS: f64 = 6;

/** Whether the gap at a place, between a wall with the normal `out` and the one found last, lets a squeezed body through. A wedge does not. */
function leadsThrough(species: Species, x: f32, y: f32, z: f32, outX: f64, outY: f64, outZ: f64, squeeze: f64): bool {
  const narrowsX = -(outX + normalX);
  const narrowsY = -(outY + normalY);
  const narrowsZ = -(outZ + normalZ);
  const narrowing = lengthOf(narrowsX, narrowsY, narrowsZ);
  if (narrowing < PARALLEL) return true;
  const length = MOUTH_LENGTHS * sqrt(f64(species.radius) * squeeze);
  const probe = scratch<Slide>(Scratch.Probe);
  probe.wantedX = (narrowsX / narrowing) * length;
  probe.wantedY = (narrowsY / narrowing) * length;
  if (SPATIAL) probe.wantedZ = (narrowsZ / narrowing) * length;
  followWalls(probe, species, x, y, z, squeeze, OnWall.Slide);
  return !probe.stalled;
}

/** Whether a body that backs away from a wall with this normal at once meets one that faces it. */
function findsOpposite(species: Species, x: f32, y: f32, z: f32, outX: f64, outY: f64, outZ: f64, room: f64): bool {
  const share = castBody(x, y, z, outX * room, outY * room, outZ * room, species.radius, species.solidLayers);
  return share < 1 && alongNormal(outX, outY, outZ) < OPPOSED;
}

/** Whether a body is in a gap of its own width, or in the mouth of one. */
export function isInTightGap(species: Species, x: f32, y: f32, z: f32, squeeze: f64): bool {
  const room = 2 * squeeze;
  const reach = room + species.radius;
  let outX: f64 = 0;
  let outY: f64 = 0;
  let outZ: f64 = 0;
  // At the end of a passage the nearest wall may be the end, and then the next is a side.
  for (
    let walls = 0;
    walls < 2 && clearanceBesides(x, y, z, reach, outX, outY, outZ, species.solidLayers) < reach;
    walls++
  ) {
    outX = normalX;
    outY = normalY;
    outZ = normalZ;
    if (findsOpposite(species, x, y, z, outX, outY, outZ, 2 * room))
      return leadsThrough(species, x, y, z, outX, outY, outZ, squeeze);
  }
  return false;
}
