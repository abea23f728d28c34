// The shader that turns and moves every species. See kernel/motion.

import type { Dimensions } from '../../scene/index.ts';
import { Noise, OnWall } from '../../world/kernel/generated.ts';
import { constantsOf, type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import * as planar from './planar.ts';
import { RANDOM } from './random.ts';
import { NEXT_ROW, OWN_ROW, ROWS } from './rows.ts';
import * as spatial from './spatial.ts';

/** The world's walls are a box, so a move among them has a closed form along each axis. */
const BORDERS = /* wgsl */ `
${constantsOf('OnWall', OnWall)}

// What a step ends with. The inertia is the velocity that a species with drift or force goes on with.
struct Motion { position: Vector, direction: Vector, velocity: Vector, inertia: Vector, pace: f32 }

fn smallest(parts: Vector) -> f32 { return min(min(parts.x, parts.y), parts[Z]); }

fn bounced(free: Motion) -> Motion {
  var motion = free;
  let room = max(own.most - own.least, Vector(LEAST_SIZE));
  let beyond = clamp(free.position - own.least, -room * 0x1p20f, room * 0x1p20f);
  let laps = floor(beyond / room);
  let isMirrored = fract(laps * 0.5) != Vector();
  let rest = beyond - laps * room;
  motion.position = confined(me.kind, select(own.least + rest, own.most - rest, isMirrored));
  let way = polarOf(select(free.velocity, -free.velocity, isMirrored)).direction;
  motion.inertia = way * polarOf(free.inertia).size;
  motion.direction = way;
  if (own.driftColumn != NONE) {
    // One that drifts is turned only by the last wall that it met, and only if it faced that.
    let sinceWall = select(rest, room - rest, laps < Vector()) / max(abs(free.position - me.position), Vector(1e-20));
    let since = select(Vector(2), sinceWall, laps != Vector());
    let isLast = since == Vector(smallest(since));
    motion.direction = select(free.direction, -free.direction, isLast & (free.direction * way < Vector()));
  }
  return motion;
}

fn amongBorders(free: Motion) -> Motion {
  var motion = free;
  motion.position = confined(me.kind, free.position);
  let isBlocked = motion.position != free.position;
  if (world.edges == Edges_Wrap || !any(isBlocked)) { return motion; }

  // For each axis, the share of the move that is made before it meets a border.
  let wanted = select(Vector(1), free.position - me.position, isBlocked);
  let shares = select(Vector(1), saturate((motion.position - me.position) / wanted), isBlocked);
  let isWalled = world.edges == Edges_Wall;
  if (isWalled && own.onWall == OnWall_Bounce) { motion = bounced(free); }
  if (isWalled && own.onWall == OnWall_Stop) {
    let contact = confined(me.kind, mix(me.position, free.position, smallest(shares)));
    motion = Motion(contact, free.direction, Vector(), Vector(), 0);
  }
  let slides = !isWalled || own.onWall == OnWall_Slide;
  motion.velocity = select((motion.position - me.position) / world.dt, free.velocity, !isBlocked & Mask(slides));
  if (isWalled && slides) {
    // In a corner it keeps the motion that it made, less that into the last wall.
    let isCornered = all(isBlocked);
    let stopped = select(isBlocked, shares == Vector(largestSize(shares)), isCornered);
    let inertia = select(free.inertia, motion.velocity, isCornered);
    motion.inertia = select(inertia, Vector(), stopped & (sign(inertia) == sign(free.velocity)));
  }
  return motion;
}

fn moved(direction: Vector, velocity: Vector, inertia: Vector, pace: f32) -> Motion {
  return amongBorders(Motion(velocity * world.dt + me.position, direction, velocity, inertia, pace));
}`;

const MOVE = /* wgsl */ `
${constantsOf('Noise', Noise)}
// Braking is planned a little gentler than the limit, so that rounding never leaves an agent unable to stop.
const BRAKING_MARGIN = 0.998;
// A stride below this share of a coordinate is lost in rounding.
const STRIDE_ROUNDING = 1.2e-7;
// Units a second.
const LEAST_CREEP = 1e-15;
const LEAST_VELOCITY = 1e-30;

var<private> own: Species;

// The longest stride from which strides that shorten by this much each step come to rest within an angle.
fn strideToStop(angle: f32, braking: f32) -> f32 {
  let gentle = braking * BRAKING_MARGIN;
  let units = angle / max(gentle, 1e-30);
  let more = floor(sqrt(units * 2 + 0.25) - 0.5);
  return gentle * (more * 0.5 + units / (more + 1));
}

// The velocity follows the one wanted, and covers the last of a stop at a creep.
fn drifted(direction: Vector, speed: f32, pace: f32) -> Motion {
  let wanted = direction * pace;
  let behind = writtenVector(own.driftColumn) - wanted;
  let steps = own.drift / world.dt;
  var closing = own.driftClosing;
  if (pace == 0) {
    let creep = max(speed * own.driftCreep, largestSize(me.position) * STRIDE_ROUNDING / world.dt + LEAST_CREEP);
    closing = max(creep / max(polarOf(behind).size * steps, creep), closing);
  }
  return moved(direction, behind * (closing * steps) + wanted, behind - behind * closing + wanted, pace);
}

fn steered(goal: Vector, speed: f32) -> Motion {
  let direction = turnedToward(goal, ownValue(own.turnRateColumn, own.turnRate) * world.dt);
  var pace = speed;
  if (own.paceColumn != NONE) {
    let most = own.acceleration * world.dt;
    pace = clamp(speed, written(own.paceColumn) - most, written(own.paceColumn) + most);
  }
  if (own.driftColumn != NONE) { return drifted(direction, speed, pace); }
  return moved(direction, direction * pace, Vector(), pace);
}

fn forced(pull: Vector, cap: f32) -> Motion {
  let last = writtenVector(own.driftColumn);
  var velocity = (pull - last * own.drag) * world.dt + last;
  velocity = select(velocity, Vector(), abs(velocity) < Vector(LEAST_VELOCITY));
  let free = polarOf(velocity);
  let speed = min(max(free.size, own.minSpeed), cap);
  if (speed != free.size) { velocity = select(free.direction, me.direction, free.size == 0) * speed; }
  if (own.noise != Noise_None || own.steepest < 1) { velocity = veered(velocity); }
  var motion = moved(me.direction, velocity, velocity, 0);
  let ahead = polarOf(motion.inertia);
  motion.direction = withinPitch(select(ahead.direction, me.direction, ahead.size == 0), me.direction);
  return motion;
}

@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let row = itemOf(thread);
  let kind = kindAt(row);
  if (kind == NONE) { return; }
  loadAgent(kind, row);
  own = species[kind];
  carry(own.endOfState, own.columnCount);
  let pull = writtenVector(VELOCITY);
  let speed = ownValue(own.speedColumn, own.speed);
  var motion: Motion;
  if (own.movesByForce != 0) { motion = forced(pull, speed); } else { motion = steered(pull, speed); }
  nextPoses[row] = packed(Pose(motion.position, motion.direction));
  writeVector(VELOCITY, motion.velocity);
  if (own.driftColumn != NONE) { writeVector(own.driftColumn, motion.inertia); }
  if (own.paceColumn != NONE) { write(own.paceColumn, motion.pace); }
}`;

export function moveKernel(dimensions: Dimensions): Kernel {
  const { VECTORS, TURNING } = dimensions === 2 ? planar : spatial;
  return kernelOf(
    'move',
    dimensions,
    ['world', 'species', 'poses', 'columns', 'nextPoses', 'nextColumns'],
    ...[ROWS, OWN_ROW, NEXT_ROW, MATH, VECTORS, RANDOM, TURNING, BORDERS, MOVE],
  );
}
