// Turning and moving: writes a group's next state into the live columns.

import { at, live, read, sorted, world } from '../core/context';
import { Group, idsOf } from '../core/group';
import {
  absEach,
  anyOf,
  choose,
  clamp,
  clampSize,
  cross,
  dot,
  except,
  floorEach,
  laneOf,
  maxEach,
  minEach,
  splat,
  sqrtEach,
} from '../core/lanes';
import { Edges, Field, Noise, Species } from '../core/layout';
import { cosine, PI, sine, wrapAngle } from '../core/math';
import { normal, Purpose, uniform } from '../core/random';
import { hasObstacles } from '../core/walls';
import { slide, slidX, slidY, wentX, wentY } from './slide';

/** Braking is planned a little gentler than the limit, so that rounding never leaves an agent unable to stop. */
const BRAKING_MARGIN: f32 = 0.998;
const MOST_BRAKING_STEPS: f32 = 1e30;

// @inline
function write(group: Group, field: Field, value: v128): void {
  v128.store(at(live(group.species, field), group.first), value);
}

// @inline
function before(group: Group, field: Field): v128 {
  return v128.load(at(sorted(group.species, field), group.first));
}

/** The longest stride from which strides that shorten by `braking` each step come to rest within `distance`. */
export function strideToStop(distance: v128, braking: f32): v128 {
  const gentle = splat(braking * BRAKING_MARGIN);
  const units = minEach(distance / gentle, splat(MOST_BRAKING_STEPS));
  // After this stride come n more, and 1 + 2 + … + n may not exceed the units.
  const more = floorEach(sqrtEach(units * splat(2) + splat(0.25)) - splat(0.5));
  return gentle * (more * splat(0.5) + units / (more + splat(1)));
}

// @inline
function addNoise(group: Group, angle: v128): v128 {
  const species = group.species;
  if (species.noise === Noise.None) return angle;
  const draw =
    species.noise === Noise.Uniform
      ? uniform(idsOf(group), Purpose.Noise) - splat(0.5)
      : normal(idsOf(group), Purpose.Noise);
  return wrapAngle(draw * splat(species.noiseSize) + angle);
}

/** The change of heading toward a goal that lies `angle` away. */
// @inline
function changeToward(group: Group, angle: v128): v128 {
  let change = angle * group.closing;
  const most = group.species.turnAcceleration * world.dt * world.dt;
  if (most < Infinity) {
    const last = before(group, Field.Turn);
    change = clampSize(change, strideToStop(absEach(angle), most));
    change = clamp(change, last - splat(most), last + splat(most));
  }
  return clampSize(change, group.turnLimit);
}

/** Turns the group toward goals that lie `angle` away, and returns the angle that is left. */
// @inline
export function turn(group: Group, angle: v128, resting: v128): v128 {
  const change = changeToward(group, except(addNoise(group, angle), resting));
  const cos = cosine(change);
  const sin = sine(change);
  const hx = cross(group.hx, group.hy, sin, cos);
  const hy = dot(group.hx, group.hy, sin, cos);
  // One Newton step toward length 1 stops rounding from building up.
  const correction = dot(hx, hy, hx, hy) * splat(-0.5) + splat(1.5);
  const held = change === splat(0);
  group.hx = choose(held, group.hx, hx * correction);
  group.hy = choose(held, group.hy, hy * correction);
  write(group, Field.Hx, group.hx);
  write(group, Field.Hy, group.hy);
  write(group, Field.Turn, change);
  return angle - change;
}

/** The speed for this step. An agent whose rules set a `pace` also slows while it faces `error` away from its goal. */
// @inline
export function chooseSpeed(group: Group, pace: v128, error: v128): v128 {
  const species = group.species;
  let speed = group.speed;
  const paced = pace < splat(Infinity);
  if (anyOf(paced)) {
    const facing = maxEach(cosine(clampSize(error, splat(PI))), splat(0));
    const slowed = maxEach(minEach(speed, pace) * facing, splat(species.minSpeed));
    speed = choose(paced, minEach(slowed, speed), speed);
  }
  if (!live(species, Field.Pace)) return speed;
  const most = splat(species.acceleration * world.dt);
  const last = before(group, Field.Pace);
  speed = clamp(speed, last - most, last + most);
  write(group, Field.Pace, speed);
  return speed;
}

/** Brings a coordinate into the world: round the other side if it wraps, else to the nearest end. */
// @inline
function confine(coordinate: v128, period: f32, least: f32, most: f32): v128 {
  if (world.edges !== Edges.Wrap) return clamp(coordinate, splat(least), splat(most));
  const wrapped = coordinate - splat(period) * floorEach(coordinate / splat(period));
  // Rounding can land a hair outside either end, and both ends are the same place as 0.
  return wrapped & ((wrapped >= splat(least)) & (wrapped <= splat(most)));
}

// @inline
export function confineX(species: Species, x: v128): v128 {
  return confine(x, world.periodX, species.minX, species.maxX);
}

// @inline
export function confineY(species: Species, y: v128): v128 {
  return confine(y, world.periodY, species.minY, species.maxY);
}

/** The speed along one axis, less whatever a border stopped. */
// @inline
function actualSpeed(wanted: v128, from: v128, free: v128, confined: v128): v128 {
  if (world.edges === Edges.Wrap) return wanted;
  return choose(free === confined, wanted, (confined - from) / splat(world.dt));
}

function moveAmongObstacles(group: Group, vx: v128, vy: v128): void {
  const species = group.species;
  const dt = f64(world.dt);
  write(group, Field.Vx, vx);
  write(group, Field.Vy, vy);
  for (let lanes = group.lanes; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const row = group.first + lane;
    const x = read(species, Field.X, row);
    const y = read(species, Field.Y, row);
    if (slide(x, y, dt * laneOf(vx, lane), dt * laneOf(vy, lane), species.radius)) {
      store<f32>(at(live(species, Field.Vx), row), f32(wentX / dt));
      store<f32>(at(live(species, Field.Vy), row), f32(wentY / dt));
    }
    store<f32>(at(live(species, Field.X), row), slidX);
    store<f32>(at(live(species, Field.Y), row), slidY);
  }
}

/** Moves the group along its headings. */
// @inline
export function move(group: Group, speed: v128): void {
  const vx = group.hx * speed;
  const vy = group.hy * speed;
  write(group, Field.Glide, splat(1));
  if (hasObstacles()) {
    moveAmongObstacles(group, vx, vy);
    return;
  }
  const freeX = vx * splat(world.dt) + group.x;
  const freeY = vy * splat(world.dt) + group.y;
  const x = confineX(group.species, freeX);
  const y = confineY(group.species, freeY);
  write(group, Field.X, x);
  write(group, Field.Y, y);
  write(group, Field.Vx, actualSpeed(vx, group.x, freeX, x));
  write(group, Field.Vy, actualSpeed(vy, group.y, freeY, y));
}
