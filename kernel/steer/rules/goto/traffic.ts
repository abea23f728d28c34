// What a solid agent on a journey makes of the solid agents round it.

import { read, readLanes, Scratch, scratch, write } from '../../../core/context';
import { findRuns, runCount, runEnd, runStart } from '../../../core/grid';
import { Field, LANES, Species } from '../../../core/layout';
import { cross, dot, lengthOf, offsetsX, offsetsY, xOf, yOf } from '../../../core/plane';
import { solidSpecies } from '../../../core/solids';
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

export class Traffic {
  /** The speed, along its way, of the slowest that it is close behind. Infinite if there is none. */
  queueSpeed: f32;
  /** How hard to step aside, from -1 to 1. Positive is the side that headings grow toward. */
  sidestep: f32;
  touch: Touch;
}

// @inline
function watchSpecies(traffic: Traffic, species: Species, row: i32, others: Species, way: v128): void {
  const wayX = splat(xOf(way));
  const wayY = splat(yOf(way));
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  // A goal may move in every step, so like is compared with like.
  const goalX = read(species, species.journey + JourneyField.LastGoalX, row);
  const goalY = read(species, species.journey + JourneyField.LastGoalY, row);
  const radius = species.radius;
  const both = radius + others.radius;
  const reach = both + radius * NOTICING;
  const stride = LANES * (1 + findRuns(others, x, y, reach, reach) / MOST_CANDIDATES);
  const self = i32x4.splat(others === species ? row : -1);

  for (let run = 0; run < runCount; run++) {
    for (let first = runStart(run), end = runEnd(run); first < end; first += stride) {
      const real = maskOf(firstLanes(end - first)) & i32x4.ne(i32x4.add(i32x4.splat(first), laneNumbers()), self);
      const dx = offsetsX(readLanes(others, Field.X, first), x);
      const dy = offsetsY(readLanes(others, Field.Y, first), y);
      const gap = (lengthOf(dx, dy) - splat(both)) / splat(radius);

      let fellow = splat(0);
      let settled = splat(0);
      let standing = i32x4.splat(others.speed === 0 ? -1 : 0);
      if (others.journey) {
        const journey = readLanes(others, others.journey + JourneyField.LastJourney, first);
        const sameX = readLanes(others, others.journey + JourneyField.LastGoalX, first) === splat(goalX);
        const sameY = readLanes(others, others.journey + JourneyField.LastGoalY, first) === splat(goalY);
        fellow = sameX & sameY & (journey !== splat(f32(Journey.None)));
        settled = fellow & (journey >= splat(f32(Journey.Sealed)));
        standing = journey !== splat(f32(Journey.Travelling));
      }
      const touching = real & (gap < splat(TOUCHING));
      if (anyOf(touching & settled)) traffic.touch = Touch.Settled;
      else if (anyOf(touching)) traffic.touch = max(traffic.touch, Touch.Somebody);

      const ahead = real & (dot(wayX, wayY, dx, dy) > splat(0));
      const aside = cross(wayX, wayY, dx, dy) / splat(both);
      const facing = dot(wayX, wayY, readLanes(others, Field.Hx, first), readLanes(others, Field.Hy, first));
      const inTheWay = except(standing | (facing < splat(ONCOMING)), fellow);

      const close = (gap < splat(TAILGATING)) & (absEach(aside) < splat(QUEUE_WIDTH));
      const onward = dot(wayX, wayY, readLanes(others, Field.Vx, first), readLanes(others, Field.Vy, first));
      traffic.queueSpeed = min(traffic.queueSpeed, lowest(choose(ahead & close, onward, splat(Infinity))));

      // Both factors fade to nothing, so that the agent does not flick back and forth at the lane's edge.
      const nearness = minEach(splat(1) - gap / splat(NOTICING), splat(1));
      const squareness = splat(1) - absEach(aside) / splat(LANE_WIDTH);
      const urgency = maxEach(nearness, splat(0)) * sqrtEach(maxEach(squareness, splat(0)));
      const counted = urgency & ahead & inTheWay;
      const most = highest(counted);
      if (most <= abs(traffic.sidestep)) continue;
      const worst = counted === splat(most);
      traffic.sidestep = anyOf(worst & (aside > splat(OTHER_SIDE))) ? -most : most;
    }
  }
}

/** For an agent that wants to go along a unit vector. It also notes whom the agent touches. */
export function watchTraffic(species: Species, row: i32, way: v128, stepping: bool): Traffic {
  const traffic = scratch<Traffic>(Scratch.Rule);
  traffic.queueSpeed = Infinity;
  traffic.sidestep = 0;
  traffic.touch = Touch.Nobody;
  if (!species.bodies) return traffic;
  for (let index = 0; index < species.solidCount; index++)
    watchSpecies(traffic, species, row, solidSpecies(species, index), way);
  if (stepping) write(species, species.journey + JourneyField.Touch, row, f32(traffic.touch));
  return traffic;
}
