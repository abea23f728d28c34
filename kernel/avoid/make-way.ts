// One that stands steps out of the lane of a stranger, and afterwards goes back to its place and its heading.

import { idOf, read, readOr, world } from '../core/context';
import { Field, Noise } from '../core/layout';
import { lengthOf } from '../planar/plane';
import { AvoidField } from './columns';
import { IN_THE_WAY, isInLane, isOnLaneEnd, leaveLane, paceToStep, WELL_CLEAR } from './lane';
import { approaches, gapTo, HEAVY, keptBy, Near, near, nearby, rowAt, speciesAt } from './nearby';
import { quarryOf, Walker } from './walker';

/** In horizons: how early it makes way, and how long it tries to get back before it stays where it is. */
const NOTICE: f32 = 0.96;
const RETURN_PATIENCE: f32 = 4;
/** Seconds. A large, slow body has a long horizon, and would seem to have come to rest long before it gave up. */
const LONGEST_PATIENCE: f32 = 2;
/** In radii: one that comes toward it within this gap may shove it, so it notes its place, and does not go back yet. */
const JOSTLING: f32 = 4;
/** As a share of its desired speed: a walker that is slower is held up. */
const HELD_UP: f32 = 0.25;
/** In radii: how near its place it must be to have kept it, and to be back on it. */
const IN_PLACE: f32 = 0.1;
const ON_THE_SPOT: f32 = 1e-3;
/** The cosine within which it must face its place before it sets off, or it might circle it. */
const FACING: f32 = 0.9;
/** Radians. */
const ALIGNED: f32 = 1e-3;

export function forgetPlace(walker: Walker): void {
  for (let field = AvoidField.BackX; field <= AvoidField.BackHy; field++) walker.keep(field, 0);
}

/** Whether it has a place to go back to. */
export function isAway(walker: Walker): bool {
  return walker.kept(AvoidField.BackHx) !== 0 || walker.kept(AvoidField.BackHy) !== 0;
}

/** Whether all that is left of its way is to that place, to which `follow` and `escort` draw it back at once. */
export function isDrawnBack(walker: Walker): bool {
  if (walker.hasGoal || !isAway(walker)) return false;
  const distance = lengthOf(walker.kept(AvoidField.BackX), walker.kept(AvoidField.BackY));
  return walker.left <= distance + walker.species.radius + walker.speed * world.dt;
}

/** The strangers who are on their way, but for its escorts and those who are coming to the walker itself. */
function findPassers(walker: Walker): i32 {
  let passers = nearby().passers;
  for (let rest = passers; rest; rest &= rest - 1) {
    const quarry = quarryOf(speciesAt(ctz(rest)), rowAt(ctz(rest)));
    if (quarry === idOf(walker.species, walker.row) + 1 || near(Near.Share, ctz(rest)) === 0)
      passers &= ~(1 << ctz(rest));
  }
  return passers;
}

function holdsUp(walker: Walker, index: i32): bool {
  const pace = lengthOf(keptBy(index, AvoidField.DesiredX), keptBy(index, AvoidField.DesiredY));
  return gapTo(index) < walker.species.radius && lengthOf(near(Near.Vx, index), near(Near.Vy, index)) < pace * HELD_UP;
}

function isJostled(walker: Walker, passers: i32): bool {
  for (; passers; passers &= passers - 1)
    if (gapTo(ctz(passers)) < walker.species.radius * JOSTLING && approaches(ctz(passers))) return true;
  return false;
}

/** Whether one that stands right beside it has left its place, and so may push it from its own. */
function isBesideDisplaced(walker: Walker): bool {
  const radius = walker.species.radius;
  for (let rest = nearby().standing; rest; rest &= rest - 1) {
    const index = ctz(rest);
    if (
      gapTo(index) < radius &&
      lengthOf(keptBy(index, AvoidField.BackX), keptBy(index, AvoidField.BackY)) > radius * IN_PLACE
    )
      return true;
  }
  return false;
}

/** The nearest of them in whose lane a body at an offset from the walker would lie; -1 if there is none. */
function nearestComing(walker: Walker, passers: i32, x: f32, y: f32, width: f32): i32 {
  let nearest = -1;
  for (; passers; passers &= passers - 1) {
    const index = ctz(passers);
    if (nearest >= 0 && near(Near.Distance, index) >= near(Near.Distance, nearest)) continue;
    if (isInLane(index, x, y, walker.horizon * NOTICE, width) && !isOnLaneEnd()) nearest = index;
  }
  return nearest;
}

