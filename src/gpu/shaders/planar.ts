// What differs in the plane, where a turn is one signed angle. See kernel/planar.

export const VECTORS = /* wgsl */ `
fn crossOf(a: Vector, b: Vector) -> f32 { return a.x * b.y - a.y * b.x; }

fn rotated(vector: Vector, angle: f32) -> Vector {
  let turn = Vector(sine(angle), cosine(angle));
  return Vector(crossOf(vector, turn), dot(vector, turn));
}

// The plane has no up.
fn withinPitch(direction: Vector, heading: Vector) -> Vector { return direction; }`;

export const STEERING = /* wgsl */ `
// What is left and right for a focus.
fn sideToward(toward: Vector) -> Vector { return Vector(-me.direction.y, me.direction.x); }

fn wander(settings: Wander) -> Vector {
  let heading = angleOf(me.direction.x, me.direction.y);
  let lead = wrapAngle(written(settings.column + 1) - heading) * keptLead(settings);
  let angle = wrapAngle(nextRate(settings, settings.column + 2, 0) * world.dt + (lead + heading));
  write(settings.column, 1);
  write(settings.column + 1, angle);
  return Vector(cosine(angle), sine(angle));
}`;

export const TURNING = /* wgsl */ `
// A goal this close to straight behind, in radians, is a half turn, and so goes positive.
const HALF_TURN_ROUNDING = 5e-7;

fn addNoise(angle: f32) -> f32 {
  if (own.noise == Noise_None) { return angle; }
  let even = drawShare(me.id, Purpose_Noise) - 0.5;
  let draw = select(drawNormal(me.id, Purpose_Noise), even, own.noise == Noise_Uniform);
  return wrapAngle(draw * own.noiseSize + angle);
}

// For force: a velocity that noise has turned.
fn veered(velocity: Vector) -> Vector { return rotated(velocity, addNoise(0)); }

fn turnedToward(goal: Vector, limit: f32) -> Vector {
  var angle = angleOf(dot(me.direction, goal), crossOf(me.direction, goal));
  angle = addNoise(select(angle, PI, angle <= HALF_TURN_ROUNDING - PI));
  var change = angle * own.closing;
  if (own.turnColumn != NONE) {
    let most = own.turnAcceleration * world.dt * world.dt;
    let stride = strideToStop(abs(angle), most);
    let last = written(own.turnColumn);
    change = clamp(clamp(change, -stride, stride), last - most, last + most);
  }
  change = clamp(change, -limit, limit);
  if (own.turnColumn != NONE) { write(own.turnColumn, change); }
  return select(corrected(rotated(me.direction, change)), me.direction, change == 0);
}`;
