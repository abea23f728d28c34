// The search for a clear way round a blocked one: to which side to swing it, and how far.

import { PI } from '../core/math';
import { dotOfVectors, lengthOfVector } from '../core/space';
import { HALVINGS, OWN_SIDE_GAIN, SCAN_STEP, TURN_COST } from '../steer/rules/avoid';
import { crossOfVectors, partAcross, swung, unitOr } from './directions';
import { byTurns, isTooSteep, isWayClear, levelSide, roomAlong, withinPitch } from './flight';
import { courseOf, Face, feelAlong, flightTo, meetsFace, sideToOpening } from './opening';

/** How many sides are tried, evenly round the wanted way. */
const SIDES: i32 = 8;
const SIDE_ANGLE: f32 = (2 * PI) / f32(SIDES);
/** In radians: how much less of a swing a side must need to win over one that was tried earlier. */
const LEAST_GAIN: f32 = 0.02;
/** The same over the side that it has kept. */
const KEPT_GAIN: f32 = PI / 8;
/** The cosine of the turn that an agent makes for the sake of its side, before it looks for a better one. */
const LOYAL_TURN: f32 = 0.7;
/** As a cosine: how much nearer to its heading the way on that better side must be. */
const TURN_GAIN: f32 = 0.25;
/** In radians: a swing that is this much less than the last one may be through another gap altogether. */
const SAME_GAP: f32 = PI / 32;
/** The sine above which a way that is too steep has no bearing to speak of. */
const NEAR_POLE: f32 = 0.95;
/** In the probe's radii: an opening this near needs no looking for. */
const NEAR_OPENING: f64 = 3;
/** How many times as near another opening must be, to give up a side for it. */
const OPENING_GAIN: f64 = 2;

export class Search extends Face {
  /** The best side so far, the way that is clear there, and the swing to that: infinite while there is none. */
  side: v128;
  way: v128;
  swing: f32;
  /** The swing of the step before, and the room to spare that a much smaller one must have. */
  lastSwing: f32;
  spareRoom: f64;
}

/** One of the sides round a direction, counted from `first`: 1 and -1 are those next to it. */
function sideFrom(direction: v128, first: v128, index: i32): v128 {
  return swung(first, crossOfVectors(direction, first), f32(index) * SIDE_ANGLE);
}

function wayAt(search: Search, side: v128, swing: f32): v128 {
  return withinPitch(search, swung(search.wanted, side, swing), search.wanted);
}

export function isClearAt(search: Search, way: v128, swing: f32): bool {
  const radius = search.radius;
  if (swing < search.lastSwing - SAME_GAP) search.radius += search.spareRoom;
  const isClear = isWayClear(search, way);
  search.radius = radius;
  return isClear;
}

/** Takes a side as the best, if a way on it is clear at a swing that is less by `gain`. */
function trySide(search: Search, side: v128, gain: f32): void {
  const most = min(search.swing - gain, PI);
  // One step ends just beyond the last swing, so that the scan cannot miss the gap that it is heading for.
  const again = search.lastSwing > 0 ? search.lastSwing + SAME_GAP / 2 : SCAN_STEP;
  let next = again - floor(again / SCAN_STEP) * SCAN_STEP;
  if (next < LEAST_GAIN) next += SCAN_STEP;
  for (let blocked: f32 = 0; blocked < most; blocked = next, next += SCAN_STEP) {
    let clear = min(next, most);
    const free = swung(search.wanted, side, clear);
    // It cannot loop over the top.
    if (isTooSteep(search, free) && abs(dotOfVectors(free, search.up)) > NEAR_POLE) return;
    if (!isClearAt(search, withinPitch(search, free, search.wanted), clear)) continue;
    for (let halving = 0, gap = (clear - blocked) * 0.5; halving < HALVINGS; halving++, gap *= 0.5) {
      if (isWayClear(search, wayAt(search, side, clear - gap))) clear -= gap;
    }
    search.side = side;
    search.way = wayAt(search, side, clear);
    search.swing = clear;
    return;
  }
}

/** `outward` is the side that the wall in its way faces, which is the best one unless another wall blocks it. */
function tryEverySide(search: Search, outward: v128, level: v128): void {
  search.swing = Infinity;
  trySide(search, outward, 0);
  for (let count = 0; count < SIDES; count++)
    trySide(search, sideFrom(search.wanted, level, byTurns(count)), LEAST_GAIN);
}

