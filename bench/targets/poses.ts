import { benchmarkFlock } from '../flock/turnwise.ts';
import { printRatio } from '../report.ts';
import { format } from '../suite.ts';
import { ongoing, ratio } from '../timing.ts';

/** One call of `poses` is too brief to time, so it gets more frames. */
const FRAMES = { poses: 200, pose: 10 };

/** Both sides read every value, half way through a step. The handles are made beforehand. */
export function posesAtOnce(count: number, rounds: number): void {
  const world = benchmarkFlock(count);
  world.advance(1.5 * world.scene.dt);
  const birds = world.agents('bird');
  const sums = { poses: 0, pose: 0 };
  const atOnce = (): void => {
    const { x, y, heading } = world.poses('bird');
    let sum = 0;
    for (let row = 0; row < count; row++) sum += x[row] + y[row] + heading[row];
    sums.poses = sum;
  };
  const inTurn = (): void => {
    let sum = 0;
    for (const bird of birds) {
      const { x, y, heading } = world.pose(bird);
      sum += x + y + heading;
    }
    sums.pose = sum;
  };
  const cost = ratio(ongoing({ step: atOnce }, FRAMES.poses), ongoing({ step: inTurn }, FRAMES.pose), rounds);
  printRatio(`poses, over ${format(count)} calls of pose`, cost, 'at most', 0.1);
  world.dispose();
}
