/** After a long pause, catching up on every step would only make the next frame late too. */
const MOST_STEPS = 8;
/** In steps. Frame times that add up to a whole step on paper may fall this far short in floating point. */
const ROUNDING = 1e-9;

/** Turns elapsed time into fixed steps. */
export class Clock {
  /** The share of the last step that drawing should hold back, from 0 to 1. */
  lag = 0;
  /** The time not yet stepped, in steps. */
  leftover = 0;

  /** For one step that is taken by hand: it is drawn as it is. Returns 1. */
  skip(): number {
    this.lag = 0;
    return 1;
  }

  /** Returns how many steps of `dt` seconds are due. */
  tick(seconds: number, dt: number): number {
    if (seconds === 0) return 0;
    const owed = Math.min(this.leftover + seconds / dt, MOST_STEPS);
    const due = Math.floor(owed + ROUNDING);
    this.leftover = Math.max(owed - due, 0);
    this.lag = 1 - this.leftover;
    return due;
  }
}