/** A heavy one makes way only for a walker that it has held up. */
function withoutLightOnes(walker: Walker, passers: i32): i32 {
  for (let rest = passers; rest; rest &= rest - 1) {
    const index = ctz(rest);
    if (near(Near.Share, index) < HEAVY && !holdsUp(walker, index)) passers &= ~(1 << index);
  }
  return passers;
}

/** Returns whether it has yet to turn to the heading that it had. With noise, it would never get there. */
function turnBack(walker: Walker, mayBeShoved: bool): bool {
  walker.desire(walker.kept(AvoidField.BackHx), walker.kept(AvoidField.BackHy), 0, 0);
  const hx = read(walker.species, Field.Hx, walker.row);
  const hy = read(walker.species, Field.Hy, walker.row);
  if (walker.species.noise === Noise.None && lengthOf(hx - walker.wayX, hy - walker.wayY) > ALIGNED) return true;
  if (!mayBeShoved && !isBesideDisplaced(walker)) forgetPlace(walker);
  return false;
}

function goBack(walker: Walker, backX: f32, backY: f32, mayBeShoved: bool): bool {
  const species = walker.species;
  if (walker.blocked >= min(walker.horizon * RETURN_PATIENCE, LONGEST_PATIENCE)) {
    walker.keep(AvoidField.BackX, 0);
    walker.keep(AvoidField.BackY, 0);
    return turnBack(walker, mayBeShoved);
  }
  // One that drifts steers the point that it would coast to.
  const x = backX - readOr(species, Field.DriftX, walker.row, 0) * species.drift;
  const y = backY - readOr(species, Field.DriftY, walker.row, 0) * species.drift;
  const distance = lengthOf(x, y);
  const tolerance = species.drift > 0 ? walker.speed * world.dt * species.driftCreep : species.radius * ON_THE_SPOT;
  if (distance <= tolerance) return turnBack(walker, mayBeShoved);
  if (mayBeShoved) return false;
  const facing = (read(species, Field.Hx, walker.row) * x + read(species, Field.Hy, walker.row) * y) / distance;
  walker.desire(x / distance, y / distance, facing > FACING ? paceToStep(walker, distance) : 0, distance);
  return true;
}

/** Returns whether it wants to move or turn. */
export function makeWay(walker: Walker): bool {
  const species = walker.species;
  // One that was put somewhere else has a new place.
  const wasAway = isAway(walker) && read(species, Field.Glide, walker.row) !== 0;
  const backX = wasAway ? walker.kept(AvoidField.BackX) - walker.vx * world.dt : 0;
  const backY = wasAway ? walker.kept(AvoidField.BackY) - walker.vy * world.dt : 0;
  const passers = findPassers(walker);
  const isInPlace = lengthOf(backX, backY) < species.radius * IN_PLACE;
  const heeded = isInPlace ? withoutLightOnes(walker, passers) : passers;
  const coming = nearestComing(walker, heeded, 0, 0, IN_THE_WAY);
  const mayBeShoved = isJostled(walker, passers);
  if (!wasAway) {
    forgetPlace(walker);
    if (coming < 0 && !mayBeShoved && !isBesideDisplaced(walker)) return false;
    walker.keep(AvoidField.BackHx, read(species, Field.Hx, walker.row));
    walker.keep(AvoidField.BackHy, read(species, Field.Hy, walker.row));
  }
  walker.keep(AvoidField.BackX, backX);
  walker.keep(AvoidField.BackY, backY);
  if (coming >= 0) {
    walker.avoided |= 1 << coming;
    walker.blocked = 0;
    return leaveLane(walker, coming, walker.horizon * NOTICE);
  }
  return (
    wasAway && nearestComing(walker, heeded, backX, backY, WELL_CLEAR) < 0 && goBack(walker, backX, backY, mayBeShoved)
  );
}

/** One that holds its place leaves it only for a heavy walker, and does not go back. Returns whether it moves. */
export function makeWayForHeavy(walker: Walker): bool {
  let heavy = findPassers(walker);
  for (let rest = heavy; rest; rest &= rest - 1)
    if (1 - near(Near.Share, ctz(rest)) >= HEAVY) heavy &= ~(1 << ctz(rest));
  const coming = nearestComing(walker, heavy, 0, 0, IN_THE_WAY);
  if (coming < 0) return false;
  walker.avoided |= 1 << coming;
  return leaveLane(walker, coming, walker.horizon * NOTICE);
}
