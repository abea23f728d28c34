// Copies what a walker needs to know of its neighbours into its list.

import { sorted } from '../core/context';
import { Field, LANES, Species } from '../core/layout';
import { offsetsX, offsetsY } from '../core/space';
import { dot, lengthOf } from '../planar/plane';
import { AvoidField, Stance } from './columns';
import { among, HEAVY, Near, Nearby, nearby, nearLanes, setNearLanes } from './nearby';
import { Walker } from './walker';

/** It stays behind a fellow that can go at this share of its own speed. */
export const KEEPING_UP: f32 = 0.8;
/** The cosine between two ways below which one comes the other way, and has not just turned a corner. */
const ONCOMING: f32 = -0.9;

/** The values of a column at four byte offsets. */
// @inline
function gather(species: Species, field: i32, offsets: v128): v128 {
  const column = sorted(species, field);
  let values = v128.load32_zero(column + usize(i32x4.extract_lane(offsets, 0)));
  values = v128.load32_lane(column + usize(i32x4.extract_lane(offsets, 1)), values, 1);
  values = v128.load32_lane(column + usize(i32x4.extract_lane(offsets, 2)), values, 2);
  return v128.load32_lane(column + usize(i32x4.extract_lane(offsets, 3)), values, 3);
}

// @inline
function noteStances(list: Nearby, stances: v128, listed: v128, first: i32): void {
  list.heedless |= bitsOf((stances === splat(f32(Stance.Heedless))) & listed) << first;
  const holding = bitsOf(stances === splat(f32(Stance.Holding)));
  list.holding |= (holding & bitsOf(nearLanes(Near.Share, first) >= splat(HEAVY))) << first;
  list.standing |= (bitsOf(stances === splat(f32(Stance.Standing))) | holding) << first;
  list.yielding |= bitsOf(stances === splat(f32(Stance.Yielding))) << first;
  list.walking |= bitsOf(stances >= splat(f32(Stance.Walking))) << first;
  if (!anyOf(stances > splat(f32(Stance.Walking)))) return;
  list.rounding |= bitsOf(stances === splat(f32(Stance.Rounding))) << first;
  list.claiming |= bitsOf(stances === splat(f32(Stance.Claiming))) << first;
}

/** A mask of the walker's fellows among four that pay heed. Those on its path who come the other way are not. */
// @inline
function findFellows(walker: Walker, others: Species, offsets: v128): v128 {
  if (!walker.party) return splat(0);
  const state = others.avoidance;
  const fellows = i32x4.eq(gather(others, state + AvoidField.Party, offsets), i32x4.splat(walker.party));
  // At the end of a path they gather from all sides.
  if (walker.hasGoal || walker.left < walker.speed * walker.horizon) return fellows;
  const desiredX = gather(others, state + AvoidField.DesiredX, offsets);
  const desiredY = gather(others, state + AvoidField.DesiredY, offsets);
  const onward = dot(desiredX, desiredY, splat(walker.wayX), splat(walker.wayY));
  return fellows & (onward >= lengthOf(desiredX, desiredY) * splat(ONCOMING));
}

/** Notes what four neighbours that pay heed are about. */
// @inline
function describeAims(walker: Walker, others: Species, offsets: v128, heeding: v128, first: i32): void {
  const list = nearby();
  const state = others.avoidance;
  const fellows = findFellows(walker, others, offsets) & heeding;
  const speeds = sorted(others, Field.Speed) ? gather(others, Field.Speed, offsets) : splat(others.speed);
  list.fellows |= bitsOf(fellows) << first;
  list.slow |= (bitsOf(speeds < splat(walker.speed * KEEPING_UP)) << first) & list.walking;
  const leans = gather(others, state + AvoidField.Lean, offsets);
  setNearLanes(Near.Lean, first, leans);
  list.leaning |= (bitsOf(leans > splat(0)) << first) & list.walking;
  const strangers = except(heeding, fellows);
  if (!anyOf(strangers)) return;
  const desiredX = gather(others, state + AvoidField.DesiredX, offsets);
  const desiredY = gather(others, state + AvoidField.DesiredY, offsets);
  setNearLanes(Near.DesiredX, first, choose(strangers, desiredX, nearLanes(Near.Vx, first)));
  setNearLanes(Near.DesiredY, first, choose(strangers, desiredY, nearLanes(Near.Vy, first)));
}

/** Fills in the rest for the rows that were listed last, from `start` on. */
export function describe(walker: Walker, others: Species, share: f32, start: i32): void {
  const list = nearby();
  const species = walker.species;
  for (let first = start; first < list.count; first += LANES) {
    const listed = among(list.all, first);
    const offsets = i32x4.shl(nearLanes(Near.Row, first), 2) & listed;
    const dx = offsetsX(gather(others, Field.X, offsets), walker.x);
    const dy = offsetsY(gather(others, Field.Y, offsets), walker.y);
    const vx = gather(others, Field.Vx, offsets);
    const vy = gather(others, Field.Vy, offsets);
    const driven = sorted(others, Field.Driven) ? gather(others, Field.Driven, offsets) !== splat(0) : splat(0);
    setNearLanes(Near.Species, first, i32x4.splat(changetype<i32>(others)));
    setNearLanes(Near.Dx, first, dx);
    setNearLanes(Near.Dy, first, dy);
    setNearLanes(Near.Distance, first, lengthOf(dx, dy));
    setNearLanes(Near.Touch, first, splat(species.radius + others.radius));
    setNearLanes(Near.Vx, first, vx);
    setNearLanes(Near.Vy, first, vy);
    setNearLanes(Near.DesiredX, first, vx);
    setNearLanes(Near.DesiredY, first, vy);
    setNearLanes(Near.Share, first, choose(driven, splat(1), splat(share)));

    const kept = others.avoidance ? gather(others, others.avoidance + AvoidField.Stance, offsets) : splat(0);
    const stances = except(kept & listed, driven);
    noteStances(list, stances, listed, first);
    if (others.avoidance) describeAims(walker, others, offsets, stances !== splat(0), first);
  }
}
