// Pursuit along the solid faces of a world in space. Each v128 here is one vector, with a lane for each axis.
//
// A turn that slides along a face, an edge or a corner leaves its plane, so no circle foretells where it ends. The
// agent simulates it instead. What is left of a turn that succeeds succeeds too, so it never wavers between
// turning and making room, which would pin it to the face.

import { Scratch, scratch, world } from '../core/context';
import { Group } from '../core/group';
import { Species } from '../core/layout';
import { cosine, exponential, PI, sine } from '../core/math';
import { dotOfVectors, vectorOf, xOf, yOf, zOf } from '../core/space';
import { driftOf, FADED, standInFor } from '../steer/drifting-pursuit';
import { upOf } from './attitude';
import { lengthInF64 } from './directions';
import { hasPitchLimit, holdPitch } from './pitch';
import { firstOf, setEachLane, sideOfTurn } from './pursuit';
import { angleInSpace } from './turn';
import { asideOf, goalOf, headingOf, normalize, Vectors } from './vectors';

/** In turning radii. A turn that slides brings no aim from further than this into the turning circle. */
const FAR_OFF: f64 = 6;
/** Radians. Finer turns are tried in steps of this size, which bounds the work. */
const FINEST_TURN: f32 = 0.02;
/** A little over the sine of 45°. Whatever `up` is, every face has an axis that is no steeper. */
const LEVEL_ENOUGH: f32 = 0.71;

function placeOf(group: Group, lane: i32): v128 {
  return vectorOf(laneOf(group.x, lane), laneOf(group.y, lane), laneOf(group.z, lane));
}

function lowCorner(species: Species): v128 {
  return vectorOf(species.minX, species.minY, species.minZ);
}

function highCorner(species: Species): v128 {
  return vectorOf(species.maxX, species.maxY, species.maxZ);
}

/** The heading after a step that turns it toward a goal by at most `turn`. */
function turnedToward(species: Species, heading: v128, goal: v128, turn: f32): v128 {
  const trial = scratch<Group>(Scratch.Border);
  trial.species = species;
  trial.stepping = false;
  trial.pace = splat(Infinity);
  const turned = headingOf(trial);
  setEachLane(turned, heading);
  setEachLane(goalOf(trial), goal);
  const change = minEach(angleInSpace(trial), splat(turn));
  const aside = firstOf(asideOf(trial));
  setEachLane(turned, heading * cosine(change) + aside * sine(change));
  normalize(turned);
  if (hasPitchLimit(species)) {
    const before = scratch<Vectors>(Scratch.Direction);
    setEachLane(before, heading);
    holdPitch(trial, before, change);
  }
  return firstOf(turned);
}

/** How near a move from the origin comes to a point. */
function closestApproach(move: v128, point: v128): f64 {
  const along = dotOfVectors(point, move);
  return lengthInF64(along > 0 ? point - move * splat(min<f32>(along / dotOfVectors(move, move), 1)) : point);
}

/** The offset at which an agent with the velocity `own` points, to reach a still one. */
function pointedAt(species: Species, own: v128, offset: v128, speed: f64, slack: f64): v128 {
  if (species.drift === 0) return offset;
  return standInFor(species.drift, own, xOf(offset), yOf(offset), zOf(offset), 0, 0, 0, speed, slack);
}

