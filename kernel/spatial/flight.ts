// The paths that an agent in space could take from where it is, and whether they are clear.
// A direction here is one vector in lanes 0 to 2.

import { dotOfVectors, lengthOfVector, xOf, yOf, zOf } from '../core/space';
import { castBody } from '../core/walls';
import { Probe } from '../steer/rules/avoid';
import { crossOfVectors, partAcross, unitOr } from './directions';

/** A turn is checked as one, two or four chords, of at most 60° each. */
const ONE_CHORD: f32 = 0.5;
const TWO_CHORDS: f32 = -0.5;
/**
 * The cosine above which a turn counts as straight, since it strays by only an eighth of the margin. Were it checked,
 * the way along a curved wall would depend on the last heading, and the two would chase each other.
 */
const STRAIGHT_ON: f32 = 0.98;
export class Flight extends Probe {
  heading: v128;
  /** The way that its rules want, within its pitch. */
  wanted: v128;
  up: v128;
  /** The sine of its steepest climb or dive. */
  steepest: f32;
  /**
   * Whether a turn may use up the margin. That is a last resort: a way that is clear only for the sake of its turn is
   * blocked again once the agent has begun to take it.
   */
  isPressed: bool;
  /** No path is checked for longer than this. */
  farthest: f64;
  /** Where the path that is being checked has got to, and how much of `farthest` is left there. */
  pathX: f64;
  pathY: f64;
  pathZ: f64;
  left: f64;
}

/** 0, 1, -1, 2, -2 and so on. */
export function byTurns(count: i32): i32 {
  return count & 1 ? (count + 1) >> 1 : -(count >> 1);
}

/** The level direction across another, as in `setSide`. */
export function levelSide(flight: Flight, direction: v128): v128 {
  const any = abs(zOf(direction)) > abs(xOf(direction)) ? f32x4(1, 0, 0, 0) : f32x4(0, 0, 1, 0);
  return unitOr(crossOfVectors(flight.up, direction), unitOr(crossOfVectors(any, direction), any));
}

export function isTooSteep(flight: Flight, direction: v128): bool {
  return flight.steepest < 1 && abs(dotOfVectors(direction, flight.up)) > flight.steepest;
}

/** As `limitPitch`. A direction that is vertical takes the bearing of `other`. */
export function withinPitch(flight: Flight, direction: v128, other: v128): v128 {
  if (!isTooSteep(flight, direction)) return direction;
  const up = flight.up;
  const bearing = unitOr(partAcross(direction, up), crossOfVectors(levelSide(flight, other), up));
  const climb = copysign(flight.steepest, dotOfVectors(direction, up));
  return bearing * splat(sqrt<f32>((1 - climb) * (1 + climb))) + up * splat(climb);
}

/** The direction half way through a turn. A half turn is level. */
function midway(flight: Flight, from: v128, to: v128): v128 {
  const side = levelSide(flight, from);
  return withinPitch(flight, unitOr(from + to, side), side);
}

/** Takes the path on in a straight line, and returns whether that is clear. */
function goesOn(flight: Flight, direction: v128, wholeLength: f64, radius: f64): bool {
  const length = min(wholeLength, flight.left);
  const dx = length * xOf(direction);
  const dy = length * yOf(direction);
  const dz = length * zOf(direction);
  if (castBody(flight.pathX, flight.pathY, flight.pathZ, dx, dy, dz, radius, flight.layers) < 1) return false;
  flight.pathX += dx;
  flight.pathY += dy;
  flight.pathZ += dz;
  flight.left -= length;
  return true;
}

/** Takes the path round its turning circle, in so many chords. */
function turnsClear(flight: Flight, from: v128, to: v128, chords: i32): bool {
  if (chords === 1)
    return goesOn(
      flight,
      unitOr(from + to, to),
      flight.turningRadius * lengthOfVector(to - from),
      flight.isPressed ? flight.radiusInTurn : flight.radius,
    );
  const middle = midway(flight, from, to);
  return turnsClear(flight, from, middle, chords >> 1) && turnsClear(flight, middle, to, chords >> 1);
}

/** Whether it can turn to a way, and then go straight. If not, nearest-wall.ts has what stops it. */
export function isWayClear(flight: Flight, way: v128): bool {
  flight.pathX = flight.x;
  flight.pathY = flight.y;
  flight.pathZ = flight.z;
  flight.left = flight.farthest;
  const ahead = dotOfVectors(flight.heading, way);
  if (flight.turningRadius === 0 || ahead > STRAIGHT_ON)
    return goesOn(
      flight,
      way,
      flight.turningRadius * lengthOfVector(way - flight.heading) + flight.ahead,
      flight.radius,
    );
  const chords = ahead >= ONE_CHORD ? 1 : ahead >= TWO_CHORDS ? 2 : 4;
  return turnsClear(flight, flight.heading, way, chords) && goesOn(flight, way, flight.ahead, flight.radius);
}

/** The share of its look that is free, were it to set out that way at once. */
export function roomAlong(flight: Flight, way: v128): f64 {
  const length = min(flight.ahead + flight.turningRadius, flight.farthest);
  const dx = length * xOf(way);
  const dy = length * yOf(way);
  return castBody(flight.x, flight.y, flight.z, dx, dy, length * zOf(way), flight.radius, flight.layers);
}
