// Casts a move in straight legs, and turns it at each wall that it meets.

import { OnWall, Species } from '../../core/layout';
import { alongNormal, normalX, normalY, normalZ, wallId } from '../../core/nearest-wall';
import { skinAt } from '../../core/skin';
import { isZero } from '../../core/space';
import { castBody } from '../../core/walls';
import { forgetWalls, freeX, freeY, freeZ, Restraint, slideAlongWalls } from '../../spatial/crease';
import { Meeting, Slide } from './result';

/** Enough to follow a wall into a corner and round a curve. Whatever motion is left after them is dropped. */
const MOST_LEGS: i32 = SPATIAL ? 6 : 4;
/** The mouth of a gap with no room to spare is a funnel, which a body enters by going from side to side. */
const MOST_SQUEEZED_LEGS: i32 = 12;
/** In skins. Rounding moves a point by at most 0.36, or 0.44 in space, so one this clear of a wall has not crossed it. */
export const LEAST_GAP: f64 = SPATIAL ? 0.45 : 0.4;

/** Notes the wall that the last cast found. A body within `play` of it when the move began was already against it. */
function meetWall(move: Slide, play: f64): void {
  const meeting = -alongNormal(move.dx, move.dy, move.dz) > play ? Meeting.Reached : Meeting.Pressed;
  move.touched = true;
  if (meeting < move.meeting) return;
  move.meeting = meeting;
  move.metDx = move.dx;
  move.metDy = move.dy;
  move.metNormalX = normalX;
  move.metNormalY = normalY;
  move.metWall = wallId;
  if (!SPATIAL) return;
  move.metDz = move.dz;
  move.metNormalZ = normalZ;
}

function noteCrease(move: Slide, restraint: Restraint): void {
  const isCrease = restraint === Restraint.Crease || restraint === Restraint.Wedge;
  move.creaseX = isCrease ? freeX : 0;
  move.creaseY = isCrease ? freeY : 0;
  move.creaseZ = isCrease ? freeZ : 0;
}

/** Takes the wanted move from wall to wall. `squeeze` is how much narrower than its species the body is. */
export function followWalls(move: Slide, species: Species, x: f32, y: f32, z: f32, squeeze: f64, onWall: OnWall): void {
  const skin = skinAt(x, y, z);
  const radius = f64(species.radius) - squeeze + skin;
  let legX = move.wantedX;
  let legY = move.wantedY;
  let legZ = move.wantedZ;
  let left: f64 = 1;
  move.dx = 0;
  move.dy = 0;
  let restraint = Restraint.Face;
  if (SPATIAL) {
    move.dz = 0;
    forgetWalls();
    noteCrease(move, restraint);
  }
  move.meeting = Meeting.None;
  for (let leg = 0, legs = squeeze > 0 ? MOST_SQUEEZED_LEGS : MOST_LEGS; leg < legs; leg++) {
    const share = castBody(move.dx + x, move.dy + y, move.dz + z, legX, legY, legZ, radius, species.solidLayers);
    move.dx += legX * share;
    move.dy += legY * share;
    if (SPATIAL) move.dz += legZ * share;
    move.stalled =
      share < 1 ||
      (SPATIAL && (restraint === Restraint.Wedge || (restraint === Restraint.Crease && isZero(legX, legY, legZ))));
    if (share === 1) return;
    meetWall(move, skin * LEAST_GAP + 2 * squeeze);
    // Projecting the first motion, not the last, stops a body from rocking in a wedge.
    const into = min(alongNormal(move.wantedX, move.wantedY, move.wantedZ), 0);
    if (onWall === OnWall.Stop) return;
    left *= 1 - share;
    // In a gap with no room to bounce in, it slides the rest of the way.
    const bounces = onWall === OnWall.Bounce && leg < MOST_LEGS;
    if (SPATIAL && !bounces) {
      restraint = slideAlongWalls(move.wantedX, move.wantedY, move.wantedZ, squeeze > 0);
      noteCrease(move, restraint);
      if (restraint === Restraint.Corner) return;
      legX = freeX * left;
      legY = freeY * left;
      legZ = freeZ * left;
      continue;
    }
    if (into === 0 && squeeze === 0) return;
    if (bounces) {
      move.wantedX -= 2 * into * normalX;
      move.wantedY -= 2 * into * normalY;
      if (SPATIAL) move.wantedZ -= 2 * into * normalZ;
    }
    legX = (bounces ? move.wantedX : move.wantedX - into * normalX) * left;
    legY = (bounces ? move.wantedY : move.wantedY - into * normalY) * left;
    legZ = (bounces ? move.wantedZ : move.wantedZ - into * normalZ) * left;
  }
}
