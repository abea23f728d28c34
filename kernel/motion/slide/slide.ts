// Moves one body among walls. It starts clear of every wall and ends clear of every wall, at any speed: the move is
// swept, and one whose rounded result would not be clear is not made.

import { Scratch, scratch, world } from '../../core/context';
import { Edges, OnWall, Species } from '../../core/layout';
import { normalX, normalY } from '../../core/nearest-wall';
import { skinAt, squeezeOf } from '../../core/skin';
import { isZero, summedSize } from '../../core/space';
import { castBody, clearance, isPathClear } from '../../core/walls';
import { backAway, forgetWalls, freeX, freeY, freeZ } from '../../spatial/crease';
import { followWalls, LEAST_GAP } from './legs';
import { Meeting, Slide } from './result';
import { isInTightGap } from './tight-gap';

/** In skins. Rounding wears the gap down during a long slide; below this it is topped up. */
const WORN_GAP: f64 = SPATIAL ? 0.9 : 0.6;
function settle(coordinate: f64, period: f32, least: f32, most: f32): f32 {
  if (world.edges !== Edges.Wrap) return min(max(f32(coordinate), least), most);
  const wrapped = f32(coordinate - floor(coordinate / period) * period);
  return wrapped >= least && wrapped <= most ? wrapped : 0;
}

// @inline
function endAt(move: Slide, x: f32, y: f32, z: f32, dx: f64, dy: f64, dz: f64): void {
  move.dx = dx;
  move.dy = dy;
  move.x = settle(f64(x) + dx, world.periodX, world.minX, world.maxX);
  move.y = settle(f64(y) + dy, world.periodY, world.minY, world.maxY);
  if (!SPATIAL) return;
  move.dz = dz;
  move.z = settle(f64(z) + dz, world.periodZ, world.minZ, world.maxZ);
}

/** The part of a move along one axis that stays on an open plane. Its ends are no walls, so no cast meets them. */
function onPlane(from: f32, move: f64): f64 {
  if (world.edges !== Edges.Open) return move;
  return min(max(move, f64(world.minX) - from), f64(world.maxX) - from);
}

/** Tops up the gap where the legs ended, and rounds the place. Returns whether the body is clear there. */
function land(move: Slide, x: f32, y: f32, z: f32, radius: f64, layers: i32): bool {
  let dx = move.dx;
  let dy = move.dy;
  let dz = move.dz;
  const skin = skinAt(dx + x, dy + y, dz + z);
  const gap = clearance(dx + x, dy + y, dz + z, radius + skin, layers);
  if (SPATIAL) {
    forgetWalls();
    // Two or three walls may each have worn their gap down.
    let worn = gap;
    for (let walls = 0; walls < 3 && worn < radius + skin * WORN_GAP && backAway(radius + skin - worn); walls++) {
      const share = castBody(dx + x, dy + y, dz + z, freeX, freeY, freeZ, radius + skin / 8, layers);
      dx += freeX * share;
      dy += freeY * share;
      dz += freeZ * share;
      worn = clearance(dx + x, dy + y, dz + z, radius + skin, layers);
    }
  } else if (gap < radius + skin * WORN_GAP) {
    const outX = normalX * (radius + skin - gap);
    const outY = normalY * (radius + skin - gap);
    const share = castBody(dx + x, dy + y, 0, outX, outY, 0, radius + skin / 8, layers);
    dx += outX * share;
    dy += outY * share;
  }
  endAt(move, x, y, z, dx, dy, dz);
  // A wall can turn a move past the end of an open plane. The way back onto it must be clear too.
  const backX = onPlane(x, dx) - dx;
  const backY = onPlane(y, dy) - dy;
  const backZ = onPlane(z, dz) - dz;
  const isOnPlane = isZero(backX, backY, backZ);
  if (isOnPlane && gap >= radius + skin) return true;
  if (!isOnPlane && !isPathClear(dx + x, dy + y, dz + z, backX, backY, backZ, radius + skin / 8, layers)) return false;
  const least = radius + skin * LEAST_GAP;
  return clearance(move.x, move.y, move.z, least, layers) >= least;
}

/** Skins are thinner nearer the origin, so a long move can end where a body may be squeezed less than it was. */
function landSqueezed(move: Slide, x: f32, y: f32, z: f32, radius: f64, squeeze: f64, layers: i32): bool {
  const allowed = min(squeeze, squeezeOf(radius, skinAt(move.dx + x, move.dy + y, move.dz + z)));
  // Each landing tops up the gap to one wall, and a corner has two.
  return (
    land(move, x, y, z, radius - allowed, layers) ||
    (allowed < squeeze && land(move, x, y, z, radius - allowed, layers))
  );
}

export function slide(
  species: Species,
  x: f32,
  y: f32,
  z: f32,
  askedX: f64,
  askedY: f64,
  askedZ: f64,
  onWall: OnWall,
): Slide {
  const move = scratch<Slide>(Scratch.Slide);
  const radius = f64(species.radius);
  const layers = species.solidLayers;
  const wantedX = onPlane(x, askedX);
  const wantedY = onPlane(y, askedY);
  const wantedZ = onPlane(z, askedZ);
  const isCut = !isZero(wantedX - askedX, wantedY - askedY, wantedZ - askedZ);
  move.touched = isCut;
  move.meeting = Meeting.None;
  const length = summedSize(wantedX, wantedY, wantedZ);
  const wide = radius + 2 * (length + skinAt(x, y, z));
  // Looking round the start is quicker than casting, unless the move is long.
  if (length === 0 || (length <= 2 * radius && clearance(x, y, z, wide, layers) >= wide)) {
    endAt(move, x, y, z, wantedX, wantedY, wantedZ);
    return move;
  }

  // A body that sticks between two walls tries again a few skins narrower, so it passes a gap of just its own width.
  let squeeze: f64 = 0;
  while (true) {
    move.wantedX = wantedX;
    move.wantedY = wantedY;
    if (SPATIAL) move.wantedZ = wantedZ;
    move.touched = isCut;
    followWalls(move, species, x, y, z, squeeze, onWall);
    const isClear = landSqueezed(move, x, y, z, radius, squeeze, layers);
    if (isClear && !move.stalled) return move;
    const next = squeezeOf(radius, skinAt(move.x, move.y, move.z));
    if (squeeze > 0 || next === 0 || !isInTightGap(species, move.x, move.y, move.z, next)) {
      if (isClear) return move;
      break;
    }
    squeeze = next;
  }
  move.touched = true;
  endAt(move, x, y, z, 0, 0, 0);
  return move;
}
