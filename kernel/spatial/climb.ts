// How an agent with a `maxPitch` gets to a place that lies more steeply above or below it than that.
//
// At its steepest it needs a longer level run than there is to the place. So it flies the circular arc that has that
// length and ends there: a helix, which is a whole lap if the place is straight overhead.

import { read, world } from '../core/context';
import { Group } from '../core/group';
import { Field, Species } from '../core/layout';
import { skinAt } from '../core/skin';
import { dotOfVectors, lengthOfVector, vectorOf, xOf, yOf, zOf } from '../core/space';
import { strideToStop } from '../motion/braking';
import { Pull, setLane } from '../steer/rule';
import { attitudeOf, upOf } from './attitude';
import { crossOfVectors, partAcross, unitOr } from './directions';

/** The length below which the level part of a unit vector is only rounding. */
const NO_BEARING: f32 = 1e-5;
/** In skins: the least that a step of a helix rises. */
const LEAST_RISE: f32 = 4;

function headingAt(species: Species, row: i32): v128 {
  return vectorOf(read(species, Field.Hx, row), read(species, Field.Hy, row), read(species, Field.Hz, row));
}

function cosineOf(sin: f32): f32 {
  return sqrt((f32(1) - sin) * (f32(1) + sin));
}

/** The share of a straight way, given as a unit vector, that is level. */
function levelShare(species: Species, way: v128): f32 {
  return lengthOfVector(crossOfVectors(upOf(species), way));
}

/** Whether a straight way is too steep for it. */
export function needsClimb(species: Species, way: v128): bool {
  const steepest = attitudeOf(species).steepest;
  return steepest < 1 && abs(dotOfVectors(way, upOf(species))) > steepest;
}

/** The direction to set out in, for a sorted row whose place lies along a unit vector that is too steep. */
export function climbingWay(species: Species, row: i32, way: v128): v128 {
  const sin = attitudeOf(species).steepest;
  if (sin === 0) return way;
  const cos = cosineOf(sin);
  const up = upOf(species);
  const rise = dotOfVectors(way, up);
  const heading = headingAt(species, row);
  const run = levelShare(species, way);
  let side = run > NO_BEARING ? crossOfVectors(up, way) : crossOfVectors(heading, up);
  if (lengthOfVector(side) <= NO_BEARING) return way;
  side /= splat(lengthOfVector(side));
  const spare = max<f32>(f32(1) - (run * sin) / (abs(rise) * cos), 0);
  // An arc sets out at the angle θ to its chord for which sin θ / θ = 1 − spare. This is close to that cos θ.
  const along = f32(1) - spare * (f32(3) - spare);
  const across = copysign(sqrt(max<f32>(f32(1) - along * along, 0)), dotOfVectors(side, heading));
  const level = crossOfVectors(side, up) * splat(along) + side * splat(across);
  return level * splat(cos) + up * splat(copysign(sin, rise));
}

/** As `climbingWay`, but on the bearing that the row has. Any bearing gains height as fast as the helix does. */
export function climbingOn(species: Species, row: i32, way: v128): v128 {
  const sin = attitudeOf(species).steepest;
  const up = upOf(species);
  const level = unitOr(partAcross(headingAt(species, row), up), splat(0));
  return unitOr(level * splat(cosineOf(sin)) + up * splat(copysign(sin, dotOfVectors(way, up))), way);
}

/** What to take in place of a stride toward a place that is `distance` along a way that is too steep. */
export function climbingStride(group: Group, lane: i32, way: v128, distance: f32, stride: f32): f32 {
  const sin = attitudeOf(group.species).steepest;
  const skin = f32(skinAt(laneOf(group.x, lane), laneOf(group.y, lane), laneOf(group.z, lane)));
  if (sin === 0) {
    // It can get no nearer than straight above or below the place.
    const run = levelShare(group.species, way) * distance;
    const braking = group.species.acceleration * world.dt * world.dt;
    const stopping = braking < Infinity ? scalar(strideToStop(splat(run), braking)) : run;
    return run > skin ? min(stride, min(run, max(stopping, braking))) : 0;
  }
  // It slows in order to turn tightly. Once its climb was lost in rounding, it would spin on the spot for ever.
  return max(stride, min((skin * LEAST_RISE) / sin, distance));
}

/** Gives the `climbingWay` to the lanes of a mask, whose pulls are unit vectors or zero. */
export function climbToPlaces(group: Group, pull: Pull, mask: v128): void {
  for (let lanes = group.lanes & bitsOf(mask); lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const straight = vectorOf(laneOf(pull.x, lane), laneOf(pull.y, lane), laneOf(pull.z, lane));
    if (!needsClimb(group.species, straight)) continue;
    const way = climbingWay(group.species, group.first + lane, straight);
    setLane(pull, lane, xOf(way), yOf(way), zOf(way), 1);
    // A rule with no weight sets no pace.
    if (laneOf(pull.pace, lane) === Infinity) continue;
    const stride = laneOf(pull.pace, lane) * world.dt;
    pull.pace = withLane(
      pull.pace,
      lane,
      climbingStride(group, lane, straight, laneOf(pull.left, lane), stride) / world.dt,
    );
  }
}
