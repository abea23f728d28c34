// The free spots round a point that is too close to a wall, or inside one. The search widens until it finds some.

import type { Point } from '../../steer/index.ts';
import { fitAt, leastGap } from './fit.ts';
import { inflate, spotsOn } from './inflated-outline.ts';
import { distanceTo, normalAt, type Wall } from './outline.ts';
import { spotsAmong } from './quadtree-search.ts';
import type { Solids } from './solids.ts';
import { distanceBetween, dotOf, lengthOf, PLACED_GAP, skinAt } from './space.ts';

/** With no more curves than these, or tiles each way, to look at them all is quickest. */
const FEW_CURVES = 48;
const FEW_TILES = 4;
/** A body counts as a giant if its radius is this many times the distance to the farthest tile. */
const GIANT = 8;
/** The cosine above which a direction leads toward a point, or into a wall. */
const LEANING = 0.02;
const DIAGONAL = Math.SQRT1_2;
const COMPASS: readonly Point[] = [1, -1].flatMap((sign) => [
  { x: sign, y: 0 },
  { x: 0, y: sign },
  { x: sign * DIAGONAL, y: sign * DIAGONAL },
  { x: sign * DIAGONAL, y: -sign * DIAGONAL },
]);

/** One round of a search: how far it looks, and how far from walls it puts the body. */
interface Round {
  readonly reach: number;
  readonly gap: number;
}

function* roundsFrom(solids: Solids, { x, y }: Point, radius: number, within: number): Generator<Round> {
  const { space } = solids;
  const diagonal = lengthOf(space.x.most - space.x.least, space.y.most - space.y.least);
  const farthest = Math.min(space.edges === 'wrap' ? diagonal / 2 : diagonal, within);
  const near = radius + skinAt(space, x, y) * 2 * PLACED_GAP;
  const nearest = solids
    .sidesNear(x, y, near)
    .reduce((least, wall) => Math.min(least, Math.abs(distanceTo(wall, x, y))), solids.tiles?.size ?? Infinity);
  for (let reach = nearest < Infinity ? nearest + near : near; ; reach *= 2) {
    yield { reach, gap: radius + skinAt(space, Math.abs(x) + reach, Math.abs(y) + reach) * PLACED_GAP };
    if (reach > farthest) return;
  }
}

/** The places within reach where a nearest free spot could be, nearest first. */
function candidates(solids: Solids, from: Point, radius: number, { reach, gap }: Round): Iterable<Point> {
  const { x, y } = from;
  const { tiles } = solids;
  const curvesOf = (walls: readonly Wall[]): Wall[] =>
    // Twice the gap, so that rounding drops no wall whose curve is within reach.
    walls.filter((wall) => distanceTo(wall, x, y) <= reach + 2 * gap).flatMap((wall) => inflate(wall, gap));
  const curves = curvesOf(solids.sidesNear(x, y, reach + gap));
  if (!tiles || reach + gap <= tiles.size * FEW_TILES) {
    const all = tiles ? [...curves, ...curvesOf(tiles.facesNear(x, y, reach + gap))] : curves;
    if (all.length <= FEW_CURVES) return spotsOn(all, x, y, reach);
  }
  const images = solids.imagesNear(x, y, reach + gap);
  const least = leastGap(solids, { x: Math.abs(x) + reach, y: Math.abs(y) + reach }, radius, gap);
  return spotsAmong({ curves, images, tiles, space: solids.space, gap }, from, reach, least);
}

function isGiant(solids: Solids, from: Point, radius: number): boolean {
  return radius >= solids.farthestTileFrom(from) * GIANT;
}

/**
 * Round a body far larger than all the tiles, their curves lie on each other, and the nearest spot would take minutes
 * to find. One just clear of them all is nearly as near. If obstacles block those, it goes clear of them too.
 */
function* spotsForGiant(solids: Solids, from: Point, radius: number): Generator<Point> {
  // Toward x = 0 first, so that the spot stays in the range of positions.
  const ways = [...COMPASS].sort((a, b) => (a.x - b.x) * from.x);
  for (const extent of [solids.farthestTileFrom(from), solids.farthestFrom(from)]) {
    const farthest = extent + 2 * radius;
    const gap = radius + skinAt(solids.space, Math.abs(from.x) + farthest, Math.abs(from.y) + farthest) * PLACED_GAP;
    for (const { x, y } of ways) {
      const spot = fitAt(solids, { x: from.x + x * (extent + gap), y: from.y + y * (extent + gap) }, radius, gap);
      if (spot) yield spot;
    }
  }
}

