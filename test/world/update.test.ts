import { attract, chase, createWorld, flock, follow, goTo, head, restoreWorld, wander } from 'turnwise/world';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { extremeScene } from './extremes.ts';
import { run } from './stepping.ts';

const ROCK = { shape: 'circle', x: 400, y: 300, radius: 60 };
const SCENE = {
  obstacles: [ROCK],
  species: {
    fish: { count: 80, speed: 90, range: 60, memory: 1, fov: 4, steer: [flock(), wander(), attract('food')] },
    shark: { count: 2, speed: 100, turnRate: 2, radius: 8, steer: [chase('fish')] },
    crab: { count: 20, speed: 50, radius: 5, solid: true, acceleration: 80, steer: [goTo({ x: 500, y: 300 })] },
    eel: {
      count: 3,
      speed: 200,
      steer: [
        follow(
          [
            [10, 10],
            [200, 10],
            [200, 200],
          ],
          { closed: true },
        ),
      ],
    },
    food: {
      agents: [
        { x: 100, y: 100, intensity: -2 },
        { x: 200, y: 100 },
        { x: 300, y: 100, heading: '90deg' },
      ],
    },
  },
};
const withSpecies = (name, changes, scene = SCENE) => ({
  ...scene,
  species: { ...scene.species, [name]: { ...scene.species[name], ...changes } },
});
const places = (agents) => agents.map(({ id, x, y, heading }) => [id, x, y, heading]);

test('listed agents start where the scene says, after the counted ones', () => {
  const food = createWorld(SCENE).agents('food');
  expect(food.map(({ id, x, intensity }) => [id, x, intensity])).toEqual([
    [105, 100, -2],
    [106, 200, 1],
    [107, 300, 1],
  ]);
  expect(food[2].heading).toBeCloseTo(Math.PI / 2, 6);
  expect(() => createWorld({ species: { a: { agents: [{ x: 1 }] } } })).toThrow(/species\.a\.agents\[0\]\.y/);
});

test('a change that is undone leaves the same future, for the species that it does not make plan again', () => {
  const [changed, left] = [createWorld(SCENE), createWorld(SCENE)];
  for (const world of [changed, left]) {
    run(world, 50);
    world.remove(world.get(3));
  }
  changed.setScene(withSpecies('shark', { speed: 1 }));
  changed.setScene(SCENE);
  for (const world of [changed, left]) run(world, 50);
  for (const name of ['fish', 'shark', 'eel']) expect(places(changed.agents(name))).toEqual(places(left.agents(name)));
  expect([changed.steps, changed.get(3), changed.add('fish', { x: 0, y: 0 }).id]).toEqual([100, undefined, 108]);
});

test('new settings hold from the next step, and own values stay', () => {
  const world = createWorld({ edges: 'open', species: { a: { speed: 60 } } });
  const [usual, own] = [world.add('a', { x: 0, y: 0 }), world.add('a', { x: 0, y: 0, speed: 6 })];
  world.setScene({ edges: 'open', dt: 0.5, species: { a: { speed: 10, steer: [head('90deg')] } } });
  expect(world.advance(1)).toBe(2);
  expect([usual.y, own.y].map(Math.round)).toEqual([10, 6]);
  expect(world.scene.species.a.speed).toBe(10);
});

test('counts grow and shrink round the agents that there are', () => {
  const world = createWorld(SCENE);
  run(world, 5);
  const before = places(world.agents('fish'));
  world.setScene(withSpecies('fish', { count: 500 }));
  expect(places(world.agents('fish')).slice(0, 80)).toEqual(before);
  expect(world.get(520).species).toBe('fish');
  expect(Math.min(...world.agents('fish').map(({ x, y }) => Math.hypot(x - 400, y - 300)))).toBeGreaterThan(60);
  world.setScene(withSpecies('fish', { count: 10, speed: 5 }));
  expect(places(world.agents('fish'))).toEqual(before.slice(0, 10));
});

test('only the listed agents that changed are replaced', () => {
  const world = createWorld(SCENE);
  const [first, second, third] = world.agents('food');
  world.setScene(withSpecies('food', { agents: SCENE.species.food.agents.with(1, { x: 7, y: 7 }) }));
  expect([first.alive, second.alive, third.alive]).toEqual([true, false, true]);
  expect(world.agents('food').map(({ x }) => x)).toEqual([100, 300, 7]);
});

test('species come and go, and the listeners of those that stay go on', () => {
  const world = createWorld(SCENE);
  const [eel] = world.agents('eel');
  const touched = [];
  world.on('touch', 'shark', 'eel', () => touched.push('eel'));
  world.on('touch', 'shark', 'food', () => touched.push('food'));
  const { eel: _, ...rest } = withSpecies('shark', { radius: 900 }).species;
  world.setScene({ species: { kelp: { count: 4 }, ...rest } });
  world.step();
  expect([eel.alive, world.get(103), world.agents('kelp').length]).toEqual([false, undefined, 4]);
  expect(touched).toEqual(Array(6).fill('food'));
});

