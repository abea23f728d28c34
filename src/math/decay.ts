// Exponential decay from plain arithmetic, since the host's `exp` differs between engines in the last bits.

/** Below this, three terms of the series are good to the rounding of an f64. */
const SMALL = 1e-5;
/** exp(−40) is lost beside 1. */
const FADED = 40;

/** The share that has decayed after so many time constants: 1 − exp(−time), with no cancellation near 0. */
export function decayedShare(time: number): number {
  if (time >= FADED) return 1;
  if (time < SMALL) return time * (1 - (time / 2) * (1 - time / 3));
  const half = decayedShare(time / 2);
  return half * (2 - half);
}
