// Where to draw agents: what each dimension's `poseAt` in src/world/api gives, in f32 and for four rows at once.

import { at, live, Scratch, scratch, world, writtenLanes } from '../core/context';
import { Field, LANES, Species } from '../core/layout';
import { angleOf, cosine, PI, sine, wrapAngle } from '../core/math';
import { confine } from '../core/space';
import { attitudeOf, setSide } from '../spatial/attitude';
import { rotate, setCross, Vectors } from '../spatial/vectors';

/** The rows of one call. A multiple of LANES. */
// @shared
export const POSE_BATCH: i32 = 256;

/** Writes four values at an index of one of the batch's arrays. */
// @inline
function put(place: usize, array: i32, values: v128): void {
  v128.store(at(place, array * POSE_BATCH), values);
}

/** Where four rows were along an axis so many seconds ago. */
// @inline
function placesBefore(species: Species, row: i32, axis: i32, seconds: v128): v128 {
  return writtenLanes(species, Field.X + axis, row) - writtenLanes(species, Field.Vx + axis, row) * seconds;
}

// @inline
function putHeadings(species: Species, row: i32, share: v128, place: usize): void {
  const now = angleOf(writtenLanes(species, Field.Hx, row), writtenLanes(species, Field.Hy, row));
  const heading = wrapAngle(now - writtenLanes(species, Field.Turn, row) * share);
  // A half turn is positive, as every heading in the API is.
  put(place, 2, choose(heading === splat(-PI), splat(PI), heading));
}

function putDirectionsAndUps(species: Species, row: i32, share: v128, place: usize): void {
  const direction = scratch<Vectors>(Scratch.Direction);
  direction.x = writtenLanes(species, Field.Hx, row);
  direction.y = writtenLanes(species, Field.Hy, row);
  direction.z = writtenLanes(species, Field.Hz, row);
  const turnX = writtenLanes(species, Field.TurnX, row) * -share;
  const turnY = writtenLanes(species, Field.TurnY, row) * -share;
  rotate(direction, turnX, turnY, writtenLanes(species, Field.TurnZ, row) * -share);
  put(place, 3, direction.x);
  put(place, 4, direction.y);
  put(place, 5, direction.z);

  const side = scratch<Vectors>(Scratch.Side);
  setSide(side, attitudeOf(species), direction);
  setCross(direction, direction, side.x, side.y, side.z);
  let roll = splat(0);
  if (live(species, Field.Roll))
    roll = wrapAngle(writtenLanes(species, Field.Roll, row) - writtenLanes(species, Field.Rolled, row) * share);
  const cos = cosine(roll);
  const sin = sine(roll);
  put(place, 6, direction.x * cos - side.x * sin);
  put(place, 7, direction.y * cos - side.y * sin);
  put(place, 8, direction.z * cos - side.z * sin);
}

/**
 * Writes arrays of POSE_BATCH values at `batch`, for the live rows from `first`: x, y and heading in the plane, and in
 * space the three parts of the place, of the direction and of up. `lag` is the share of the last step to hold back.
 */
export function poseRows(species: Species, first: i32, lag: f32, batch: usize): void {
  const count = min(species.count - first, POSE_BATCH);
  for (let index = 0; index < count; index += LANES) {
    const row = first + index;
    const place = at(batch, index);
    const share = splat(lag) & (writtenLanes(species, Field.Glide, row) !== splat(0));
    const seconds = share * splat(world.dt);
    put(place, 0, confine(placesBefore(species, row, 0, seconds), world.periodX, world.minX, world.maxX));
    put(place, 1, confine(placesBefore(species, row, 1, seconds), world.periodY, world.minY, world.maxY));
    if (SPATIAL) {
      put(place, 2, confine(placesBefore(species, row, 2, seconds), world.periodZ, world.minZ, world.maxZ));
      putDirectionsAndUps(species, row, share, place);
    } else {
      putHeadings(species, row, share, place);
    }
  }
}