/**
 * Takes a side next to its own only if that is no sharper a turn. Along a flat wall, the side toward the point in front
 * of a goal swings least, and to take it for that would be to circle the point.
 */
function tryNextSide(search: Search, next: v128): void {
  const side = search.side;
  const way = search.way;
  const swing = search.swing;
  trySide(search, next, KEPT_GAIN);
  if (swing === Infinity || dotOfVectors(search.way, search.heading) >= dotOfVectors(way, search.heading)) return;
  search.side = side;
  search.way = way;
  search.swing = swing;
}

/** Keeps to a side, or moves to one next to it. It gives it up only if that saves a sharp turn. */
function tryKeptSide(search: Search, kept: v128, outward: v128, level: v128): void {
  search.swing = Infinity;
  trySide(search, kept, 0);
  tryNextSide(search, sideFrom(search.wanted, kept, 1));
  tryNextSide(search, sideFrom(search.wanted, kept, -1));
  const side = search.side;
  const way = search.way;
  const swing = search.swing;
  const ahead = swing < Infinity ? dotOfVectors(way, search.heading) : f32(-Infinity);
  if (ahead > LOYAL_TURN) return;
  tryEverySide(search, outward, level);
  if (search.swing < swing && dotOfVectors(search.way, search.heading) > ahead + TURN_GAIN) return;
  search.side = side;
  search.way = way;
  search.swing = swing;
}

/** `kept` is zero for an agent that has no side. */
export function trySides(search: Search, kept: v128, outward: v128, level: v128): void {
  if (lengthOfVector(kept) > 0) tryKeptSide(search, kept, outward, level);
  else tryEverySide(search, outward, level);
}

/**
 * Takes the side on which the wall in its way ends, unless that end is so near that any side will do. It looks for
 * another when it first meets the wall, and when its own runs into a second wall.
 */
export function trySideToOpening(search: Search, own: v128, outward: v128, hand: f32): void {
  search.swing = Infinity;
  if (!meetsFace(search)) return;
  let side = unitOr(own, outward);
  const course = courseOf(search, side);
  feelAlong(search, course, Infinity);
  const sight = search.sight + search.radius;
  if (search.opening <= search.radius * NEAR_OPENING && search.run > sight) return;
  if (search.lastSwing === 0 || (search.opening === Infinity && search.run < 2 * sight)) {
    const better = sideToOpening(search, flightTo(search, course) / (lengthOfVector(own) > 0 ? OPENING_GAIN : 1), hand);
    side = unitOr(better, side);
    feelAlong(search, courseOf(search, side), Infinity);
  }
  if (search.opening === Infinity) return;
  // The wall beyond a gap would turn it back before it got there, so its look ends in the middle of the gap.
  const farthest = search.farthest;
  const gap = search.run - search.opening;
  const toOpening = f64(lengthOfVector(search.contact + courseOf(search, side) * splat(f32(search.opening))));
  if (gap < sight) search.farthest = min(farthest, max(toOpening - search.radius, search.radius / 2) + gap / 2);
  trySide(search, side, 0);
  search.farthest = farthest;
}

/** For an agent that is boxed in, or too close to turn clear: the way with the most room, on its side if equal. */
export function takeRoomiestWay(search: Search, own: v128): void {
  const heading = search.heading;
  const first = unitOr(partAcross(own, heading), levelSide(search, heading));
  search.side = first;
  search.way = withinPitch(search, heading, heading);
  let bestScore = roomAlong(search, search.way);
  for (let count = 0; count < SIDES; count++) {
    const side = sideFrom(heading, first, byTurns(count));
    const gain = OWN_SIDE_GAIN * max<f32>(dotOfVectors(side, first), 0);
    for (let step = 1; f32(step) * SCAN_STEP < PI && 1 + gain - f64(step) * TURN_COST > bestScore; step++) {
      const way = withinPitch(search, swung(heading, side, f32(step) * SCAN_STEP), heading);
      const score = roomAlong(search, way) + gain - f64(step) * TURN_COST;
      if (score <= bestScore) continue;
      bestScore = score;
      search.side = side;
      search.way = way;
    }
  }
}
