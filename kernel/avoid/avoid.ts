// Avoidance, between steering and moving: from the velocity that an agent's rules desire to one that is safe among the
// other solid agents. Each goes by what the others did and desired in the last step, so their order does not matter.

import { world, write } from '../core/context';
import { Group } from '../core/group';
import { xOf, yOf } from '../core/space';
import { largerSize, lengthOf, vectorOf } from '../planar/plane';
import { pullOf, Rule } from '../steer/rule';
import { Journey, JourneyField } from '../steer/rules/goto/journey';
import { AvoidField, Stance } from './columns';
import { goRoundClusters, takeDetour } from './detour';
import { makeHalfPlanes } from './half-planes';
import { lean } from './lean';
import { look } from './look';
import { forgetPlace, isAway, isDrawnBack, makeWay, makeWayForHeavy } from './make-way';
import { gapTo, nearby, nearestOf } from './nearby';
import { queue } from './queue';
import { settleRightOfWay } from './right-of-way';
import { stepInside } from './ring';
import { safeVelocity } from './solve';
import { paceInStream } from './stream';
import { loadWalker, quarryOf, Walker } from './walker';

/** As a share of its speed: a slower pace is only for turning on the spot. */
const STANDING_PACE: f32 = 1e-6;
/** A pace that lets it turn, which one of 0 does not. */
const TURNING_PACE: f32 = 1e-20;
/** As a share of its pace: one that makes less way is blocked. It keeps count up to this many horizons. */
const BLOCKED_SHARE: f32 = 0.25;
const LONGEST_BLOCKED: f32 = 6;
/** One at rest looks about this many times less often. */
const DOZING: u32 = 3;
/** In horizons: the time over which a turn is eased among others. It is twice that at this share of its pace. */
const EASING: f32 = 0.082;
const EASING_SHARE: f32 = 0.16;
/** In radii: so near the end of its way, it walks straight there. */
const SETTLING: f32 = 3;
/** In horizons: after being blocked there for so long, it stops trying while it is hemmed in. */
const CROWDED_OUT: f32 = 2;

/** For the others to read in the next step. */
function publish(walker: Walker): void {
  walker.keep(AvoidField.Stance, f32(walker.stance));
  walker.keep(AvoidField.DesiredX, walker.wayX * walker.pace);
  walker.keep(AvoidField.DesiredY, walker.wayY * walker.pace);
  walker.keep(AvoidField.Left, walker.left);
}

function noteBlocked(walker: Walker, seconds: f32): void {
  const isBlocked = nearby().count > 0 && walker.onward < walker.pace * BLOCKED_SHARE;
  const blocked = walker.blocked + (isBlocked ? seconds : -seconds);
  walker.keep(AvoidField.Blocked, min(max<f32>(blocked, 0), walker.horizon * LONGEST_BLOCKED));
}

function setGoal(group: Group, lane: i32, x: f32, y: f32, pace: f32): void {
  group.goalX = withLane(group.goalX, lane, x);
  group.goalY = withLane(group.goalY, lane, y);
  group.pace = withLane(group.pace, lane, pace);
}

/** Whether it has been at rest, and need not look about in this step. */
function mayDoze(walker: Walker): bool {
  const stance = i32(walker.kept(AvoidField.Stance));
  const wasAtRest =
    (stance === Stance.Standing || stance === Stance.Holding) && !isAway(walker) && walker.blocked === 0;
  return wasAtRest && walker.clock % (walker.interval * DOZING) !== 0;
}

/** Whether others keep an escort or a follower just off its spot. One with a goal arrives there instead. */
function isCrowdedOut(walker: Walker): bool {
  return !walker.hasGoal && isSettling(walker) && walker.blocked >= walker.horizon * CROWDED_OUT;
}

function isHemmedIn(walker: Walker): bool {
  return nearby().count > 0 && gapTo(nearestOf(nearby().all)) <= walker.species.radius;
}

function stand(walker: Walker, group: Group, lane: i32): void {
  const staysOut = isCrowdedOut(walker);
  const isDrawn = staysOut || isDrawnBack(walker);
  const holds =
    walker.journey(JourneyField.Journey) === f32(Journey.Arrived) && quarryOf(walker.species, walker.row) !== 0;
  walker.stance = holds ? Stance.Holding : Stance.Standing;
  if (holds) forgetPlace(walker);
  walker.pace = 0;
  look(walker);
  const moves =
    walker.species.mass < Infinity && ((holds ? makeWayForHeavy(walker) : makeWay(walker)) || stepInside(walker));
  takeDetour(walker, 0, 0);
  walker.keep(AvoidField.Lean, 0);
  walker.keep(AvoidField.Rank, 0);
  if (!staysOut || !isHemmedIn(walker)) noteBlocked(walker, world.dt);
  publish(walker);
  if (moves) setGoal(group, lane, walker.wayX, walker.wayY, max(walker.pace, TURNING_PACE));
  else if (isDrawn) setGoal(group, lane, 0, 0, 0);
}

/** Spots may lie too close for all to keep clear, and those who kept trying would never come to rest. */
function isSettling(walker: Walker): bool {
  return walker.left <= walker.species.radius * SETTLING && walker.journey(JourneyField.Spreads) === 0;
}

