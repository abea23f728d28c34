// One agent while it looks for a safe velocity.

import { idOf, read, readOr, Scratch, scratch, world, write } from '../core/context';
import { Group } from '../core/group';
import { Field, Species } from '../core/layout';
import { lengthOf } from '../planar/plane';
import { Journey, JourneyField, journeyOf } from '../steer/rules/goto/journey';
import { AvoidField, Stance } from './columns';

/** The horizon is the time that it takes to walk this many radii, so that no result depends on the scale of a world. */
const HORIZON_RADII: f32 = 14;
/** It is longer, up to a limit, for one that needs more time to stop, to turn by this many radians, or for these steps. */
const LONGEST_HORIZON_RADII: f32 = 40;
const HORIZON_TURN: f32 = 3;
const HORIZON_STEPS: f32 = 4;
/** A body that drifts needs this many times its `drift` besides. */
const HORIZON_DRIFTS: f32 = 2;
/** In horizons: how often it looks about. Looking in every step saves a few contacts, at a far higher cost. */
const LOOK_INTERVAL: f32 = 0.05;
/** The most steps from one look to the next, since others may be far faster than it is. */
const LONGEST_INTERVAL: f32 = 8;
/** Seconds. They keep the sums finite for bodies of any size and speed. */
const SHORTEST_HORIZON: f32 = 1e-9;
const LONGEST_HORIZON: f32 = 1e9;
/** Every party that is bound for a goal has this bit, which puts it above those on a path. */
const GOAL_PARTY: u32 = 1 << 30;

export class Walker {
  species: Species;
  /** Its sorted row. */
  row: i32;
  stepping: bool;
  stance: Stance;
  hasGoal: bool;
  /** As the last step left it, like the others' that it is compared with, since a goal may move. */
  party: u32;
  x: f32;
  y: f32;
  /** Its actual velocity. */
  vx: f32;
  vy: f32;
  /** The most that it can go at. */
  speed: f32;
  /** Its desired velocity, as a unit vector and a speed. */
  wayX: f32;
  wayY: f32;
  pace: f32;
  /** How far it means to go. */
  left: f32;
  /** Seconds: how far ahead it makes sure of not touching anyone. Most other times are counted in horizons. */
  horizon: f32;
  /** The steps from one look to the next, and the count of steps from its own start, so that all take turns. */
  interval: u32;
  clock: u32;
  /** As the column has it. */
  blocked: f32;
  /** The neighbours that have changed its course. */
  avoided: i32;

  kept(field: AvoidField): f32 {
    return read(this.species, this.species.avoidance + field, this.row);
  }

  keep(field: AvoidField, value: f32): void {
    if (this.stepping) write(this.species, this.species.avoidance + field, this.row, value);
  }

  journey(field: JourneyField): f32 {
    return journeyOf(this.species, field, this.row);
  }

  get sinceLook(): f32 {
    return world.dt * f32(this.interval);
  }

  /** How much of what is left lies in a straight line. */
  get leg(): f32 {
    if (!this.hasGoal) return this.left;
    return min(this.left, lengthOf(this.journey(JourneyField.AimX), this.journey(JourneyField.AimY)));
  }

  /** How fast it is really going along its way. */
  get onward(): f32 {
    return this.vx * this.wayX + this.vy * this.wayY;
  }

  /** Turns its way by the angle with this cosine and sine. */
  rotate(cos: f32, sin: f32): void {
    const x = this.wayX;
    this.wayX = x * cos - this.wayY * sin;
    this.wayY = x * sin + this.wayY * cos;
  }

  /** Makes it desire to go along a unit vector, within its speed. */
  desire(wayX: f32, wayY: f32, pace: f32, left: f32): void {
    this.wayX = wayX;
    this.wayY = wayY;
    this.pace = min(pace, this.speed);
    this.left = left;
  }
}

/** 1 + the id of the agent that a row goes to; 0 for none. */
export function quarryOf(species: Species, row: i32): u32 {
  return reinterpret<u32>(journeyOf(species, JourneyField.Quarry, row));
}

function horizonOf(species: Species, row: i32, speed: f32): f32 {
  const turning = HORIZON_TURN / readOr(species, Field.TurnRate, row, species.turnRate);
  const needed = max(
    max(turning, speed / species.acceleration) + species.drift * HORIZON_DRIFTS,
    world.dt * HORIZON_STEPS,
  );
  const perRadius = species.radius / speed;
  const horizon = min(max(perRadius * HORIZON_RADII, needed), perRadius * LONGEST_HORIZON_RADII);
  return min(max(horizon, SHORTEST_HORIZON), LONGEST_HORIZON);
}

/** That of its path, or a hash of its quarry or its goal. */
function partyOf(species: Species, row: i32): u32 {
  if (journeyOf(species, JourneyField.Journey, row) === f32(Journey.None)) return species.pathParty;
  const quarry = quarryOf(species, row);
  if (quarry) return ((quarry * 0x9e3779b1) >> 3) | GOAL_PARTY;
  const x = reinterpret<u32>(journeyOf(species, JourneyField.GoalX, row));
  const y = reinterpret<u32>(journeyOf(species, JourneyField.GoalY, row));
  return (((rotl<u32>(x * 0x9e3779b1, 15) ^ y) * 0x85ebca6b) >> 3) | GOAL_PARTY;
}

/** The lane's speed must be above 0. Its desire is yet to be set. */
// @inline
export function loadWalker(group: Group, lane: i32): Walker {
  const walker = scratch<Walker>(Scratch.Rule);
  const species = group.species;
  const row = group.first + lane;
  walker.species = species;
  walker.row = row;
  walker.stepping = group.stepping;
  const party = partyOf(species, row);
  walker.hasGoal = party >= GOAL_PARTY;
  walker.party = reinterpret<u32>(walker.kept(AvoidField.Party));
  walker.keep(AvoidField.Party, reinterpret<f32>(party));
  walker.x = read(species, Field.X, row);
  walker.y = read(species, Field.Y, row);
  walker.vx = read(species, Field.Vx, row);
  walker.vy = read(species, Field.Vy, row);
  walker.speed = laneOf(group.speed, lane);
  walker.horizon = horizonOf(species, row, walker.speed);
  walker.clock = world.steps + idOf(species, row);
  walker.blocked = walker.kept(AvoidField.Blocked);
  walker.interval = u32(min(max<f32>((walker.horizon * LOOK_INTERVAL) / world.dt, 1), LONGEST_INTERVAL));
  walker.avoided = 0;
  return walker;
}