/** The nearest spot where a body fits, of those that `accepts` takes. It looks at least as far as `within`. */
export function nearestSpot(
  solids: Solids,
  from: Point,
  radius: number,
  within = Infinity,
  accepts?: (spot: Point) => boolean,
): Point | undefined {
  if (isGiant(solids, from, radius)) {
    for (const spot of spotsForGiant(solids, from, radius)) if (!accepts || accepts(spot)) return spot;
    return undefined;
  }
  for (const round of roundsFrom(solids, from, radius, within)) {
    for (const candidate of candidates(solids, from, radius, round)) {
      const spot = fitAt(solids, candidate, radius, round.gap);
      if (spot && (!accepts || accepts(spot))) return spot;
    }
  }
  return undefined;
}

/** Whether the walls that a body touches at a spot stop every move that would bring it nearer a point. */
function isLocallyNearest(solids: Solids, spot: Point, from: Point, touching: number): boolean {
  const normals = solids
    .wallsNear(spot.x, spot.y, touching)
    .filter((wall) => distanceTo(wall, spot.x, spot.y) <= touching)
    .map((wall) => normalAt(wall, spot.x, spot.y));
  const distance = lengthOf(from.x - spot.x, from.y - spot.y);
  const toward = { x: (from.x - spot.x) / distance, y: (from.y - spot.y) / distance };
  const tangents = normals.flatMap(({ x, y }) => [
    { x: -y, y: x },
    { x: y, y: -x },
  ]);
  const isOpen = (way: Point): boolean => normals.every((normal) => dotOf(way, normal) > -LEANING);
  return ![toward, ...tangents].some((way) => dotOf(way, toward) > LEANING && isOpen(way));
}

/** A circle has no sides, so one that holds the point gives a spot at each point of the compass. */
function spotsRoundCircles(solids: Solids, { x, y }: Point, gap: number): Point[] {
  return solids
    .sidesNear(x, y, 0)
    .filter((wall) => wall.length === 0 && distanceTo(wall, x, y) < 0)
    .flatMap((circle) =>
      COMPASS.map((way) => ({
        x: circle.x + way.x * (circle.radius + gap),
        y: circle.y + way.y * (circle.radius + gap),
      })),
    );
}

/** Each spot up to `within` away that is nearer a point than the free spots round it are, nearest first. */
export function* locallyNearestSpots(solids: Solids, from: Point, radius: number, within: number): Generator<Point> {
  const { space } = solids;
  const distanceOf = ({ x, y }: Point): number => lengthOf(x - from.x, y - from.y);
  if (isGiant(solids, from, radius)) {
    yield* [...spotsForGiant(solids, from, radius)].filter((spot) => distanceOf(spot) <= within);
    return;
  }
  let searched = -Infinity;
  const given: Point[] = [];
  for (const round of roundsFrom(solids, from, radius, Math.min(within, solids.farthestFrom(from) + radius))) {
    const { reach, gap } = round;
    // Each round has its own gap, so it finds the spots of the round before a few skins from where they were.
    const slack = 4 * (gap - radius);
    const compass = new Set(spotsRoundCircles(solids, from, gap));
    const inRound = [...candidates(solids, from, radius, round), ...compass]
      .filter((spot) => distanceOf(spot) > searched - slack && distanceOf(spot) <= Math.min(reach, within))
      .sort((a, b) => distanceOf(a) - distanceOf(b));
    for (const candidate of inRound) {
      const spot = fitAt(solids, candidate, radius, gap);
      if (!spot || given.some((other) => distanceBetween(space, spot.x, spot.y, other.x, other.y) <= slack)) continue;
      const counts = given.length === 0 || compass.has(candidate);
      if (!counts && !isLocallyNearest(solids, candidate, from, gap + slack / 4)) continue;
      given.push(spot);
      yield spot;
    }
    searched = reach;
  }
}
