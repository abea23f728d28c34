// Notices tracks that cross a periodic edge that nobody named. Their velocities would be false, with no error.
import type { TrackFrame } from '../../lab/index.ts';
import { Bounds, eachMove } from './moves.ts';

/** A jump spans this share of the space along an axis, and is this many times as long as the mean move. */
const JUMP = { share: 0.5, times: 5 };

/** All that is kept of a frame, which may have a million rows. */
type Places = Pick<TrackFrame, 'count' | 'id' | 'x' | 'y' | 'z'>;

export class JumpFinder {
  private readonly bounds = new Bounds();
  /** Along each axis. */
  private readonly longest = [0, 1, 2].map(() => ({ length: 0, frame: 0 }));
  private lengths = 0;
  private moves = 0;
  private last: Places | undefined;

  add(now: TrackFrame): void {
    const before = this.last ?? now;
    this.last = { count: now.count, id: now.id, x: now.x, y: now.y, z: now.z };
    this.bounds.add(now);
    const [starts, ends] = [before, now].map(({ x, y, z }) => (z ? [x, y, z] : [x, y]));
    eachMove(before, now, (from, to) => {
      this.moves++;
      for (let axis = 0; axis < ends.length; axis++) {
        const length = Math.abs(ends[axis][to] - starts[axis][from]);
        if (length > this.longest[axis].length) this.longest[axis] = { length, frame: now.frame };
        this.lengths += length;
      }
    });
  }

  /** The number of a frame in which someone has jumped, if there is one. */
  find(): number | undefined {
    const { low, high } = this.bounds;
    const unusual = (JUMP.times * this.lengths) / this.moves;
    return this.longest.find(({ length }, axis) => length > Math.max(unusual, JUMP.share * (high[axis] - low[axis])))
      ?.frame;
  }
}
