// Runs the coming step's steering for one agent, through the step's own code, and changes nothing.

import { workspace, world } from '../core/context';
import { loadGroup } from '../core/group';
import { laneOf } from '../core/lanes';
import { Field, LANES, Species } from '../core/layout';
import { surveyNearest } from '../sense/nearest';
import { seenAt, seenCount } from '../sense/neighbours';
import { ageOf, clarityOf, idOfSeen, intensityOf, motionOf, sortSeen, survey } from '../sense/query';
import { Sight } from '../sense/sight';
import { pullOf, Rule } from './rule';
import { trackedBy } from './rules/chase';
import { angleToGoal, Kind } from './steer';

/** All about one item of the seen list, for the TypeScript side. */
// @shared
// @unmanaged
export class Sighting {
  id: u32;
  /** The species' index. */
  species: i32;
  dx: f32;
  dy: f32;
  distance: f32;
  hx: f32;
  hy: f32;
  vx: f32;
  vy: f32;
  intensity: f32;
  clarity: f32;
  /** In steps. */
  age: f32;
}

/** The angle from the heading to the goal, for a sorted row. The rules' pulls stay in the workspace. */
export function explainRow(species: Species, row: i32): f32 {
  const lane = row % LANES;
  return laneOf(angleToGoal(loadGroup(species, row - lane, world.dt, false)), lane);
}

export function pullX(rule: Rule, row: i32): f32 {
  return laneOf(pullOf(rule).x, row % LANES);
}

export function pullY(rule: Rule, row: i32): f32 {
  return laneOf(pullOf(rule).y, row % LANES);
}

/** Lists all that a rule sees in the workspace, and returns how many. */
export function queryRuleNeighbours(rule: Rule, species: Species, row: i32): i32 {
  if (!rule.sight) return 0;
  const sight = rule.sight;
  if (rule.tracks) survey(sight, species, row, sight.range, trackedBy(rule, species, row), false);
  else surveyNearest(sight, rule.kind === Kind.Social ? rule : null, species, row, false);
  return seenCount;
}

export function neighbourId(index: i32): u32 {
  return idOfSeen(seenAt(index));
}

/** Lists all that a sight takes in, nearest first, and returns how many. */
export function querySortedNeighbours(sight: Sight, species: Species, row: i32): i32 {
  surveyNearest(sight, null, species, row, false);
  sortSeen();
  return seenCount;
}

/** The address of a Sighting of one item in the list. Its species' velocities must be sorted. */
export function describeNeighbour(index: i32): usize {
  const seen = seenAt(index);
  const sighting = changetype<Sighting>(workspace.sighting);
  sighting.id = idOfSeen(seen);
  sighting.species = seen.species.index;
  sighting.dx = seen.dx;
  sighting.dy = seen.dy;
  sighting.distance = seen.distance;
  sighting.hx = motionOf(seen, Field.Hx);
  sighting.hy = motionOf(seen, Field.Hy);
  sighting.vx = motionOf(seen, Field.Vx);
  sighting.vy = motionOf(seen, Field.Vy);
  sighting.intensity = intensityOf(seen);
  sighting.clarity = clarityOf(seen);
  sighting.age = ageOf(seen);
  return workspace.sighting;
}
