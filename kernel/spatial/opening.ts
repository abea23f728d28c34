// Where the wall in an agent's way ends. Its look is too short to tell a side that leads round a wall from one that
// leads into the floor, so it feels along the wall's face for a place where it could go in.

import { world } from '../core/context';
import { PI } from '../core/math';
import { normalX, normalY, normalZ } from '../core/nearest-wall';
import { dotOfVectors, shortestPeriod, vectorOf, xOf, yOf, zOf } from '../core/space';
import { castBody } from '../core/walls';
import { crossOfVectors, partAcross, swung, unitOr } from './directions';
import { byTurns, Flight, isTooSteep, levelSide } from './flight';

/** How many ways along the face are tried, evenly round its normal. */
const COURSES: i32 = 8;
/** In the probe's radii: how far along a face it feels, the least stride of that, and how deep an opening must be. */
const FARTHEST: f64 = 256;
const LEAST_STRIDE: f64 = 1.5;
const DEPTH: f64 = 1;
/** Farther off, a stride is this share of the distance. */
const STRIDE_SHARE: f64 = 0.2;
/** The share of the probe's radius that it feels with, so as not to graze the face. */
const SLIMMER: f64 = 0.95;

export class Face extends Flight {
  /** How far off a wall can be that makes it turn. */
  sight: f64;
  /** The offset at which the probe meets the wall, and the wall's normal there. */
  contact: v128;
  normal: v128;
  /** Of the course that was last felt along: how far it is free, and how far off its opening is, or Infinity. */
  run: f64;
  opening: f64;
}

function castFrom(face: Face, offset: v128, direction: v128, length: f64, radius: f64, layers: i32): f64 {
  const x = face.x + xOf(offset);
  const y = face.y + yOf(offset);
  const z = face.z + zOf(offset);
  return castBody(x, y, z, length * xOf(direction), length * yOf(direction), length * zOf(direction), radius, layers);
}

/** Finds the obstacle that lies straight along the wanted way, if one does. A border has no end to look for. */
export function meetsFace(face: Face): bool {
  const length = min(face.sight, face.farthest);
  const toBorder = castFrom(face, splat(0), face.wanted, length, face.radius, 0);
  const share = castFrom(face, splat(0), face.wanted, length, face.radius, face.layers);
  face.contact = face.wanted * splat(f32(share * length));
  face.normal = vectorOf(f32(normalX), f32(normalY), f32(normalZ));
  return share < toBorder;
}

/** The course along the face that an agent takes by swinging to a side. */
export function courseOf(face: Face, side: v128): v128 {
  const course =
    face.wanted * splat(dotOfVectors(side, face.normal)) - side * splat(dotOfVectors(face.wanted, face.normal));
  return unitOr(course, side);
}

/** Sets `run`, and `opening` if there is one within `most`. */
export function feelAlong(face: Face, course: v128, most: f64): void {
  const radius = face.radius * SLIMMER;
  const length = min(face.radius * FARTHEST, world.periodX > 0 ? f64(shortestPeriod()) : Infinity);
  face.run = length * castFrom(face, face.contact, course, length, radius, face.layers);
  face.opening = Infinity;
  for (let along: f64 = 0, end = min(face.run, most); along < end; ) {
    along = min(along + max(face.radius * LEAST_STRIDE, along * STRIDE_SHARE), end);
    const from = face.contact + course * splat(f32(along));
    if (castFrom(face, from, -face.normal, face.radius * DEPTH, radius, face.layers) < 1) continue;
    face.opening = along;
    return;
  }
}

/** How many times as far it must fly as a course goes, for the sake of its pitch. */
function windingOf(face: Face, course: v128): f64 {
  return isTooSteep(face, course) ? abs(dotOfVectors(course, face.up)) / face.steepest : 1;
}

/** How far it must fly to the opening that was just felt for. */
export function flightTo(face: Face, course: v128): f64 {
  return face.opening * windingOf(face, course);
}

/** The side of the wanted way that leads to the nearest opening, or zero if that is no nearer than `most`. `hand` is ±1, and breaks a tie. */
export function sideToOpening(face: Face, most: f64, hand: f32): v128 {
  const level = levelSide(face, face.normal) * splat(hand);
  const rising = crossOfVectors(face.normal, level);
  let best = splat(0);
  let least = most;
  for (let count = 0; count < COURSES; count++) {
    const course = swung(level, rising, (f32(byTurns(count)) * 2 * PI) / f32(COURSES));
    if (windingOf(face, course) === Infinity) continue;
    feelAlong(face, course, least / windingOf(face, course));
    if (!(flightTo(face, course) < least)) continue;
    least = flightTo(face, course);
    best = course;
  }
  return unitOr(partAcross(best, face.wanted), splat(0));
}
