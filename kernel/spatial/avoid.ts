// avoid, in space: when the way that the other rules want is blocked, swings it to the nearest clear way round it.
//
// A side is any direction square to the wanted way. As in the plane, an agent keeps to its side, which is what takes
// it round a wall that is wider than it can see. Its state is that side, times the seconds until it forgets it, and
// then its last swing. opening.ts chooses among the sides of a wide wall, and sides.ts finds the swing.

import { idOf, read, Scratch, scratch, world, write, writeVector } from '../core/context';
import { Group } from '../core/group';
import { Species } from '../core/layout';
import { normalX, normalY, normalZ } from '../core/nearest-wall';
import { skinAt, squeezeOf } from '../core/skin';
import { lengthOfVector, vectorOf, xOf, yOf, zOf } from '../core/space';
import { clearance, meetsWalls } from '../core/walls';
import { clearPull, hasDirection, Pull, pullOf, Rule } from '../steer/rule';
import { AvoidSettings, placeProbe, pullInto, SIDE_SECONDS, unroutedLanes } from '../steer/rules/avoid';
import { attitudeOf, upOf } from './attitude';
import { partAcross, unitOr } from './directions';
import { levelSide, withinPitch } from './flight';
import { isClearAt, Search, takeRoomiestWay, trySides, trySideToOpening } from './sides';
import { copyWhere, headingOf, normalize, setVectors, Vectors } from './vectors';

/** As a share of the probe's radius: the room to spare in such a gap. One with none would close again at the next step. */
const SPARE_ROOM: f64 = 0.25;
/** In skins: how far short of the walls beside its goal a traveller's probe stays. */
const GOAL_SKINS: f64 = 4;
/** In radii: the least room that it leaves on a way round. */
const LEAST_MARGIN: f32 = 0.2;

/** Narrows the margin to what there is round a goal that is within its look, which may be right beside a wall. */
function fitToGoal(search: Search, species: Species, wanted: v128): void {
  const x = search.farthest * xOf(wanted) + search.x;
  const y = search.farthest * yOf(wanted) + search.y;
  const z = search.farthest * zOf(wanted) + search.z;
  const skin = skinAt(x, y, z);
  const room = clearance(x, y, z, search.radius + skin * GOAL_SKINS, search.layers) - skin * GOAL_SKINS;
  const body = max(f64(species.radius) - squeezeOf(species.radius, skin), skin / 8);
  search.radius = min(search.radius, max(room, body));
  search.radiusInTurn = min(search.radiusInTurn, search.radius);
  search.spareRoom = 0;
}

/** Readies the search for an agent, and returns whether the way that it wants is blocked. */
function isBlocked(
  search: Search,
  group: Group,
  lane: i32,
  wanted: v128,
  farthest: f64,
  lookAhead: f32,
  slows: bool,
): bool {
  const species = group.species;
  if (!meetsWalls(species.solidLayers) || !placeProbe(search, group, lane, lookAhead)) return false;
  search.heading = vectorOf(laneOf(group.hx, lane), laneOf(group.hy, lane), laneOf(group.hz, lane));
  search.up = upOf(species);
  search.steepest = attitudeOf(species).steepest;
  search.wanted = withinPitch(search, wanted, search.heading);
  search.farthest = farthest;
  search.isPressed = false;
  search.spareRoom = search.radius * SPARE_ROOM;
  search.sight = search.ahead + 2 * search.turningRadius;
  if (slows) search.turningRadius = 0;
  if (farthest < search.ahead + search.radius) fitToGoal(search, species, wanted);
  return !isClearAt(search, search.wanted, 0);
}

function remember(group: Group, row: i32, state: i32, side: v128, swing: f32): void {
  if (!group.stepping) return;
  writeVector(group.species, state, row, xOf(side), yOf(side), zOf(side));
  write(group.species, state + 3, row, swing);
}

/**
 * The unit vector `wanted` itself if an agent can go that way, and else the nearest way that it can.
 *
 * `state` is the first of the four columns that it keeps. It looks no farther than `farthest`, where it has a goal.
 * `lookAhead` is as for the rule. An agent that `slows` while it faces away from its way needs no room to turn.
 */
export function clearWay(
  group: Group,
  lane: i32,
  state: i32,
  wanted: v128,
  farthest: f64,
  lookAhead: f32,
  slows: bool,
): v128 {
  const species = group.species;
  const row = group.first + lane;
  const search = scratch<Search>(Scratch.Rule);
  const kept = vectorOf(read(species, state, row), read(species, state + 1, row), read(species, state + 2, row));
  search.lastSwing = read(species, state + 3, row);
  if (!isBlocked(search, group, lane, wanted, farthest, lookAhead, slows)) {
    const seconds = lengthOfVector(kept);
    const faded = seconds > world.dt ? kept * splat(1 - world.dt / seconds) : splat(0);
    remember(group, row, state, faded, 0);
    return wanted;
  }

  // A probe that was narrowed for a goal beside a wall would lead it along that wall with no room at all.
  search.radius = max(search.radius, f64(species.radius * (1 + LEAST_MARGIN)));
  const hand: f32 = idOf(species, row) & 1 ? -1 : 1;
  const level = levelSide(search, search.wanted) * splat(hand);
  const outward = unitOr(partAcross(vectorOf(f32(normalX), f32(normalY), f32(normalZ)), search.wanted), level);
  const own = unitOr(partAcross(kept, search.wanted), splat(0));
  trySideToOpening(search, own, outward, hand);
  if (search.swing === Infinity) trySides(search, own, outward, level);
  if (search.swing === Infinity && search.turningRadius > 0) {
    search.isPressed = true;
    trySides(search, own, outward, level);
  }
  if (search.swing === Infinity) takeRoomiestWay(search, unitOr(own, outward));
  remember(group, row, state, search.side * splat(SIDE_SECONDS), search.swing < Infinity ? search.swing : 0);
  return search.way;
}

/** As `pullOfAvoid`. */
export function pullOfSpatialAvoid(group: Group, rule: Rule, others: Pull, isAdded: bool): void {
  const lookAhead = changetype<AvoidSettings>(rule.settings).lookAhead;
  const directed = hasDirection(others.x, others.y, others.z, others.size);
  const ways = scratch<Vectors>(Scratch.Direction);
  setVectors(ways, others.x, others.y, others.z);
  normalize(ways);
  copyWhere(except(allLanes(), directed), headingOf(group), ways);
  clearPull(pullOf(rule));
  for (let lanes = unroutedLanes(group, others); lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const wanted = vectorOf(laneOf(ways.x, lane), laneOf(ways.y, lane), laneOf(ways.z, lane));
    // It need look no farther than its prey, or a place that it can slow down for. Either may be beside a wall.
    const isPaced = laneOf(others.pace, lane) < Infinity;
    const left = isPaced && group.species.minSpeed > 0 ? f32(Infinity) : laneOf(others.left, lane);
    const way = clearWay(group, lane, rule.state, wanted, left, lookAhead, isPaced && left < Infinity);
    if (!anyOf(way !== wanted)) continue;
    const sum = vectorOf(laneOf(others.x, lane), laneOf(others.y, lane), laneOf(others.z, lane));
    pullInto(rule, lane, way, bitsOf(directed) & (1 << lane) ? sum : splat(0), isAdded);
  }
}
