import { Species } from '../core/layout';
import { dotOfVectors, lengthOfVector, vectorOf } from '../core/space';
import { bodyOf, Plane, planeOf } from '../motion/body';
import { crossOfVectors } from './directions';

/** The sine below which two planes, or a plane and a line, are parallel. */
const PARALLEL: f32 = 1e-3;

// @inline
function normalOf(plane: Plane): v128 {
  return vectorOf(plane.x, plane.y, plane.z);
}

/** How much farther a push may go toward a plane: negative if it has gone too far. */
// @inline
function roomAt(plane: Plane, push: v128): f32 {
  return dotOfVectors(push, normalOf(plane)) + plane.gap;
}

/** The point of a line, nearest to `from` on it, that respects the first `count` planes. */
function nearestOnLine(species: Species, row: i32, count: i32, from: v128, direction: v128): v128 {
  let least: f32 = -Infinity;
  let most: f32 = Infinity;
  for (let index = 0; index < count; index++) {
    const plane = planeOf(species, row, index);
    const slope = dotOfVectors(direction, normalOf(plane));
    if (slope > PARALLEL) least = max(least, -roomAt(plane, from) / slope);
    else if (slope < -PARALLEL) most = min(most, -roomAt(plane, from) / slope);
  }
  return from + direction * splat(least > most ? (least + most) / 2 : min(max<f32>(least, 0), most));
}

/** The point of one plane, nearest to a wanted push, that respects those before it. */
function nearestOnPlane(species: Species, row: i32, index: i32, wanted: v128): v128 {
  const plane = planeOf(species, row, index);
  const normal = normalOf(plane);
  let from = wanted - normal * splat(roomAt(plane, wanted));
  let push = from;
  for (let earlier = 0; earlier < index; earlier++) {
    const other = planeOf(species, row, earlier);
    if (roomAt(other, push) >= 0) continue;
    const crease = crossOfVectors(normal, normalOf(other));
    const sine = lengthOfVector(crease);
    if (sine > PARALLEL) {
      const direction = crease / splat(sine);
      const onLine = from - crossOfVectors(direction, normal) * splat(roomAt(other, from) / sine);
      push = nearestOnLine(species, row, earlier, onLine, direction);
    } else if (index < i32(bodyOf(species, row).fenceCount) && dotOfVectors(normal, normalOf(other)) < 0) {
      const back = normal * splat(roomAt(other, push) / 2);
      from += back;
      push += back;
    }
  }
  return push;
}

/**
 * The push nearest to the wanted one that respects every fence and wall, as `nearestBehindLines` finds it in the plane.
 * It must be exact: the hole between three or four fixed agents is a steep funnel.
 */
export function nearestBehindPlanes(species: Species, row: i32, wanted: v128): v128 {
  const body = bodyOf(species, row);
  let push = wanted;
  for (let index = 0; index < i32(body.fenceCount) + i32(body.wallCount); index++) {
    if (roomAt(planeOf(species, row, index), push) < 0) push = nearestOnPlane(species, row, index, wanted);
  }
  return push;
}
