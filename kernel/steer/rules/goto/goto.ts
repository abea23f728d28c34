// goTo: heads for the next point of the agent's route, at a pace that lets it stop at the end.
// The TypeScript side chooses that point before each step, and decides afterwards who has arrived.

import { read, readZ, world } from '../../../core/context';
import { Group } from '../../../core/group';
import { Field } from '../../../core/layout';
import { crossLength, lengthOf, vectorOf, xOf, yOf, zOf } from '../../../core/space';
import { strideToStop } from '../../../motion/braking';
import { groundSpeedAt, tileGrid } from '../../../planar/tiles';
import { climbingStride, needsClimb } from '../../../spatial/climb';
import { wayInSpace } from '../../../spatial/goto/way';
import { pursue } from '../../pursuit';
import { pullOf, Rule, setLane } from '../../rule';
import { Journey, JourneyField } from './journey';

// @shared
export class GoToSettings {
  /** How far short of the goal to stop. */
  within: f32;
}

/** Easing ends this many of its own lengths from the goal, or the last stretch would take for ever. */
const EASED_LENGTHS: f32 = 3;

/** The longest stride that does not leave it circling the aim. */
function strideToTurn(group: Group, lane: i32, aim: v128, distance: f32): f32 {
  const species = group.species;
  const row = group.first + lane;
  // The circle through the aim that the heading is a tangent of has the radius distance² / (2 · aside).
  const hz = readZ(species, Field.Hz, row);
  const aside = crossLength(
    xOf(aim),
    yOf(aim),
    zOf(aim),
    read(species, Field.Hx, row),
    read(species, Field.Hy, row),
    hz,
  );
  if (aside === 0) return Infinity;
  // One whose turn builds up slowly can keep up only with a slower swing of the aim.
  const turn = min(laneOf(group.turnLimit, lane), sqrt((species.turnAcceleration * aside) / distance) * world.dt);
  return aside > turn * distance ? (turn * distance * distance) / (aside * 2) : Infinity;
}

/**
 * The longest stride that neither overshoots the aim, nor circles it, nor leaves too little room to stop. Slow ground
 * shortens it afterwards, so there it is longer to begin with.
 */
function longestStride(group: Group, left: f32, lane: i32, aim: v128, distance: f32): f32 {
  const species = group.species;
  let stride = min(min(distance, left), strideToTurn(group, lane, aim, distance));
  if (!SPATIAL && tileGrid().slowLayers & species.solidLayers) {
    const share = groundSpeedAt(laneOf(group.x, lane), laneOf(group.y, lane), species.solidLayers);
    if (share > 0) stride /= share;
  }
  // The slow ground may end before the route does, so it brakes as for open ground.
  const braking = species.acceleration * world.dt * world.dt;
  return braking < Infinity ? min(stride, max(scalar(strideToStop(splat(left), braking)), braking)) : stride;
}

export function pullOfGoTo(group: Group, rule: Rule, lane: i32): void {
  const pull = pullOf(rule);
  const species = group.species;
  const row = group.first + lane;
  const contact = read(species, species.journey + JourneyField.Contact, row);
  const within = max(changetype<GoToSettings>(rule.settings).within, contact);
  const journey = i32(read(species, species.journey + JourneyField.Journey, row));
  const aimX = read(species, species.journey + JourneyField.AimX, row);
  const aimY = read(species, species.journey + JourneyField.AimY, row);
  const aimZ = readZ(species, species.journey + JourneyField.AimZ, row);
  const distance = lengthOf(aimX, aimY, aimZ);
  const left = max<f32>(distance + read(species, species.journey + JourneyField.Beyond, row) - within, 0);
  pull.left = withLane(pull.left, lane, left);
  const mustMove = species.minSpeed > 0;
  const isOver = journey === Journey.Sealed || (journey === Journey.Arrived && !mustMove);
  if (journey === Journey.None || isOver || !(distance > 0)) {
    if (journey !== Journey.None) setLane(pull, lane, 0, 0, 0, 0);
    pull.pace = withLane(pull.pace, lane, 0);
    return;
  }

  const speed = laneOf(group.speed, lane);
  const aim = vectorOf(aimX, aimY, aimZ);
  const straight = aim / splat(distance);
  let way = straight;
  if (mustMove) {
    // It cannot slow down enough to turn tightly, so it flies as a chaser does.
    way = pursue(group, lane, aimX, aimY, aimZ, 0, 0, 0, min(species.minSpeed, speed), max(within, species.radius));
  }
  group.routed |= maskOf(1 << lane);
  if (SPATIAL) way = wayInSpace(group, lane, aim, way, left);
  if (distance * species.closing < speed * world.dt * EASED_LENGTHS) group.closing = withLane(group.closing, lane, 1);
  setLane(pull, lane, xOf(way), yOf(way), zOf(way), 1);
  let stride = longestStride(group, left, lane, aim, distance);
  if (SPATIAL && needsClimb(species, straight)) stride = climbingStride(group, lane, straight, left, stride);
  pull.pace = withLane(pull.pace, lane, stride / world.dt);
}
