// A small world that has every kind of state that a snapshot holds.
import { createWorld } from 'turnwise/world';

export const townRules = {
  'my:drift': ({ seen, time }, pull) => {
    pull.x = seen.length + 1;
    pull.y = time % 2;
  },
};

const moving = { speed: 70, turnRate: '300deg' };
const watchful = { range: 150, fov: '200deg', occlusion: true, memory: 2, fade: 0.3 };

export const townScene = (edges = 'wall') => ({
  width: 500,
  height: 400,
  edges,
  seed: 2 ** 40 + 7,
  obstacles: [
    { shape: 'rect', x: 240, y: 40, width: 20, height: 250 },
    { shape: 'circle', x: 120, y: 200, radius: 30 },
    {
      shape: 'polygon',
      points: [
        { x: 330, y: 150 },
        { x: 420, y: 200 },
        { x: 330, y: 250 },
        { x: 360, y: 200 },
      ],
    },
  ],
  species: {
    walker: {
      ...{ ...moving, count: 12, start: { x: 50, y: 90, radius: 40 }, radius: 5, solid: true, acceleration: 200 },
      steer: [{ rule: 'goTo', x: 460, y: 120 }],
    },
    bird: {
      ...{ ...moving, ...watchful, count: 12, noise: { normal: 0.1 }, turnAcceleration: 20 },
      steer: [
        { rule: 'flock', spacing: 15 },
        { rule: 'first', rules: [{ rule: 'evade', of: 'cat', range: 60 }, { rule: 'wander' }] },
        { rule: 'attract', of: ['crumb', 'walker'], pick: 'nearest', memory: 0 },
        { rule: 'avoid' },
      ],
    },
    cat: {
      ...moving,
      ...watchful,
      count: 2,
      steer: [
        { rule: 'chase', of: ['walker', 'bird'] },
        { rule: 'wander', weight: 0.2 },
      ],
    },
    guard: {
      ...{
        ...moving,
        radius: 4,
        solid: true,
        agents: [
          { x: 40, y: 350 },
          { x: 60, y: 350, speed: 40 },
        ],
      },
      steer: [
        {
          rule: 'follow',
          path: [
            [40, 360],
            [200, 330],
            [450, 360],
          ],
        },
      ],
    },
    page: { ...moving, count: 3, speed: 120, steer: [{ rule: 'escort', of: 'guard', slots: [[-15, 0]] }] },
    'leaf 🍂': {
      ...{ count: 3, speed: 20, noise: { uniform: 0.3 } },
      steer: [
        {
          rule: 'flow',
          field: [
            [0, 1],
            [2, 3],
          ],
        },
        { rule: 'my:drift', of: 'bird', range: 80, memory: 1, params: { gust: [1, 'é'] } },
      ],
    },
    crumb: { count: 6 },
  },
});

/** The town after calls of every kind, part of the way through a step's time. */
export function busyTown(edges = 'wall') {
  const world = createWorld(townScene(edges), { rules: townRules });
  for (let frame = 0; frame < 40; frame++) world.advance(0.021);
  world.removeObstacle(world.obstacles[1]);
  world.addObstacle({ shape: 'circle', x: 170, y: 120, radius: 25 });
  for (const id of [3, 14, 33]) world.remove(world.get(id));
  world.add('walker', { x: 480, y: 380, target: { x: 20, y: 20 }, speed: 90 });
  world.add('crumb', { x: 300, y: 320, intensity: -2 });
  world.remove(world.add('bird', { x: 5, y: 5 }));
  world.agents('bird')[0].turnRate = Infinity;
  for (let frame = 0; frame < 41; frame++) world.advance(0.021);
  return world;
}