/** Whether turning toward an aim ends with the agent on it or facing it, within a lap and with no need to make room. */
function canTurnOnto(group: Group, lane: i32, heading: v128, aim: v128, speed: f64, radius: f64, slack: f64): bool {
  const species = group.species;
  const turn = max(laneOf(group.turnLimit, lane), FINEST_TURN);
  const halfStride = sine(splat(turn * 0.5)) * splat(f32(radius));
  const spoke = cosine(splat(turn * 0.5)) * splat(f32(radius));
  const cosTurn = scalar(cosine(splat(turn)));
  const dt = halfStride * splat(f32(2 / speed));
  // The share of the way from its velocity to the wanted one that a step goes, as in motion/drift.ts.
  const closing =
    species.drift > 0 ? splat(1) - exponential(-minEach(dt / splat(species.drift), splat(f32(FADED)))) : splat(1);
  // Offsets from the agent keep their digits in a large world.
  const least = lowCorner(species) - placeOf(group, lane);
  const most = highCorner(species) - placeOf(group, lane);
  let at = splat(0);
  let facing = heading;
  let velocity = species.drift > 0 ? driftOf(group, lane) : splat(0);
  let isSliding = true;
  for (let spent: f32 = 0; spent < PI * 2; spent += turn) {
    const goal = pointedAt(species, velocity, aim - at, speed, slack);
    if (dotOfVectors(goal, facing) >= lengthInF64(goal) * cosTurn) return true;
    const centre = sideOfTurn(species, facing, goal) * spoke - facing * halfStride;
    if (!isSliding && radius - lengthInF64(goal - centre) > slack) return false;
    facing = turnedToward(species, facing, goal, turn);
    const wanted = facing * splat(f32(speed));
    const gain = (wanted - velocity) * closing;
    const free = at + wanted * dt - gain * splat(species.drift);
    const next = clamp(free, least, most);
    if (closestApproach(next - at, aim - at) <= slack) return true;
    at = next;
    velocity = (velocity + gain) & (next === free);
    isSliding = anyOf(next !== free);
  }
  return false;
}

/** The axis across the face to run along. At an edge or a corner, the largest face has most room. */
function axisOfFace(inward: v128): i32 {
  const sizes = choose(inward !== splat(0), vectorOf(world.width, world.height, world.depth), splat(Infinity));
  return ctz(bitsOf(sizes === splat(lowest(sizes))));
}

/**
 * The way along the face in which to make room. Of the four along its axes that leave room for a turn beyond the aim,
 * it is the one most away from the aim. If none does, it is the one that leaves most. Those steep to `up` do not count.
 */
function wayToRoom(group: Group, lane: i32, inward: v128, up: v128, aim: v128, radius: f64): v128 {
  const before = placeOf(group, lane) + aim - lowCorner(group.species);
  const after = highCorner(group.species) - placeOf(group, lane) - aim;
  const face = axisOfFace(inward);
  let best = splat(0);
  let bestRoom: f32 = -Infinity;
  let bestStart: f32 = 0;
  for (let axis: i32 = 0; axis < DIMENSIONS; axis++) {
    if (axis === face || abs(laneOf(up, axis)) > LEVEL_ENOUGH) continue;
    for (let sign: f32 = 1; sign >= -1; sign -= 2) {
      const room = min(laneOf(sign > 0 ? after : before, axis), f32(radius * 2));
      const headStart = -sign * laneOf(aim, axis);
      if (room > bestRoom || (room === bestRoom && headStart > bestStart)) {
        best = withLane(splat(0), axis, sign);
        bestRoom = room;
        bestStart = headStart;
      }
    }
  }
  return best;
}

/** The way in which to make room, or zero if the agent can turn onto its aim, which is an offset from it. */
export function roomOnFace(
  group: Group,
  lane: i32,
  inward: v128,
  heading: v128,
  aim: v128,
  speed: f64,
  radius: f64,
  slack: f64,
): v128 {
  const range = lengthInF64(aim);
  if (range > radius * FAR_OFF || canTurnOnto(group, lane, heading, aim, speed, radius, slack)) return splat(0);
  // As in `awayFrom`, one with `maxPitch` goes on climbing or diving toward its aim.
  const up = hasPitchLimit(group.species) ? upOf(group.species) : splat(0);
  const way = wayToRoom(group, lane, inward, up, aim, radius) + up * splat(f32(dotOfVectors(aim, up) / range));
  return way / splat(f32(lengthInF64(way)));
}
