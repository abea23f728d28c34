import { seeded } from '../random.ts';
import { centred, FLOCK, type Flock, type FlockPeer, sideFor } from './workload.ts';

type Bird = { x: number; y: number; heading: number; goal: number };

const FULL_TURN = 2 * Math.PI;

/** The same rules as they are usually written: objects on a grid, with an angle, a sine and a cosine for each pair. */
function create(count: number): Flock {
  const { range, fov, speed, turnRate, dt, repelRange, repelWeight, alignWeight, attractWeight } = FLOCK;
  const side = sideFor(count);
  const cells = Math.floor(side / range);
  const grid = Array.from({ length: cells * cells }, (): Bird[] => []);
  const random = seeded(FLOCK.seed);
  const birds = Array.from(
    { length: count },
    (): Bird => ({ x: random(0, side), y: random(0, side), heading: random(-Math.PI, Math.PI), goal: 0 }),
  );

  function cellAt(bird: Bird, across: number, down: number): Bird[] {
    const column = (Math.floor((bird.x / side) * cells) + across + cells) % cells;
    const row = (Math.floor((bird.y / side) * cells) + down + cells) % cells;
    return grid[row * cells + column];
  }

  function goalOf(bird: Bird): number {
    let pullX = 0;
    let pullY = 0;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        for (const other of cellAt(bird, across, down)) {
          const dx = centred(other.x - bird.x, side);
          const dy = centred(other.y - bird.y, side);
          const squared = dx * dx + dy * dy;
          if (squared === 0 || squared >= range * range) continue;
          const angle = Math.atan2(dy, dx);
          if (Math.abs(centred(angle - bird.heading, FULL_TURN)) > fov / 2) continue;
          const weight = attractWeight - (squared < repelRange * repelRange ? repelWeight : 0);
          pullX += weight * Math.cos(angle) + alignWeight * Math.cos(other.heading);
          pullY += weight * Math.sin(angle) + alignWeight * Math.sin(other.heading);
        }
      }
    }
    return pullX === 0 && pullY === 0 ? bird.heading : Math.atan2(pullY, pullX);
  }

  function step(): void {
    for (const cell of grid) cell.length = 0;
    for (const bird of birds) cellAt(bird, 0, 0).push(bird);
    for (const bird of birds) bird.goal = goalOf(bird);
    for (const bird of birds) {
      const error = centred(bird.goal - bird.heading, FULL_TURN);
      bird.heading += Math.max(-turnRate * dt, Math.min(turnRate * dt, error));
      bird.x = (bird.x + Math.cos(bird.heading) * speed * dt + side) % side;
      bird.y = (bird.y + Math.sin(bird.heading) * speed * dt + side) % side;
    }
  }

  return { step };
}

export const trigonometry: FlockPeer = {
  name: 'Trigonometry on a grid',
  note: 'the same rules, on objects, with an angle, a sine and a cosine for each pair.',
  maxCount: 100_000,
  setups: [create],
};
