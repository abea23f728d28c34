// Moving: writes a group's next places and velocities into the live columns.

import { live, read, readZ, world, write, writeVector } from '../core/context';
import { Group, readGroup, writeGroup, writeVectors, writtenGroup, writtenGroupZ } from '../core/group';
import { Edges, EVERY_LANE, Field, OnWall, Species } from '../core/layout';
import { cosine, PI } from '../core/math';
import { confineX, confineY, confineZ, lengthOf } from '../core/space';
import { hasWalls } from '../core/walls';
import { groundSpeedAt, tileGrid } from '../planar/tiles';
import { drift, driftOffWall } from './drift';
import { noteHit } from './hits';
import { Meeting, Slide } from './slide/result';
import { slide } from './slide/slide';

/** The speed for this step. An agent whose rules set a pace also slows while it faces away from its goal. */
// @inline
export function chooseSpeed(group: Group): v128 {
  const species = group.species;
  const pace = group.pace;
  let speed = group.speed;
  const paced = pace < splat(Infinity);
  if (anyOf(paced)) {
    const damped = group.angle * group.damping;
    const error = damped - group.change + (group.angle - damped);
    const facing = maxEach(cosine(clampSize(error, splat(PI))), splat(0));
    const slowed = maxEach(minEach(speed, pace) * facing, splat(species.minSpeed));
    speed = choose(paced, minEach(slowed, speed), speed);
  }
  if (!live(species, Field.Pace)) return speed;
  const most = splat(species.acceleration * world.dt);
  const last = readGroup(group, Field.Pace);
  speed = clamp(speed, last - most, last + most);
  writeGroup(group, Field.Pace, speed);
  return speed;
}

/** The speed along one axis, less whatever a border stopped. */
function actualSpeed(wanted: v128, from: v128, free: v128, confined: v128): v128 {
  if (world.edges === Edges.Wrap) return wanted;
  return choose(free === confined, wanted, (confined - from) / splat(world.dt));
}

/** For each lane, the share of its speed that the ground under it leaves. */
function groundSpeeds(group: Group): v128 {
  let shares = splat(1);
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const share = groundSpeedAt(laneOf(group.x, lane), laneOf(group.y, lane), group.species.solidLayers);
    shares = choose(maskOf(1 << lane), splat(share), shares);
  }
  return shares;
}

/** What the ground under the group leaves of a speed. */
// @inline
export function overGround(group: Group, speed: v128): v128 {
  return !SPATIAL && tileGrid().slowLayers & group.species.solidLayers ? speed * groundSpeeds(group) : speed;
}

/** Whether it keeps a velocity from step to step, for walls to change. */
function hasInertia(species: Species): bool {
  return species.drift > 0 || species.movesByForce !== 0;
}

/** What a wall does to a body that does not slide, besides changing its move. */
function rebound(species: Species, row: i32, slid: Slide, onWall: OnWall): void {
  if (onWall === OnWall.Bounce) {
    const length = lengthOf(slid.wantedX, slid.wantedY, slid.wantedZ);
    writeVector(
      species,
      Field.Hx,
      row,
      f32(slid.wantedX / length),
      f32(slid.wantedY / length),
      f32(slid.wantedZ / length),
    );
  } else if (live(species, Field.Pace)) {
    write(species, Field.Pace, row, 0);
  }
}

// @inline
function slideLane(group: Group, lane: i32, vx: v128, vy: v128, vz: v128, onWall: OnWall): Slide {
  const species = group.species;
  const row = group.first + lane;
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  const z = readZ(species, Field.Z, row);
  const dt = f64(world.dt);
  const slid = slide(species, x, y, z, dt * laneOf(vx, lane), dt * laneOf(vy, lane), dt * laneOf(vz, lane), onWall);
  if (species.notesHits) noteHit(species, row, x, y, z, slid);
  return slid;
}

function moveAmongWalls(group: Group, vx: v128, vy: v128, vz: v128): void {
  const species = group.species;
  const dt = f64(world.dt);
  writeVectors(group, Field.Vx, vx, vy, vz);
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const row = group.first + ctz(lanes);
    let onWall = species.onWall;
    let slid = slideLane(group, ctz(lanes), vx, vy, vz, onWall);
    // Routes graze walls, so one that is led along a route would never head away from the wall that stopped it.
    if (onWall === OnWall.Stop && slid.meeting === Meeting.Pressed && bitsOf(group.routed) & lanes & -lanes) {
      onWall = OnWall.Slide;
      slid = slideLane(group, ctz(lanes), vx, vy, vz, onWall);
    }
    if (slid.touched) {
      writeVector(species, Field.Vx, row, f32(slid.dx / dt), f32(slid.dy / dt), f32(slid.dz / dt));
      if (hasInertia(species)) driftOffWall(species, row, slid, onWall);
      else if (onWall !== OnWall.Slide && slid.meeting !== Meeting.None) rebound(species, row, slid, onWall);
    }
    writeVector(species, Field.X, row, slid.x, slid.y, slid.z);
  }
}

/** The moves are swept only to be noted, so that listening for hits changes no result. */
function noteBorderHits(group: Group, vx: v128, vy: v128, vz: v128): void {
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) slideLane(group, ctz(lanes), vx, vy, vz, OnWall.Slide);
}

/** Moves the group along its headings. */
// @inline
export function move(group: Group, speed: v128): void {
  const slowed = overGround(group, speed);
  let vx = group.hx * slowed;
  let vy = group.hy * slowed;
  let vz = group.hz * slowed;
  if (group.species.drift > 0) {
    drift(group, vx, vy, vz);
    vx = writtenGroup(group, Field.Vx);
    vy = writtenGroup(group, Field.Vy);
    vz = writtenGroupZ(group, Field.Vz);
  }
  moveAt(group, vx, vy, vz);
}

// @inline
function isBetween(values: v128, least: f32, most: f32): v128 {
  return (values >= splat(least)) & (values <= splat(most));
}

/** Moves the group at a velocity, as far as walls and borders let it. */
// @inline
export function moveAt(group: Group, vx: v128, vy: v128, vz: v128): void {
  const species = group.species;
  writeGroup(group, Field.Glide, splat(1));
  const hasBorders = world.edges === Edges.Wall;
  if (hasWalls(species.solidLayers) || (hasBorders && (species.onWall !== OnWall.Slide || hasInertia(species)))) {
    moveAmongWalls(group, vx, vy, vz);
    return;
  }
  if (species.notesHits) noteBorderHits(group, vx, vy, vz);
  const freeX = vx * splat(world.dt) + group.x;
  const freeY = vy * splat(world.dt) + group.y;
  const freeZ = vz * splat(world.dt) + group.z;
  let isInside = isBetween(freeX, species.minX, species.maxX) & isBetween(freeY, species.minY, species.maxY);
  if (SPATIAL) isInside &= isBetween(freeZ, species.minZ, species.maxZ);
  if ((bitsOf(isInside) & group.lanes) === EVERY_LANE) {
    writeVectors(group, Field.X, freeX, freeY, freeZ);
    writeVectors(group, Field.Vx, vx, vy, vz);
    return;
  }
  const x = confineX(species, freeX);
  const y = confineY(species, freeY);
  const z = confineZ(species, freeZ);
  writeVectors(group, Field.X, x, y, z);
  writeGroup(group, Field.Vx, actualSpeed(vx, group.x, freeX, x));
  writeGroup(group, Field.Vy, actualSpeed(vy, group.y, freeY, y));
  if (SPATIAL) writeGroup(group, Field.Vz, actualSpeed(vz, group.z, freeZ, z));
}