test('obstacles follow the scene, and those that calls added stay', () => {
  const world = createWorld(SCENE);
  const [rock] = world.obstacles;
  const added = world.addObstacle({ shape: 'circle', x: 5, y: 500, radius: 3 });
  const slab = { shape: 'rect', x: 150, y: 90, width: 100, height: 30 };
  world.setScene({ ...SCENE, width: 700, obstacles: [slab, ROCK] });
  expect(world.obstacles).toEqual([slab, ROCK, added]);
  expect(world.agents('food')[1].y).toBeCloseTo(90, 2);
  expect(Math.max(...world.columns('fish').x)).toBeLessThan(700);
  world.removeObstacle(rock);
  expect(world.obstacles).toEqual([slab, added]);
});

test.each([
  [withSpecies('fish', { sped: 1 }), /sped/],
  [withSpecies('fish', { steer: [{ rule: 'my:own' }] }), /my:own/],
  [{ ...SCENE, obstacles: [{ shape: 'rect', x: -1, y: -1, width: 900, height: 900 }] }, /no room/],
  [withSpecies('whale', { count: 1, radius: 5000 }), /no room/],
])('a refused update changes nothing (%#)', (scene, message) => {
  const [asked, left] = [createWorld(SCENE), createWorld(SCENE)];
  expect(() => asked.setScene(scene)).toThrow(message);
  for (const world of [asked, left]) run(world, 10);
  expect([asked.hash(), asked.scene, asked.obstacles]).toEqual([left.hash(), left.scene, left.obstacles]);
});

test('entries of `agents` that stay as they are need no room, even once there is none', () => {
  const scene = { width: 100, height: 100, edges: 'wall', species: { a: { radius: 5, agents: [{ x: 50, y: 50 }] } } };
  const world = createWorld(scene);
  world.remove(world.get(0));
  world.addObstacle({ shape: 'rect', x: -1, y: -1, width: 102, height: 102 });
  world.setScene(world.scene);
  world.setScene({ ...scene, species: { a: { ...scene.species.a, speed: 3 } } });
  expect([world.agents('a'), world.scene.species.a.speed]).toEqual([[], 3]);
  const moved = { ...scene, species: { a: { radius: 5, agents: [{ x: 40, y: 50 }] } } };
  expect(() => world.setScene(moved)).toThrow(/no room/);
});

test('obstacles that only change their order take the new one', () => {
  const rocks = [ROCK, { ...ROCK, x: 450 }, { shape: 'circle', x: 100, y: 100, radius: 20 }];
  const world = createWorld({ ...SCENE, obstacles: rocks });
  const handles = [...world.obstacles];
  run(world, 10);
  world.setScene({ ...SCENE, obstacles: rocks.toReversed() });
  expect(world.obstacles.map((obstacle) => handles.indexOf(obstacle))).toEqual([2, 1, 0]);
  const restored = restoreWorld(world.snapshot());
  for (const each of [world, restored]) run(each, 200);
  expect(restored.hash()).toBe(world.hash());
});

test('a species that loses its speed brakes, and sets out again from rest', () => {
  const sceneAt = (speed) => ({ species: { cart: { count: 1, speed, acceleration: 60 } } });
  const world = createWorld(sceneAt(50));
  const [cart] = world.agents('cart');
  for (const speed of [50, 0]) {
    world.setScene(sceneAt(speed));
    run(world, 100);
  }
  expect(Math.hypot(cart.vx, cart.vy)).toBe(0);
  world.setScene(sceneAt(50));
  world.step();
  expect(Math.hypot(cart.vx, cart.vy)).toBeCloseTo(60 * world.scene.dt, 4);
});

test('from any scene to any other, it is refused or runs with no NaN', () => {
  const world = createWorld({});
  let taken = 0;
  for (let seed = 2000; seed < 2250; seed++) {
    const hash = world.hash();
    try {
      world.setScene(extremeScene(seeded(seed)));
      taken++;
    } catch (error) {
      expect(error.message).toMatch(/^obstacles\[\d\].* must be|^The obstacles leave no room/);
      expect(world.hash()).toBe(hash);
    }
    run(world, 2);
    const agents = Object.keys(world.scene.species).flatMap((name) => world.agents(name));
    expect(
      agents.flatMap(({ x, y, heading, vx, vy }) => [x, y, heading, vx, vy]).every(Number.isFinite),
      `seed ${seed}`,
    ).toBe(true);
  }
  expect(taken).toBeGreaterThan(120);
});
