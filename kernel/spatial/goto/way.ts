// goTo has no route in space. It finds its way as it goes: up or down within its pitch, past others, and round walls.

import { read, write } from '../../core/context';
import { Group } from '../../core/group';
import { Species } from '../../core/layout';
import { isZero, lengthOfVector } from '../../core/space';
import { JourneyField, Waypoint } from '../../steer/rules/goto/journey';
import { clearWay } from '../avoid';
import { climbingOn, climbingWay, needsClimb } from '../climb';
import { wayAmongBodies } from './touch';

/** Seconds, as `avoid` has by default. */
const LOOK_AHEAD: f32 = 0.25;

/** Whether it has swerved of late. `side` is the first of its three columns. */
function hasSide(species: Species, side: i32, row: i32): bool {
  return !isZero(read(species, side, row), read(species, side + 1, row), read(species, side + 2, row));
}

/**
 * The unit vector to set out along. `aim` is the offset to the goal, and `left` how far it has to go. `wanted` is where
 * it would head in empty space with no limit to its pitch.
 */
export function wayInSpace(group: Group, lane: i32, aim: v128, wanted: v128, left: f32): v128 {
  const species = group.species;
  const row = group.first + lane;
  const side = species.journey + JourneyField.SideX;
  const distance = lengthOfVector(aim);
  const straight = aim / splat(distance);
  const isSteep = needsClimb(species, straight);
  let way = wanted;
  // The helix may lie beyond a wall, and would lead it back to that again and again.
  if (isSteep)
    way = hasSide(species, side, row) ? climbingOn(species, row, straight) : climbingWay(species, row, straight);
  if (species.solidCount > 0) way = wayAmongBodies(group, lane, way, left);

  const canStop = species.minSpeed === 0;
  const isHidden = read(species, species.journey + JourneyField.Waypoint, row) === f32(Waypoint.Trip);
  if (isHidden || isSteep || !canStop) return clearWay(group, lane, side, way, distance, LOOK_AHEAD, canStop);
  if (group.stepping)
    for (let field = side; field <= species.journey + JourneyField.Swing; field++) write(species, field, row, 0);
  return way;
}
