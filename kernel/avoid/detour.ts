// Going round a cluster of posts. Half-planes get a walker past one, but leave it in the hollow between two. So it heads
// for an end of the cluster, on a side that it agrees with those about it.

import { cosine, PI, sine, wrapAngle } from '../core/math';
import { AvoidField, Stance } from './columns';
import { approaches, keptBy, Near, near, nearAlong, nearby, nearestOf } from './nearby';
import { findPosts, highAngle, isEndOpen, lowAngle, postsInWay, traceCluster } from './posts';
import { Walker } from './walker';

/** Radians. A cluster that leads it round by more than this is a pen. */
const LONGEST_DETOUR: f32 = 5.5;
/** The size of a side that a wall has forced on it. */
const FORCED: f32 = 2;
/** In sums of radii: it keeps in step with others who are rounding this near. */
const CLOSE: f32 = 2.5;
/** Of those, it copies the ones within the angle with this cosine of its way, by this share, down to these radians. */
const AHEAD: f32 = 0.6;
const COPIED_SHARE: f32 = 0.8;
const LEAST_COPIED: f32 = 0.1;

function findCloseRounders(): i32 {
  let rounders = nearby().rounding;
  for (let rest = rounders; rest; rest &= rest - 1)
    if (near(Near.Distance, ctz(rest)) >= near(Near.Touch, ctz(rest)) * CLOSE) rounders &= ~(1 << ctz(rest));
  return rounders;
}

/** A side that a wall has forced wins over one that was chosen, and else the positive side wins. */
function outranks(side: f32, other: f32): bool {
  return abs(side) > abs(other) || (abs(side) === abs(other) && side > other);
}

/** The side that a walker had, unless it has none or meets one who goes round the other way and outranks it. */
function agreeOnSide(walker: Walker, rounders: i32): f32 {
  let side = walker.kept(AvoidField.Side);
  const goingX = walker.kept(AvoidField.DesiredX);
  const goingY = walker.kept(AvoidField.DesiredY);
  for (; rounders; rounders &= rounders - 1) {
    const other = ctz(rounders);
    const theirs = keptBy(other, AvoidField.Side);
    const meets = nearAlong(other, goingX, goingY) > 0 && approaches(other);
    if (side === 0 || ((meets || theirs * side > 0) && outranks(theirs, side))) side = theirs;
  }
  return side;
}

/** For one that sees no post in its way: most of the detour of those ahead, whom it would else pin to the cluster. */
function copyDetour(walker: Walker, rounders: i32, side: f32): f32 {
  let widest: f32 = 0;
  for (; rounders; rounders &= rounders - 1) {
    const other = ctz(rounders);
    const along = nearAlong(other, walker.wayX, walker.wayY);
    if (along > near(Near.Distance, other) * AHEAD && along < walker.leg)
      widest = max(widest, keptBy(other, AvoidField.Detour) * copysign<f32>(1, side));
  }
  return widest < LEAST_COPIED ? 0 : copysign<f32>(min(widest, PI / 2) * COPIED_SHARE, side);
}

export function takeDetour(walker: Walker, detour: f32, side: f32): void {
  walker.keep(AvoidField.Detour, detour);
  walker.keep(AvoidField.Side, detour === 0 ? 0 : side);
  if (detour === 0) return;
  const angle = wrapAngle(splat(detour));
  walker.rotate(scalar(cosine(angle)), scalar(sine(angle)));
  walker.stance = Stance.Rounding;
}

/** Once it has a side it keeps to it, since the far end of a long cluster is out of sight. */
function headForEnd(walker: Walker, side: f32): void {
  if (side === 0) side = highAngle <= -lowAngle ? 1 : -1;
  if (!isEndOpen(walker, side)) side = copysign<f32>(FORCED, -side);
  const angle = side > 0 ? max<f32>(highAngle, 0) : min<f32>(lowAngle, 0);
  const isPenned = abs(angle) >= LONGEST_DETOUR || (abs(side) === FORCED && !isEndOpen(walker, side));
  takeDetour(walker, isPenned ? 0 : angle, side);
}

/** Turns a walker's way, if it must. */
export function goRoundClusters(walker: Walker): void {
  const posts = findPosts(walker);
  const last = walker.kept(AvoidField.Detour);
  if (!posts && !nearby().rounding && last === 0) return;
  const rounders = findCloseRounders();
  const side = agreeOnSide(walker, rounders);
  // On its way out of a cup, the cluster that it follows is beside it, and its way to the goal may look clear.
  const isBackingOut = abs(last) > PI / 2;
  const start = nearestOf(isBackingOut ? posts : postsInWay(walker, posts));
  if (start < 0) {
    takeDetour(walker, copyDetour(walker, rounders, side), side);
    return;
  }
  walker.avoided |= traceCluster(walker, posts, start, isBackingOut ? last - copysign<f32>(PI / 2, last) : 0);
  headForEnd(walker, side);
}
