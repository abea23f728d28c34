// Where to draw agents: what `poseAt` in src/world/api/pose.ts gives, in f32 and for four rows at once.

import { at, world, writtenLanes } from '../core/context';
import { Field, LANES, Species } from '../core/layout';
import { angleOf, PI, wrapAngle } from '../core/math';
import { confine } from '../core/plane';

/** The rows of one call. A multiple of LANES. */
// @shared
export const POSE_BATCH: i32 = 256;

/**
 * Writes three arrays of POSE_BATCH values at `batch`: x, y and heading, for the live rows from `first`.
 * `lag` is the share of the last step to hold back.
 */
export function poseRows(species: Species, first: i32, lag: f32, batch: usize): void {
  const count = min(species.count - first, POSE_BATCH);
  for (let index = 0; index < count; index += LANES) {
    const row = first + index;
    const share = splat(lag) & (writtenLanes(species, Field.Glide, row) !== splat(0));
    const seconds = share * splat(world.dt);
    const x = writtenLanes(species, Field.X, row) - writtenLanes(species, Field.Vx, row) * seconds;
    const y = writtenLanes(species, Field.Y, row) - writtenLanes(species, Field.Vy, row) * seconds;
    const now = angleOf(writtenLanes(species, Field.Hx, row), writtenLanes(species, Field.Hy, row));
    const heading = wrapAngle(now - writtenLanes(species, Field.Turn, row) * share);
    v128.store(at(batch, index), confine(x, world.periodX, world.minX, world.maxX));
    v128.store(at(batch, POSE_BATCH + index), confine(y, world.periodY, world.minY, world.maxY));
    // A half turn is positive, as every heading in the API is.
    v128.store(at(batch, 2 * POSE_BATCH + index), choose(heading === splat(-PI), splat(PI), heading));
  }
}
