// What a solid agent on a journey makes of the solid agents round it.

import { at, live, read, solidSpecies, sorted, world } from '../../core/context';
import { findRuns, runCount, runEnd, runStart } from '../../core/grid';
import {
  choose,
  cross,
  dot,
  firstLanes,
  highest,
  laneNumbers,
  lowest,
  maskOf,
  offsetTo,
  splat,
} from '../../core/lanes';
import { Field, LANES, Species } from '../../core/layout';
import { Journey, JourneyField, Touch } from './journey';

// Gaps between bodies, in the agent's own radii.
const TOUCHING: f32 = 0.15;
const TAILGATING: f32 = 0.3;
const NOTICING: f32 = 4;
/** In sums of radii: how far off its line another must be for the agent to pass it. */
const LANE_WIDTH: f32 = 1.15;
/** In sums of radii: how near its line another must be for the agent to queue behind it. */
const QUEUE_WIDTH: f32 = 0.8;
/** In sums of radii: the agent steps to its positive side, unless the other is already this far over there. */
const OTHER_SIDE: f32 = 0.25;
/** The cosine between two headings below which they are oncoming. */
const ONCOMING: f32 = -0.5;
/** In a crush, an agent looks at about this many others. */
const MOST_CANDIDATES: i32 = 192;

/** The speed, along its way, of the slowest that it is close behind. Infinite if there is none. */
export let queueSpeed: f32 = 0;
/** How hard to step aside, from -1 to 1. Positive is the side that headings grow toward. */
export let sidestep: f32 = 0;
let touch: Touch = Touch.Nobody;

// @inline
function lanesOf(species: Species, field: i32, first: i32): v128 {
  return v128.load(at(sorted(species, field), first));
}

// @inline
function survey(species: Species, row: i32, others: Species, wayX: f32, wayY: f32): void {
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const radius = species.radius;
  const both = radius + others.radius;
  const reach = both + radius * NOTICING;
  const stride = LANES * (1 + findRuns(others, x, y, reach, reach) / MOST_CANDIDATES);
  const self = i32x4.splat(others === species ? row : -1);

  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run), end = runEnd(run); first < end; first += stride) {
      const real = v128.and(
        maskOf(firstLanes(end - first)),
        i32x4.ne(i32x4.add(i32x4.splat(first), laneNumbers()), self),
      );
      const dx = offsetTo(lanesOf(others, Field.X, first), splat(x), world.periodX, world.inversePeriodX);
      const dy = offsetTo(lanesOf(others, Field.Y, first), splat(y), world.periodY, world.inversePeriodY);
      const gap = f32x4.div(f32x4.sub(f32x4.sqrt(dot(dx, dy, dx, dy)), splat(both)), splat(radius));

      let fellow = splat(0);
      let settled = splat(0);
      let standing = i32x4.splat(others.speed === 0 ? -1 : 0);
      if (others.journey) {
        const journey = lanesOf(others, others.journey + JourneyField.LastJourney, first);
        const sameX = f32x4.eq(
          lanesOf(others, others.journey + JourneyField.LastGoalX, first),
          splat(read(species, species.journey + JourneyField.GoalX, row)),
        );
        const sameY = f32x4.eq(
          lanesOf(others, others.journey + JourneyField.LastGoalY, first),
          splat(read(species, species.journey + JourneyField.GoalY, row)),
        );
        fellow = v128.and(v128.and(sameX, sameY), f32x4.ne(journey, splat(f32(Journey.None))));
        settled = v128.and(fellow, f32x4.eq(journey, splat(f32(Journey.Arrived))));
        standing = f32x4.ne(journey, splat(f32(Journey.Travelling)));
      }
      const touching = v128.and(real, f32x4.lt(gap, splat(TOUCHING)));
      if (v128.any_true(v128.and(touching, settled))) touch = Touch.Settled;
      else if (v128.any_true(touching)) touch = max(touch, Touch.Somebody);

      const ahead = v128.and(real, f32x4.gt(dot(splat(wayX), splat(wayY), dx, dy), splat(0)));
      const aside = f32x4.div(cross(splat(wayX), splat(wayY), dx, dy), splat(both));
      const facing = dot(splat(wayX), splat(wayY), lanesOf(others, Field.Hx, first), lanesOf(others, Field.Hy, first));
      const inTheWay = v128.andnot(v128.or(standing, f32x4.lt(facing, splat(ONCOMING))), fellow);

      const close = v128.and(f32x4.lt(gap, splat(TAILGATING)), f32x4.lt(f32x4.abs(aside), splat(QUEUE_WIDTH)));
      const onward = dot(splat(wayX), splat(wayY), lanesOf(others, Field.Vx, first), lanesOf(others, Field.Vy, first));
      queueSpeed = min(queueSpeed, lowest(choose(v128.and(ahead, close), onward, splat(Infinity))));

      // Both factors fade to nothing, so that the agent does not flick back and forth at the lane's edge.
      const nearness = f32x4.pmin(f32x4.sub(splat(1), f32x4.div(gap, splat(NOTICING))), splat(1));
      const squareness = f32x4.sub(splat(1), f32x4.div(f32x4.abs(aside), splat(LANE_WIDTH)));
      const urgency = f32x4.mul(f32x4.pmax(nearness, splat(0)), f32x4.sqrt(f32x4.pmax(squareness, splat(0))));
      const counted = v128.and(urgency, v128.and(ahead, inTheWay));
      const most = highest(counted);
      if (most <= abs(sidestep)) continue;
      const worst = f32x4.eq(counted, splat(most));
      sidestep = v128.any_true(v128.and(worst, f32x4.gt(aside, splat(OTHER_SIDE)))) ? -most : most;
    }
  }
}

/** Sets `queueSpeed` and `sidestep` for an agent that wants to go along a unit vector, and notes whom it touches. */
export function watchTraffic(species: Species, row: i32, wayX: f32, wayY: f32, stepping: bool): void {
  queueSpeed = Infinity;
  sidestep = 0;
  touch = Touch.Nobody;
  if (!species.bodies) return;
  for (let index = 0; index < world.solidCount; index++) survey(species, row, solidSpecies(index), wayX, wayY);
  if (stepping) store<f32>(at(live(species, species.journey + JourneyField.Touch), row), f32(touch));
}
