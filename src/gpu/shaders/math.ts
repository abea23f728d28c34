// kernel/core/math.ts and space.ts, in WGSL. Its own sin and cos may be off by 1/2048 and its atan2 by 4,096 units in
// the last place, so these are the kernel's series.

export const MATH = /* wgsl */ `
const PI = 3.141592653589793;
// Anything smaller may be flushed to zero, and so cannot be divided by.
const LEAST_SIZE = 1e-36;
// Nested weights multiply. Capping each product keeps the next one finite.
const STRONGEST_PULL = 1e27;

fn sineNearZero(angle: f32) -> f32 {
  let square = angle * angle;
  var series = square * (1.0 / 6227020800.0) - 1.0 / 39916800;
  series = square * series + 1.0 / 362880;
  series = square * series - 1.0 / 5040;
  series = square * series + 1.0 / 120;
  series = square * series - 1.0 / 6;
  return angle * square * series + angle;
}

// These two are for angles in [-π, π].
fn sine(angle: f32) -> f32 {
  return sineNearZero(select(select(angle, -PI - angle, angle < -PI / 2), PI - angle, angle > PI / 2));
}

fn cosine(angle: f32) -> f32 {
  let half = sineNearZero(angle * 0.5);
  return half * half * -2 + 1;
}

// The zero vector gives 0.
fn angleOf(x: f32, y: f32) -> f32 {
  let isSteep = abs(y) > abs(x);
  let small = select(abs(y), abs(x), isSteep);
  let large = select(abs(x), abs(y), isSteep);
  // Past π/8 the series is slow, so measure from the diagonal instead.
  let fromDiagonal = small > large * 0.41421356237309503;
  let run = select(large, large + small, fromDiagonal);
  let slope = select(small, small - large, fromDiagonal) / select(run, 1, run < LEAST_SIZE);
  let square = slope * slope;
  var series = square * (-1.0 / 15) + 1.0 / 13;
  series = square * series - 1.0 / 11;
  series = square * series + 1.0 / 9;
  series = square * series - 1.0 / 7;
  series = square * series + 1.0 / 5;
  series = square * series - 1.0 / 3;
  var angle = slope * square * series + slope + select(0, PI / 4, fromDiagonal);
  angle = select(angle, PI / 2 - angle, isSteep);
  angle = select(angle, PI - angle, x < 0);
  return select(angle, -angle, y < 0);
}

fn wrapAngle(angle: f32) -> f32 { return clamp(round(angle * (0.5 / PI)) * (-2 * PI) + angle, -PI, PI); }

fn largestSize(vector: Vector) -> f32 { return max(max(abs(vector.x), abs(vector.y)), abs(vector[Z])); }

struct Polar { direction: Vector, size: f32 }

// Scaling first keeps the squares from overflowing or vanishing. Zero stays zero.
fn polarOf(vector: Vector) -> Polar {
  let largest = largestSize(vector);
  if (largest < LEAST_SIZE) { return Polar(); }
  let scaled = vector / largest;
  return Polar(scaled / length(scaled), largest * length(scaled));
}

// One Newton step toward length 1, which stops rounding from building up.
fn corrected(direction: Vector) -> Vector { return direction * (dot(direction, direction) * -0.5 + 1.5); }

// Brings a position into the world: round the other side if it wraps, else to the nearest end.
fn confined(kind: u32, position: Vector) -> Vector {
  if (world.edges != Edges_Wrap) { return clamp(position, species[kind].least, species[kind].most); }
  // A division may be off by more than rounding, so the laps are only a guess.
  var wrapped = position - world.period * floor(position * world.inversePeriod);
  wrapped += select(Vector(), world.period, wrapped < Vector());
  wrapped -= select(Vector(), world.period, wrapped >= world.period);
  return select(Vector(), wrapped, (wrapped >= Vector()) & (wrapped <= species[kind].most));
}`;
