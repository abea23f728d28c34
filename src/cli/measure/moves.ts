import type { TrackFrame } from '../../lab/index.ts';

type Present = Pick<TrackFrame, 'count' | 'id'>;

/** Gives `visit` the two rows of each individual who is in both frames. Ids rise within a frame of tracks. */
export function eachMove(before: Present, now: Present, visit: (from: number, to: number) => void): void {
  for (let from = 0, to = 0; from < before.count && to < now.count; ) {
    if (before.id[from] < now.id[to]) from++;
    else if (before.id[from] > now.id[to]) to++;
    else visit(from++, to++);
  }
}

/** The box round the positions of any number of frames. In 2D, its z is 0. */
export class Bounds {
  readonly low: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly high: [number, number, number] = [-Infinity, -Infinity, -Infinity];

  add({ x, y, z }: TrackFrame): void {
    for (const [axis, column] of [x, y, z ?? [0]].entries()) {
      for (let row = 0; row < column.length; row++) {
        this.low[axis] = Math.min(this.low[axis], column[row]);
        this.high[axis] = Math.max(this.high[axis], column[row]);
      }
    }
  }
}
