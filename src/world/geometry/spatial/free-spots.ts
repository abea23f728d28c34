// The nearest free spot to a point that is too close to a wall, or inside one. The search widens until it finds one.

import { type Extent, minus, norm, plus, type Triple, triple } from '../../../math/spatial/triple.ts';
import { PLACED_GAP, squeezeOf } from '../space.ts';
import { clearPoints, type Search } from './cell-search.ts';
import { fitAt, SLACK } from './fit.ts';
import { nearestInAll } from './half-spaces.ts';
import { axesOf, clearOf, distanceTo, type Solid } from './solid.ts';
import type { Solids } from './solids.ts';

/** The most times that a spot is moved along the surfaces that it touches. */
const MOST_SLIDES = 32;
/** Among thousands of solids it is moved fewer times. */
const MOST_TANGENTS = 20_000;

/** A little less than the radius, so that a gap of just the body's width has some thickness. */
function gapFor(radius: number, skin: number): number {
  return radius + skin * PLACED_GAP - squeezeOf(radius, skin) / 2;
}

/** Slides a clear point over the solids for as long as that brings it nearer. */
function drawnIn(start: Triple, near: readonly Solid[], { from, gap, slack }: Search): Triple {
  let [point, distance] = [start, norm(minus(start, from))];
  const inReach = near.filter((solid) => distanceTo(solid, from) <= distance + gap);
  for (let slide = 0; slide < MOST_SLIDES && slide * inReach.length < MOST_TANGENTS; slide++) {
    const tangents = inReach.map((solid) => clearOf(solid, point, gap));
    const shift = nearestInAll(minus(from, point), tangents, slack);
    if (!shift) break;
    const before = distance;
    point = plus(point, shift, 1);
    distance = norm(minus(point, from));
    if (distance > before - slack) break;
  }
  return point;
}

/** Where a body could be put: in a wrapped world, the one image of each place that is nearest to a point. */
function rangeFrom({ space }: Solids, from: Triple): Extent {
  const axes = axesOf(space);
  return {
    low: triple((axis) => (axes[axis].period ? from[axis] - axes[axis].period / 2 : axes[axis].least)),
    high: triple((axis) => (axes[axis].period ? from[axis] + axes[axis].period / 2 : axes[axis].most)),
  };
}

/** The nearest spot where a body fits, of those that `accepts` takes. It looks at least as far as `within`. */
export function nearestSpot(
  solids: Solids,
  from: Triple,
  radius: number,
  within = Infinity,
  accepts: (spot: Triple) => boolean = () => true,
): Triple | undefined {
  const placeAt = (point: Triple): Triple | undefined => {
    const spot = fitAt(solids, point, radius);
    return spot && accepts(spot) ? spot : undefined;
  };
  // No spot is nearer than the way out of the solid that it is deepest in, and most often that way is free.
  const skin = solids.skinAt(from);
  const deepest = solids
    .near(from, radius + skin)
    .map((solid) => clearOf(solid, from, gapFor(radius, skin)))
    .reduce((most, each) => (each.least > most.least ? each : most), { normal: [0, 0, 0], least: 0 });
  const outside = plus(from, deepest.normal, deepest.least);
  const straightOut = solids.hasGap(outside, gapFor(radius, skin) - skin * SLACK) && placeAt(outside);
  if (straightOut) return straightOut;

  const range = rangeFrom(solids, from);
  const limit = Math.min(
    norm(triple((axis) => Math.max(from[axis] - range.low[axis], range.high[axis] - from[axis]))),
    within,
  );
  for (let nearest = 0, farthest = 2 * deepest.least + radius + 4 * skin; nearest <= limit; farthest *= 2) {
    const box = {
      low: triple((axis) => Math.max(from[axis] - farthest, range.low[axis])),
      high: triple((axis) => Math.min(from[axis] + farthest, range.high[axis])),
    };
    const farSkin = Math.max(solids.skinAt(box.low), solids.skinAt(box.high));
    const search = { from, gap: gapFor(radius, farSkin), slack: farSkin * SLACK, nearest, farthest };
    const near = solids.near(from, farthest + search.gap);
    for (const point of clearPoints(box, near, search)) {
      const spot = accepts(point) && (placeAt(drawnIn(point, near, search)) ?? placeAt(point));
      if (spot) return spot;
    }
    nearest = farthest;
  }
  return undefined;
}
