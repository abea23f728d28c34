import { expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { KINDS, randomCrowd } from './random-crowds.ts';
import { times, walk } from './support.ts';

const SEEDS = times(15 * Number(process.env.ROUNDS ?? 1), (index) => index + 1);

test.each(KINDS)(
  'on %s, every unit with a route arrives, and all come to rest',
  (kind) => {
    for (const seed of SEEDS) {
      const { world, units } = randomCrowd(kind, seed);
      expect(walk(world, units, { watched: [], limit: 120 }).seconds, `seed ${seed}`).toBeLessThan(120);
      const isAtRest = () => units.every(({ vx, vy }) => Math.hypot(vx, vy) < 1);
      for (let seconds = 0; seconds < 30 && !isAtRest(); seconds++) run(world, 60);
      expect(isAtRest(), `seed ${seed}`).toBe(true);
    }
  },
  600_000,
);
