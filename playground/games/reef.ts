import { attract, avoid, chase, createWorld, evade, flock, type Scene, type World } from 'turnwise/world';

const REEF: Scene = {
  width: 1200,
  height: 800,
  obstacles: [
    { shape: 'circle', x: 290, y: 250, radius: 80 },
    { shape: 'circle', x: 880, y: 540, radius: 100 },
    { shape: 'circle', x: 800, y: 170, radius: 45 },
    { shape: 'circle', x: 400, y: 630, radius: 55 },
  ],
  species: {
    food: { count: 40, radius: 8 },
    fish: {
      count: 240,
      speed: 100,
      turnRate: '300deg',
      range: 70,
      radius: 5,
      steer: [flock(), attract('food', { pick: 'nearest' }), evade('shark', { range: 110, weight: 4 }), avoid()],
    },
    shark: { count: 1, speed: 125, turnRate: '110deg', radius: 14, steer: [chase('fish'), avoid()] },
  },
};

/** Fish school, graze and flee a shark. What is eaten returns at a spot that looks random, but repeats with the run. */
export function createReef(world: World = createWorld(REEF)): World {
  const { width, height } = world.scene;
  world.on('touch', 'fish', 'food', (_fish, food) => {
    world.remove(food);
    world.add('food', { x: (food.id * Math.SQRT2 * width) % width, y: (world.steps * Math.E * height) % height });
  });
  world.on('touch', 'shark', 'fish', (_shark, fish) => {
    world.remove(fish);
    world.add('fish', { x: 0, y: (world.steps * Math.E * height) % height });
  });
  return world;
}
