// Agents are steered four at a time, one in each lane. The four are consecutive sorted rows, so they are usually
// close together and share most of their neighbours.

import { PLACE_BYTES, readLanes, readLanesOr, Scratch, scratch, world, writeLanes, writtenLanes } from './context';
import { Field, Species } from './layout';

// @shared
export class Group {
  x: v128;
  y: v128;
  z: v128;
  hx: v128;
  hy: v128;
  hz: v128;
  /** Units a second. */
  speed: v128;
  /** The direction that it is to turn toward, at any length; zero for none. */
  goalX: v128;
  goalY: v128;
  goalZ: v128;
  /** The most speed that is allowed; infinite for no limit. */
  pace: v128;
  /** The share of the angle to the goal that it aims for: below 1 where a crowd makes the goal flicker. */
  damping: v128;
  /** The most that this step may turn, in radians. */
  turnLimit: v128;
  /** The share of the angle to the goal that this step closes. A rule may raise it. */
  closing: v128;
  /** A mask: whether a rule is leading it round the obstacles. Until all are weighed, only a goTo rule shows. */
  routed: v128;
  /** The angle from its heading to its goal, and the part of that by which this step turns, in radians. */
  angle: v128;
  change: v128;
  /** In space: the unit vector across its heading toward which that angle lies. */
  asideX: v128;
  asideY: v128;
  asideZ: v128;
  species: Species;
  /** The sorted row in lane 0. */
  first: i32;
  /** A bit for each lane that holds an agent. Inside a `when`, only for those in its modes. */
  lanes: i32;
  /** False while explaining, when rules must leave their state as it is. */
  stepping: bool;
}

// @inline
export function firstGroup(): Group {
  return scratch<Group>(Scratch.Groups);
}

/** The place after this one in the block. */
// @inline
export function nextGroup(group: Group): Group {
  return changetype<Group>(changetype<usize>(group) + PLACE_BYTES);
}

// @inline
export function loadGroup(group: Group, species: Species, first: i32, stepping: bool): void {
  group.x = readLanes(species, Field.X, first);
  group.y = readLanes(species, Field.Y, first);
  group.hx = readLanes(species, Field.Hx, first);
  group.hy = readLanes(species, Field.Hy, first);
  if (SPATIAL) {
    group.z = readLanes(species, Field.Z, first);
    group.hz = readLanes(species, Field.Hz, first);
  }
  group.speed = readLanesOr(species, Field.Speed, first, species.speed);
  group.turnLimit = readLanesOr(species, Field.TurnRate, first, species.turnRate) * splat(world.dt);
  group.closing = splat(species.closing);
  group.damping = splat(1);
  group.routed = splat(0);
  group.species = species;
  group.first = first;
  group.lanes = firstLanes(species.count - first);
  group.stepping = stepping;
}

/** A mask: whether it has been brought to a stop. It then stops turning too, or it would fidget on the spot. */
export function isResting(group: Group): v128 {
  return group.pace + splat(group.species.minSpeed) === splat(0);
}

export function readGroup(group: Group, field: i32): v128 {
  return readLanes(group.species, field, group.first);
}

/** Values that this step has already written. */
export function writtenGroup(group: Group, field: i32): v128 {
  return writtenLanes(group.species, field, group.first);
}

export function writeGroup(group: Group, field: i32, value: v128): void {
  writeLanes(group.species, field, group.first, value);
}

/** As `readZ` is to `read`. */
export function readGroupZ(group: Group, field: i32): v128 {
  return SPATIAL ? readGroup(group, field) : splat(0);
}

export function writtenGroupZ(group: Group, field: i32): v128 {
  return SPATIAL ? writtenGroup(group, field) : splat(0);
}

/** Writes the columns of a vector, from that of its x. */
// @inline
export function writeVectors(group: Group, field: i32, x: v128, y: v128, z: v128): void {
  writeGroup(group, field, x);
  writeGroup(group, field + 1, y);
  if (SPATIAL) writeGroup(group, field + 2, z);
}
