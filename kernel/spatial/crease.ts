// In space two walls leave a body a line to slide along, and only a third one stops it. These functions remember the
// walls that a body has met on its way, and allow for them when it meets the one that nearest-wall.ts holds.

import { alongNormal, leastClosing, normalX, normalY, normalZ, OPPOSED } from '../core/nearest-wall';
import { dot, lengthOf } from '../core/space';

/** The sine below which a wall is too nearly parallel to others to back away from along them. */
const LEAST_OPENING: f64 = 0.02;

/** The normals of the last wall and of one before it, or zero. */
let lastX: f64 = 0;
let lastY: f64 = 0;
let lastZ: f64 = 0;
let olderX: f64 = 0;
let olderY: f64 = 0;
let olderZ: f64 = 0;

/** The move that the last call gave. */
export let freeX: f64 = 0;
export let freeY: f64 = 0;
export let freeZ: f64 = 0;

/** What holds a body that slides. */
export enum Restraint {
  Face,
  Crease,
  /** A crease between walls that face each other, which may be the mouth of a gap of just its width. */
  Wedge,
  Corner,
}

function setFree(x: f64, y: f64, z: f64): void {
  freeX = x;
  freeY = y;
  freeZ = z;
}

/** Makes this the last wall. The one that was last stays too, unless `keepsOlder`. */
function remember(x: f64, y: f64, z: f64, keepsOlder: bool): void {
  if (!keepsOlder) {
    olderX = lastX;
    olderY = lastY;
    olderZ = lastZ;
  }
  lastX = x;
  lastY = y;
  lastZ = z;
}

export function forgetWalls(): void {
  remember(0, 0, 0, false);
  remember(0, 0, 0, false);
}

/** Whether the free move leads into a wall with this normal. */
function runsInto(x: f64, y: f64, z: f64): bool {
  return -dot(freeX, freeY, freeZ, x, y, z) > leastClosing(freeX, freeY, freeZ);
}

/** Sets the free move to the part of a wanted one along the crease between the wall that was found and another. */
function followCrease(wantedX: f64, wantedY: f64, wantedZ: f64, x: f64, y: f64, z: f64): Restraint {
  const alongX = normalY * z - normalZ * y;
  const alongY = normalZ * x - normalX * z;
  const alongZ = normalX * y - normalY * x;
  const squared = dot(alongX, alongY, alongZ, alongX, alongY, alongZ);
  const times = squared > 0 ? dot(wantedX, wantedY, wantedZ, alongX, alongY, alongZ) / squared : 0;
  setFree(alongX * times, alongY * times, alongZ * times);
  return alongNormal(x, y, z) < OPPOSED ? Restraint.Wedge : Restraint.Crease;
}

/**
 * Sets the free move to the one nearest to a wanted move that leads into none of the walls. A squeezed body does not
 * follow a wedge, but goes into it from side to side.
 */
export function slideAlongWalls(x: f64, y: f64, z: f64, isSqueezed: bool): Restraint {
  const into = min(alongNormal(x, y, z), 0);
  setFree(x - into * normalX, y - into * normalY, z - into * normalZ);
  const meetsLast = runsInto(lastX, lastY, lastZ) && !(isSqueezed && alongNormal(lastX, lastY, lastZ) < OPPOSED);
  const meetsOlder = runsInto(olderX, olderY, olderZ) && !(isSqueezed && alongNormal(olderX, olderY, olderZ) < OPPOSED);
  let restraint = Restraint.Face;
  if (meetsLast) {
    restraint = followCrease(x, y, z, lastX, lastY, lastZ);
    if (runsInto(olderX, olderY, olderZ)) restraint = Restraint.Corner;
  }
  const followsOlder = meetsOlder && (restraint === Restraint.Face || restraint === Restraint.Corner);
  if (followsOlder) {
    restraint = followCrease(x, y, z, olderX, olderY, olderZ);
    if (runsInto(lastX, lastY, lastZ)) restraint = Restraint.Corner;
  }
  remember(normalX, normalY, normalZ, followsOlder);
  return restraint;
}

/**
 * Sets the free move to the shortest that backs away from the wall that was found by `distance`, and from the walls
 * before it not at all. Returns whether there is one. What it remembers of each wall is square to the others.
 */
export function backAway(distance: f64): bool {
  const onLast = alongNormal(lastX, lastY, lastZ);
  const onOlder = alongNormal(olderX, olderY, olderZ);
  const x = normalX - onLast * lastX - onOlder * olderX;
  const y = normalY - onLast * lastY - onOlder * olderY;
  const z = normalZ - onLast * lastZ - onOlder * olderZ;
  const opening = lengthOf(x, y, z);
  if (opening < LEAST_OPENING) return false;
  remember(x / opening, y / opening, z / opening, false);
  const times = distance / opening;
  setFree(lastX * times, lastY * times, lastZ * times);
  return true;
}
