// Trigonometry from plain arithmetic. The host's differs between engines in the last bits, and a world's headings
// pass through here on their way in and out.

export const TAU = 2 * Math.PI;
/** Enough for the last term to fall below the rounding of an f64. */
const SERIES_TERMS = 12;
/** Each halves the angle, so that the arctangent's series converges within SERIES_TERMS. */
const HALVINGS = 2;

/** The same direction, in (-π, π]. The remainder is exact, so any finite angle works. */
export function wrapAngle(angle: number): number {
  const rest = angle % TAU;
  if (rest > Math.PI) return rest - TAU;
  return rest <= -Math.PI ? rest + TAU : rest;
}

function sineNearZero(angle: number): number {
  let series = 1;
  for (let term = SERIES_TERMS; term > 0; term--) series = 1 - (series * angle * angle) / (2 * term * (2 * term + 1));
  return angle * series;
}

export function sine(angle: number): number {
  const near = wrapAngle(angle);
  return sineNearZero(Math.max(Math.min(near, Math.PI - near), -Math.PI - near));
}

export function cosine(angle: number): number {
  return sineNearZero(Math.PI / 2 - Math.abs(wrapAngle(angle)));
}

/** For slopes from 0 to 1. */
function arctangent(slope: number): number {
  let small = slope;
  for (let halving = 0; halving < HALVINGS; halving++) small /= 1 + Math.sqrt(1 + small * small);
  let series = 0;
  for (let term = SERIES_TERMS; term >= 0; term--) series = 1 / (2 * term + 1) - small * small * series;
  return small * series * (1 << HALVINGS);
}

/** The direction of (x, y), in (-π, π]. The zero vector gives 0. */
export function angleOf(x: number, y: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (up === 0) return x < 0 ? Math.PI : 0;
  const acute = up > across ? Math.PI / 2 - arctangent(across / up) : arctangent(up / across);
  const size = x < 0 ? Math.PI - acute : acute;
  return y < 0 && size < Math.PI ? -size : size;
}
