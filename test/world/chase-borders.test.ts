import { chase } from 'turnwise/world';
import { expect, test } from 'vitest';
import { radians, randomFrom, worldOf } from './support.ts';

const SHOTS = 300;
const MOST_STEPS = 15 * 60;

test.each([
  ['near a border', {}],
  ['in a corner', { inCorner: true }],
  ['with a body', { radius: 6, inCorner: true }],
  ['among obstacles', { radius: 6, obstacles: [{ shape: 'circle', x: 400, y: 300, radius: 1 }] }],
  ['with a wide turning circle', { speed: 300, turn: 90, near: 100 }],
  ['in a corridor narrower than its turning circle', { height: 150, near: 70 }],
  ['that moves', { preySpeed: 40 }],
])('chase reaches every prey: %s', (_, options) => {
  const { height = 600, speed = 200, turn = 120, near = 30, radius = 0, preySpeed = 0, inCorner, obstacles } = options;
  const width = 800;
  const world = worldOf({
    ...{ width, height, edges: 'wall', obstacles },
    species: {
      hunter: { speed, turnRate: radians(turn), radius, steer: [chase('prey')] },
      prey: { speed: preySpeed, radius },
    },
  });
  const random = randomFrom(1);
  const anywhere = () => ({ x: random() * width, y: random() * height, heading: random() * 2 * Math.PI });
  const nearEnd = (size) => (random() < 0.5 ? random() * near : size - random() * near);
  const missed = [];
  for (let shot = 0; shot < SHOTS; shot++) {
    const place = anywhere();
    if (inCorner || shot % 2 === 0) place.x = nearEnd(width);
    if (inCorner || shot % 2 === 1) place.y = nearEnd(height);
    const prey = world.add('prey', place);
    const hunter = world.add('hunter', anywhere());
    const isHit = () => Math.hypot(hunter.x - prey.x, hunter.y - prey.y) <= speed / 60;
    for (let step = 0; step < MOST_STEPS && !isHit(); step++) world.step();
    if (!isHit()) missed.push(place);
    world.remove(prey);
    world.remove(hunter);
  }
  expect(missed).toEqual([]);
});
