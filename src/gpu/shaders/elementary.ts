// The functions of formulas, where WGSL's own mean something else.
//
// WGSL may give any value in place of an infinity or a NaN, and one device's log of 0 is -88. So these make their own,
// from bits that the compiler cannot see. Plain arithmetic then passes them on, in all hardware that keeps to IEEE 754.

export const ELEMENTARY = /* wgsl */ `
fn infinity() -> f32 { return bitcast<f32>(world.exponentBits); }
fn notANumber() -> f32 { return bitcast<f32>(world.exponentBits | (1u << 22)); }
fn isFinite(value: f32) -> bool { return (bitcast<u32>(value) & world.exponentBits) != world.exponentBits; }

fn root(value: f32) -> f32 { return select(select(value, sqrt(value), isFinite(value)), notANumber(), value < 0); }

fn logarithm(value: f32) -> f32 {
  let outside = select(notANumber(), -infinity(), value == 0);
  return select(select(value, log(value), isFinite(value)), outside, value <= 0);
}

// As on the CPU, it is infinite above 2.4e38.
fn exponential(exponent: f32) -> f32 {
  let usual = select(exponent, exp(exponent), isFinite(exponent));
  return select(select(usual, 0, exponent < -87.3), infinity(), exponent > 88.376);
}

fn lesser(a: f32, b: f32) -> f32 { return select(select(a + b, b, b < a), a, a <= b); }
fn greater(a: f32, b: f32) -> f32 { return select(select(a + b, b, b > a), a, a >= b); }

fn unitOf(vector: Vector) -> Vector {
  let size = root(dot(vector, vector));
  return select(vector / size, Vector(), size == 0);
}

// The same angle in [-π, π]. The first part of 2π is short, so that its whole multiples are exact.
fn reduced(angle: f32) -> f32 {
  let turns = round(angle * (0.5 / PI));
  return lesser(greater(angle - turns * 6.28125 - turns * (2 * PI - 6.28125), -PI), PI);
}

// As in JavaScript: a negative base can have a whole power.
fn power(base: f32, exponent: f32) -> f32 {
  if (exponent == 0) { return 1; }
  let isWhole = round(exponent) == exponent;
  let isOdd = isWhole && round(exponent * 0.5) != exponent * 0.5;
  let size = exponential(exponent * logarithm(select(base, abs(base), isWhole)));
  return select(size, -size, base < 0 && isOdd);
}`;