/** Looks about, and returns a safe velocity. */
function chooseVelocity(walker: Walker): v128 {
  walker.stance = Stance.Walking;
  if (isAway(walker)) forgetPlace(walker);
  look(walker);
  const queueing = queue(walker);
  goRoundClusters(walker);
  noteBlocked(walker, walker.sinceLook);
  settleRightOfWay(walker);
  publish(walker);
  if (walker.stance === Stance.Yielding) return vectorOf(walker.wayX, walker.wayY) * splat(walker.pace);
  lean(walker);
  if (isSettling(walker) || !makeHalfPlanes(walker))
    return vectorOf(walker.wayX, walker.wayY) * splat(min(walker.pace, queueing));
  const safe = safeVelocity(walker);
  // However slowly it may go, it faces the safe way.
  const most = max(min(paceInStream(walker, safe), queueing), walker.pace * STANDING_PACE);
  return safe * splat(min<f32>(most / lengthOf(xOf(safe), yOf(safe)), 1));
}

/** A safe velocity flickers, and a slow one points anywhere, so it turns toward one only by degrees. */
function easeTurn(walker: Walker, group: Group, lane: i32, share: f32): void {
  if (walker.left <= walker.species.radius * SETTLING) return;
  const closing = ((world.dt / (walker.horizon * EASING)) * share) / (share + EASING_SHARE);
  group.damping = withLane(group.damping, lane, min<f32>(closing / laneOf(group.closing, lane), 1));
}

/** Looks about, and returns its safe velocity along and across the desired one: zero if it has nothing to change. */
function chooseChange(walker: Walker): v128 {
  const way = vectorOf(walker.wayX, walker.wayY);
  const pace = walker.pace;
  const safe = chooseVelocity(walker) / splat(pace);
  const isAlone = nearby().count === 0 && walker.wayX === xOf(way) && walker.wayY === yOf(way);
  const along = xOf(safe) * xOf(way) + yOf(safe) * yOf(way);
  const across = yOf(safe) * xOf(way) - xOf(safe) * yOf(way);
  // Sizes at the very ends of the range of an f32 overflow on the way here.
  if (isAlone || !(abs(along + across) < Infinity)) return splat(0);
  return clampSize(vectorOf(along === 0 ? TURNING_PACE : along, across), splat(1));
}

function walk(walker: Walker, group: Group, lane: i32, isAlert: bool): void {
  const wayX = walker.wayX;
  const wayY = walker.wayY;
  const pace = walker.pace;
  const looks = isAlert || walker.clock % walker.interval === 0 || walker.kept(AvoidField.Stance) < f32(Stance.Walking);
  const change = looks ? chooseChange(walker) : vectorOf(walker.kept(AvoidField.Along), walker.kept(AvoidField.Across));
  const along = xOf(change);
  const across = yOf(change);
  walker.keep(AvoidField.Along, along);
  walker.keep(AvoidField.Across, across);
  if (looks && walker.stance === Stance.Yielding) {
    setGoal(group, lane, walker.wayX, walker.wayY, walker.pace);
  } else if (along !== 0) {
    const share = min<f32>(lengthOf(along, across), 1);
    setGoal(group, lane, wayX * along - wayY * across, wayY * along + wayX * across, max(pace * share, TURNING_PACE));
    easeTurn(walker, group, lane, share);
  }
}

function becomeHeedless(group: Group, lane: i32): void {
  if (!group.stepping) return;
  for (let field = 0; field < AvoidField.Columns; field++)
    write(group.species, group.species.avoidance + field, group.first + lane, 0);
}

/**
 * Changes the goal and the pace of those of the `lanes` whose rules lead them somewhere. It returns the set of those
 * whom the last of them avoids, and leaves that one's neighbours listed. With `isAlert`, all look about in this step.
 */
export function avoid(group: Group, lanes: i32, isAlert: bool): i32 {
  const species = group.species;
  const lefts = pullOf(changetype<Rule>(species.steer)).left;
  const larger = largerSize(group.goalX, group.goalY);
  const x = choose(larger > splat(0), group.goalX / larger, group.hx);
  const y = choose(larger > splat(0), group.goalY / larger, group.hy);
  const wayX = x / lengthOf(x, y);
  const wayY = y / lengthOf(x, y);
  const paces = maxEach(group.pace, splat(species.minSpeed));
  let avoided = 0;
  for (; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const left = laneOf(lefts, lane);
    if (left === Infinity || laneOf(group.speed, lane) === 0) {
      becomeHeedless(group, lane);
      continue;
    }
    const walker = loadWalker(group, lane);
    // One that cannot stop goes on past the end of its way.
    const least = species.minSpeed > 0 ? walker.speed * walker.horizon * 2 : 0;
    walker.desire(laneOf(wayX, lane), laneOf(wayY, lane), laneOf(paces, lane), max(left, least));
    const stands = walker.pace <= walker.speed * STANDING_PACE || isDrawnBack(walker) || isCrowdedOut(walker);
    if (!stands) walk(walker, group, lane, isAlert);
    else if (isAlert || !mayDoze(walker)) stand(walker, group, lane);
    avoided = walker.avoided;
  }
  return avoided;
}
