// avoid: the body that it casts ahead of an agent, and the pull that it ends with. planar/avoid.ts and spatial/avoid.ts
// find the clear way.

import { read, readZ, world } from '../../core/context';
import { Group } from '../../core/group';
import { Field } from '../../core/layout';
import { PI } from '../../core/math';
import { skinAt } from '../../core/skin';
import { isZero, lengthOf, shortestPeriod, xOf, yOf, zOf } from '../../core/space';
import { usualSpeedOf } from '../../core/speed';
import { hasWalls, mayBeNearWall } from '../../core/walls';
import { Pull, pullOf, Rule, setLane } from '../rule';

// @shared
export class AvoidSettings {
  /** Seconds: how far to look ahead, beyond the room to turn. */
  lookAhead: f32;
}

/** The ways tried on one side are this far apart, in radians; halving then finds the edge between two of them. */
export const SCAN_STEP: f32 = PI / 8;
export const HALVINGS: i32 = 6;
/** Seconds with a clear way before it forgets its side. */
export const SIDE_SECONDS: f32 = 1;
/** When no way is clear, what each scan step of turning costs, and keeping to its side gains, in shares of free way. */
export const TURN_COST: f64 = 0.02;
export const OWN_SIDE_GAIN: f64 = 0.25;

/** Turning circles that it looks ahead by: turning back out of a corner takes two radii. */
const RADII_AHEAD: f64 = 2;
/** The room that it leaves, as a share of its own radius, and of how far it looks ahead. */
const BODY_MARGIN: f64 = 0.5;
const AHEAD_MARGIN: f64 = 0.08;

export class Probe {
  x: f64;
  y: f64;
  z: f64;
  radius: f64;
  /** The turn may use up the margin, or an agent already inside it would have no way out. */
  radiusInTurn: f64;
  turningRadius: f64;
  /** How far it goes after the turn. */
  ahead: f64;
  layers: i32;
}

/** Gives the probe an agent's place and size, and returns false if no wall is near enough to matter. */
export function placeProbe(probe: Probe, group: Group, lane: i32, lookAhead: f32): bool {
  const species = group.species;
  const row = group.first + lane;
  const stride = f64(usualSpeedOf(species, row)) * world.dt;
  const turn = f64(min(laneOf(group.turnLimit, lane), sqrt(species.turnAcceleration) * world.dt));
  // Easing lags the goal by 1 / closing steps, which widens every turn.
  const lag = stride * (1 / f64(laneOf(group.closing, lane)) - 1);
  // Looking round and round a wrapped world would show nothing new.
  const across = world.maxX - world.minX + world.height;
  const widest = f64(world.periodX > 0 ? shortestPeriod() : SPATIAL ? across + world.depth : across);
  probe.x = read(species, Field.X, row);
  probe.y = read(species, Field.Y, row);
  probe.z = readZ(species, Field.Z, row);
  probe.layers = species.solidLayers;
  probe.turningRadius = stride > 0 ? min(stride / turn, widest) : 0;
  const seconds = lookAhead + species.drift;
  probe.ahead = min(RADII_AHEAD * (probe.turningRadius + lag) + stride * (1 + seconds / world.dt), widest);
  probe.radius = species.radius * (1 + BODY_MARGIN) + probe.ahead * AHEAD_MARGIN + skinAt(probe.x, probe.y, probe.z);
  probe.radiusInTurn = probe.radius - probe.ahead * AHEAD_MARGIN;
  // To find the nearest of many solids would take longer than the cast that it might save.
  if (SPATIAL && hasWalls(probe.layers)) return stride > 0;
  const reach = 2 * probe.turningRadius + probe.ahead + probe.radius;
  return stride > 0 && mayBeNearWall(probe.x, probe.y, probe.z, reach, probe.layers);
}

/**
 * The lanes that the rule must look out for. A route already leads round the obstacles, and closer to them than it
 * would allow. An agent that cannot slow down for a corner still needs to be kept off the walls.
 */
export function unroutedLanes(group: Group, others: Pull): i32 {
  return group.species.minSpeed > 0 ? group.lanes : group.lanes & ~bitsOf(group.routed | others.routed);
}

/** Sets a lane to the pull that turns what the other rules want, which may be zero, into a unit `way`. */
export function pullInto(rule: Rule, lane: i32, way: v128, wanted: v128, isAdded: bool): void {
  const x = f64(xOf(wanted));
  const y = f64(yOf(wanted));
  const z = f64(zOf(wanted));
  const length = isZero(x, y, z) ? f32(1) : f32(lengthOf(x, y, z));
  // The weight multiplies this pull, and however large it is, the others must be cancelled only once.
  const cancel = isAdded ? f32(1) / max<f32>(rule.weight, 1) : f32(0);
  const pull = way * splat(length) - wanted * splat(cancel);
  setLane(pullOf(rule), lane, xOf(pull), yOf(pull), zOf(pull), length);
}
