// The law of `seek` (src/steer/seek.ts) in vectors, for the chase rule. A change to one belongs in both.

import { lengthOf } from '../core/plane';

/** The unit vector that the last call of `pursue` left. */
export let pursuitX: f64 = 1;
export let pursuitY: f64 = 0;

/** Bounds the search for a pursuer that hardly moves, which a target may lap for ever. */
const MAX_CROSSINGS: i32 = 10000;
const NEVER: f64 = Infinity;

/** sin(0.1): a turn of more than 0.2 radians a step is coarse. src/steer/plan.ts says why that matters. */
const SIN_HALF_COARSE_TURN: f64 = 0.09983341664682815;
/** Enough coarse turns for more than a lap. */
const PLAN_STEPS: i32 = 40;

/** What `lead` found: the offset of the point to fly at, and the seconds until the meeting there, or NEVER. */
let aimX: f64 = 0;
let aimY: f64 = 0;
let aimTime: f64 = 0;

/** The first t ≥ 0 with |(x, y) + (vx, vy) · t| = speed · t, or NEVER. */
function meetingTime(x: f64, y: f64, vx: f64, vy: f64, speed: f64): f64 {
  const squared = x * x + y * y;
  const across = x * vy - y * vx;
  // The root of a negative number is NaN, which fails the comparison below.
  const closing = sqrt<f64>(speed * speed * squared - across * across) - (x * vx + y * vy);
  return closing > 0 ? squared / closing : NEVER;
}

/** When a coordinate that moves at `rate` leaves the span of `size` that is centred on 0. Size 0 is endless. */
function exitTime(at: f64, rate: f64, size: f64): f64 {
  return rate === 0 || size === 0 ? NEVER : (copysign<f64>(size, rate) / 2 - at) / rate;
}

function centred(value: f64, size: f64): f64 {
  return size === 0 ? value : value - size * nearest<f64>(value / size);
}

/** Aims at the earliest meeting, trying images as they become the nearest, or else at the target itself. */
function lead(dx: f64, dy: f64, vx: f64, vy: f64, speed: f64, width: f64, height: f64): void {
  aimX = dx;
  aimY = dy;
  aimTime = NEVER;
  if (speed === 0) return;
  let x = dx;
  let y = dy;
  for (let crossings: i32 = 0; crossings < MAX_CROSSINGS; crossings++) {
    const time = meetingTime(x, y, vx, vy, speed);
    const exitX = exitTime(x, vx, width);
    const exitY = exitTime(y, vy, height);
    if (time <= min<f64>(exitX, exitY)) {
      if (time < NEVER) {
        aimX = x + vx * time;
        aimY = y + vy * time;
        aimTime = time;
      }
      return;
    }
    if (exitX < exitY) x -= copysign<f64>(width, vx);
    else y -= copysign<f64>(height, vy);
  }
}

/**
 * The side (1 or -1) of the quickest "turn flat out, then fly straight", or 0 if none is found.
 * It overwrites the aim.
 */
function quickestSide(
  dx: f64,
  dy: f64,
  vx: f64,
  vy: f64,
  startHx: f64,
  startHy: f64,
  speed: f64,
  dt: f64,
  sinTurn: f64,
  cosTurn: f64,
  width: f64,
  height: f64,
): f64 {
  let bestSide: f64 = 0;
  let bestTime = NEVER;
  for (let side: f64 = 1; side >= -1; side -= 2) {
    let x = dx;
    let y = dy;
    let hx = startHx;
    let hy = startHy;
    for (let steps: i32 = 1; steps <= PLAN_STEPS && f64(steps) * dt < bestTime; steps++) {
      const turnedHx = hx * cosTurn - hy * sinTurn * side;
      hy = hy * cosTurn + hx * sinTurn * side;
      hx = turnedHx;
      x = centred(x + (vx - speed * hx) * dt, width);
      y = centred(y + (vy - speed * hy) * dt, height);
      lead(x, y, vx, vy, speed, width, height);
      const time = f64(steps) * dt + aimTime;
      if (time < bestTime && aimX * hx + aimY * hy >= speed * aimTime * cosTurn) {
        bestTime = time;
        bestSide = side;
      }
    }
  }
  return bestSide;
}

/**
 * Leaves in `pursuitX` and `pursuitY` the unit vector toward seek's goal, before any turn limit.
 * (dx, dy) is the shortest offset to the target and (hx, hy) the unit heading. The sine and cosine are of half the
 * largest turn of one step. The wrap sizes are 0 in a world that does not wrap.
 */
export function pursue(
  dx: f64,
  dy: f64,
  targetVx: f64,
  targetVy: f64,
  hx: f64,
  hy: f64,
  speed: f64,
  dt: f64,
  sinHalfTurn: f64,
  cosHalfTurn: f64,
  reach: f64,
  wrapWidth: f64,
  wrapHeight: f64,
): void {
  pursuitX = hx;
  pursuitY = hy;
  if (dx === 0 && dy === 0) return;
  lead(dx, dy, targetVx, targetVy, speed, wrapWidth, wrapHeight);
  const range = lengthOf(aimX, aimY);
  if (!(range > 0 && range < NEVER)) return;
  pursuitX = aimX / range;
  pursuitY = aimY / range;

  const ahead = pursuitX * hx + pursuitY * hy;
  const aside = pursuitY * hx - pursuitX * hy;
  const cosTurn = 1 - 2 * sinHalfTurn * sinHalfTurn;
  if (speed === 0 || sinHalfTurn === 0 || sinHalfTurn >= 1 || ahead >= cosTurn) return;

  const targetSpeedSquared = targetVx * targetVx + targetVy * targetVy;
  if (sinHalfTurn > SIN_HALF_COARSE_TURN && targetSpeedSquared > 0 && targetSpeedSquared < speed * speed) {
    const sinTurn = 2 * sinHalfTurn * cosHalfTurn;
    const side = quickestSide(dx, dy, targetVx, targetVy, hx, hy, speed, dt, sinTurn, cosTurn, wrapWidth, wrapHeight);
    if (side * aside > 0) return;
    if (side !== 0) {
      pursuitX = hx * cosTurn - hy * sinTurn * side;
      pursuitY = hy * cosTurn + hx * sinTurn * side;
      return;
    }
  }

  const halfStride = (speed * dt) / 2;
  // An agent that turns and then moves flies a polygon. This is the circle through its corners.
  const radius = halfStride / sinHalfTurn;
  const fromCentreX = range * ahead + halfStride;
  const fromCentreY = range * abs<f64>(aside) - radius * cosHalfTurn;
  // Turning toward a point inside the circle would orbit it, so the agent first makes room.
  if (radius - lengthOf(fromCentreX, fromCentreY) > reach / 2) {
    pursuitX = -pursuitX;
    pursuitY = -pursuitY;
  }
}
