// What differs in space, where a heading turns in the plane that holds it and its goal. See kernel/spatial.

export const VECTORS = /* wgsl */ `
// As sines: a direction that is straight up or down, and how far rounding may take one past its pitch.
const AT_POLE = 1e-5;
const PITCH_ROUNDING = 5e-7;

fn crossOf(a: Vector, b: Vector) -> Vector { return cross(a, b); }

fn anyAcross(v: Vector) -> Vector {
  return polarOf(select(Vector(-v.y, v.x, 0), Vector(0, -v.z, v.y), abs(v.z) > abs(v.x))).direction;
}

// About the axis of a rotation vector, by its length in radians. This is Rodrigues' formula.
fn rotatedBy(vector: Vector, turn: Vector) -> Vector {
  let axis = polarOf(turn);
  let angle = wrapAngle(axis.size);
  let along = axis.direction * dot(axis.direction, vector) * (1 - cosine(angle));
  return vector * cosine(angle) + cross(axis.direction, vector) * sine(angle) + along;
}

// The level unit vector across a direction.
fn sideOf(direction: Vector) -> Vector {
  let side = polarOf(cross(world.up, direction));
  return select(side.direction, anyAcross(world.up), side.size <= AT_POLE);
}

fn cosineFor(sinPitch: f32) -> f32 { return sqrt(max((1 - sinPitch) * (1 + sinPitch), 0)); }

fn fromSide(side: Vector, sinPitch: f32) -> Vector {
  return polarOf(cross(side, world.up) * cosineFor(sinPitch) + world.up * sinPitch).direction;
}

// Flattens a unit vector that is too steep. One that is vertical takes the bearing of the heading.
fn withinPitch(direction: Vector, heading: Vector) -> Vector {
  let steepest = species[me.kind].steepest;
  let climb = dot(direction, world.up);
  if (steepest >= 1 || abs(climb) <= steepest + PITCH_ROUNDING) { return direction; }
  let isVertical = largestSize(cross(direction, world.up)) < AT_POLE;
  return fromSide(sideOf(select(direction, heading, isVertical)), clamp(climb, -steepest, steepest));
}`;

export const STEERING = /* wgsl */ `
// What is left and right for a focus: toward the one most ahead, unless that lies on the line of the heading.
fn sideToward(toward: Vector) -> Vector {
  let across = polarOf(toward - me.direction * dot(toward, me.direction));
  return select(Vector(), across.direction, across.size > BALANCED);
}

fn wander(settings: Wander) -> Vector {
  let led = polarOf((writtenVector(settings.column + 1) - me.direction) * keptLead(settings) + me.direction);
  var rate = Vector();
  for (var axis = 0; axis < 3; axis++) { rate[axis] = nextRate(settings, settings.column + 4 + u32(axis), axis); }
  let direction = rotatedBy(select(led.direction, me.direction, led.size == 0), rate * world.dt);
  write(settings.column, 1);
  writeVector(settings.column + 1, direction);
  return direction;
}`;

export const TURNING = /* wgsl */ `
// A goal this close to straight behind, as a sine, lies to no side.
const HALF_TURN_ROUNDING = 2e-6;
// The product of two cosines below which a direction is too near a pole to have a bearing.
const NEAR_POLE = 1e-6;

// Turns a unit vector by a random angle toward a random side.
fn addNoise(direction: Vector) -> Vector {
  if (own.noise == Noise_None) { return direction; }
  let share = drawShare(me.id, Purpose_Noise);
  // The area of a cap goes as the square of the sine of half its angle.
  let half = sine(min(own.noiseSize / 4, PI / 2)) * sqrt(share);
  let inCap = angleOf(sqrt(max(1 - half * half, 0)), half) * 2;
  let angle = wrapAngle(select(inCap, rayleighOf(share) * own.noiseSize, own.noise == Noise_Normal));
  let bearing = drawAngle(me.id, Purpose_Noise + 1);
  let across = anyAcross(direction);
  let aside = across * cosine(bearing) + cross(direction, across) * sine(bearing);
  return direction * cosine(angle) + aside * sine(angle);
}

// For force: a velocity that noise has turned, within its pitch.
fn veered(velocity: Vector) -> Vector {
  let motion = polarOf(velocity);
  return polarOf(withinPitch(addNoise(motion.direction), me.direction)).direction * motion.size;
}

// A turn toward a goal, as its size and the unit vector across the heading that it goes toward.
fn turnTo(goal: Vector) -> Polar {
  // Two cross products give a side that is square to the heading however small the angle is.
  let aside = polarOf(cross(cross(me.direction, goal), me.direction));
  let ahead = dot(me.direction, goal);
  let isBehind = ahead < 0 && aside.size <= HALF_TURN_ROUNDING;
  return Polar(select(aside.direction, sideOf(me.direction), isBehind), angleOf(ahead, aside.size));
}

// Moves the last step's turn toward the one wanted, by no more than the species can.
fn accelerated(turn: Polar) -> Polar {
  let most = own.turnAcceleration * world.dt * world.dt;
  let wanted = turn.direction * min(turn.size * own.closing, strideToStop(turn.size, most));
  let last = cross(writtenVector(own.turnColumn), me.direction);
  let gain = polarOf(wanted - last);
  let next = polarOf(cross(me.direction, cross(gain.direction * min(gain.size, most) + last, me.direction)));
  return Polar(next.direction, min(next.size, PI));
}

// The shortest turn between two directions within the pitch can leave it. Such a turn goes along the limit instead.
fn heldToPitch(heading: Vector, goal: Vector, change: f32) -> Vector {
  let climb = dot(heading, world.up);
  let way = select(1.0, -1.0, climb < 0);
  let lastSin = dot(me.direction, world.up);
  let wasSteep = lastSin * way > own.steepest + PITCH_ROUNDING;
  let nextSin = select(own.steepest * way, lastSin, wasSteep);
  let cosines = vec2f(cosineFor(nextSin), cosineFor(lastSin));
  let isSteep = (climb - nextSin) * way > select(PITCH_ROUNDING, 0, wasSteep);
  if (own.steepest >= 1 || !isSteep || cosines.x * cosines.y <= NEAR_POLE) { return heading; }

  // The haversine formula, in chords: what is left of the turn after the change of pitch is a change of bearing.
  let side = sideOf(me.direction);
  let chord = sine(change * 0.5) * 2;
  let pitching = vec2f(nextSin - lastSin, cosines.x - cosines.y);
  let left = sqrt(max(chord * chord - dot(pitching, pitching), 0) / (cosines.x * cosines.y));
  let half = min(min(left, distance(sideOf(goal), side)) * 0.5, 1);
  let yaw = angleOf(cosineFor(half), half) * 2;
  return fromSide(rotatedBy(side, world.up * select(yaw, -yaw, dot(side, heading) < 0)), nextSin);
}

fn turnedToward(pull: Vector, limit: f32) -> Vector {
  let wanted = polarOf(pull);
  let goal = withinPitch(addNoise(select(wanted.direction, me.direction, wanted.size == 0)), me.direction);
  var turn = turnTo(goal);
  if (own.turnColumn == NONE) { turn.size *= own.closing; } else { turn = accelerated(turn); }
  let change = min(turn.size, limit);
  let turned = me.direction * cosine(change) + turn.direction * sine(change);
  let free = select(corrected(turned), me.direction, change == 0);
  let held = heldToPitch(free, goal, change);
  if (own.turnColumn != NONE) {
    var made = Polar(turn.direction, change);
    if (any(held != free)) { made = turnTo(held); }
    writeVector(own.turnColumn, cross(me.direction, made.direction) * made.size);
  }
  return held;
}`;
