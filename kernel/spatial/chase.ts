// What chase adds to the pursuit law in space.

import { Scratch, scratch } from '../core/context';
import { Group } from '../core/group';
import { PI } from '../core/math';
import { dotOfVectors, lengthOf, xOf, yOf, zOf } from '../core/space';
import { Aim } from '../steer/meeting';
import { Pull, setLane } from '../steer/rule';
import { climbingWay, needsClimb } from './climb';
import { lengthInF64 } from './directions';

/** Radians a step. One that turns faster has no turning circle to climb in, and would shuttle under its prey. */
const NO_CIRCLE: f32 = PI / 2;

/** `way` is what `pursue` has just given for prey at an offset, and what the lane of the pull holds. */
export function finishInSpace(group: Group, pull: Pull, lane: i32, prey: v128, way: v128): void {
  const distance = lengthInF64(prey);
  if (distance === 0) return;
  if (laneOf(group.turnLimit, lane) > NO_CIRCLE && needsClimb(group.species, way)) {
    const climbing = climbingWay(group.species, group.first + lane, way);
    setLane(pull, lane, xOf(climbing), yOf(climbing), zOf(climbing), 1);
  }
  // One that is making room for a turn is not about to meet its prey, and an `avoid` must look all the way.
  if (dotOfVectors(way, prey) <= 0) return;
  const aim = scratch<Aim>(Scratch.Aim);
  // Prey that comes toward it is met sooner. A drifter's aim is only a stand-in.
  const range = group.species.drift > 0 ? distance : lengthOf(aim.x, aim.y, aim.z);
  pull.left = withLane(pull.left, lane, f32(range > 0 ? min(range, distance) : distance));
}
