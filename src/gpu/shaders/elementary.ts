// The functions of formulas, where WGSL's own mean something else. Each passes a NaN on, if the device keeps to IEEE 754.

export const ELEMENTARY = /* wgsl */ `
fn lesser(a: f32, b: f32) -> f32 { return select(select(a + b, b, b < a), a, a <= b); }
fn greater(a: f32, b: f32) -> f32 { return select(select(a + b, b, b > a), a, a >= b); }

fn unitOf(vector: Vector) -> Vector {
  let size = length(vector);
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
  if (base == 0 && exponent > 0) { return 0; }
  let isWhole = round(exponent) == exponent;
  let isOdd = isWhole && round(exponent * 0.5) != exponent * 0.5;
  let size = exp(exponent * log(select(base, abs(base), isWhole)));
  return select(size, -size, base < 0 && isOdd);
}`;
