import { avoid, chase, escort, follow, goTo, head, restoreWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { decayedShare } from '../../src/math/decay.ts';
import { randomFrom, run, worldOf } from './support.ts';

const MAZE = {
  edges: 'wall',
  tiles: {
    size: 80,
    rows: ['..#.......', '..#..##.m.', '..#...#.m.', '......#.##', '####..#...', '......#...', '..........'],
    legend: { m: { speed: 0.4 } },
  },
};
const BODIES = [0.15, 1.5].flatMap((drift) => [{ drift }, { drift, turnRate: 3, acceleration: 150 }]);

function start(species, scene = {}, options = {}) {
  const world = worldOf({ edges: 'open', ...scene, species: { a: { speed: 100, ...species }, ...scene.species } });
  return { world, agent: world.add('a', { x: 100, y: 100, ...options }) };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test('the decay agrees with the host’s', () => {
  for (let time = 1e-12; time < 100; time *= 1.7) expect(decayedShare(time) / -Math.expm1(-time)).toBeCloseTo(1, 12);
});

test.each([1 / 240, 1 / 60, 0.25, 1])('after a quarter turn it follows the closed form, at a dt of %f', (dt) => {
  const drift = 0.8;
  const { world, agent } = start({ drift, steer: [head('90deg')] }, { dt });
  for (const time of [1, 2, 3]) {
    run(world, Math.round(1 / dt));
    const coasted = 100 * drift * (1 - Math.exp(-time / drift));
    expect(distance(agent, { x: 100 + coasted, y: 100 + 100 * time - coasted })).toBeLessThan(0.01);
    expect(agent.heading).toBeCloseTo(Math.PI / 2, 5);
  }
});

test.each([0, 1e-40])('a drift of %f is none', (drift) => {
  const [plain, drifting] = [{}, { drift }].map((more) => start({ ...more, steer: [head(2)] }));
  for (const { world } of [plain, drifting]) run(world, 20);
  expect(distance(plain.agent, drifting.agent)).toBeLessThan(1e-4);
  expect(plain.world.scene.species.a).not.toHaveProperty('drift');
  expect(plain.world.hash() === drifting.world.hash()).toBe(drift === 0);
});

test('one with no speed coasts drift × its start speed, and stops', () => {
  const { world, agent } = start({ speed: 0, drift: 0.5 }, {}, { startSpeed: 200 });
  run(world, 900);
  expect(agent.x).toBeCloseTo(200, 2);
  expect(agent.vx).toBe(0);
});

test('a push and a contact move it no farther than they would with no drift', () => {
  const { world, agent } = start({ speed: 0, drift: 2, radius: 10, solid: true });
  const other = world.add('a', { x: 100, y: 112 });
  run(world, 120);
  expect([agent.y, other.y]).toEqual([expect.closeTo(96, 1), expect.closeTo(116, 1)]);
  agent.push({ x: 30, y: 0 }, 0.1);
  run(world, 120);
  expect(agent.x).toBeCloseTo(130, 2);
});

describe.each([
  ['a border', { edges: 'wall', width: 200, height: 2000 }],
  ['an obstacle', { obstacles: [{ shape: 'rect', x: 200, y: 0, width: 50, height: 2000 }] }],
])('at %s', (_, ground) => {
  test.each([
    ['slide', [0, 100]],
    ['stop', [0, 0]],
    ['bounce', [-100, 100]],
  ])('%s leaves the velocity %j', (onWall, velocity) => {
    const puck = { speed: 0, drift: 1e5, radius: 10, onWall };
    const { world, agent } = start(puck, ground, { heading: Math.PI / 4, startSpeed: 100 * Math.SQRT2 });
    run(world, 70);
    expect(agent.heading).toBeCloseTo(((onWall === 'bounce' ? 3 : 1) * Math.PI) / 4, 4);
    // Clear of the wall, any velocity that it had kept would show.
    agent.x = 100;
    world.step();
    expect([agent.vx, agent.vy]).toEqual(velocity.map((part) => expect.closeTo(part, 1)));
  });
});

test('a corner takes both parts of the velocity', () => {
  const { world, agent } = start(
    { drift: 1, radius: 5, steer: [head(0.7)] },
    { edges: 'wall', width: 200, height: 200 },
  );
  run(world, 300);
  Object.assign(agent, { x: 100, y: 100, speed: 0 });
  world.step();
  expect(Math.hypot(agent.vx, agent.vy)).toBeLessThan(2);
});

describe.each(BODIES)('with %j', (body) => {
  const places = (random) => () => ({ x: 20 + random() * 760, y: 20 + random() * 520 });

  test.each([0, 25])('goTo arrives once through a maze, %i short, and rests', (within) => {
    const place = places(randomFrom(3));
    const world = worldOf({ ...MAZE, species: { a: { ...body, speed: 100, radius: 6, steer: [goTo({ within })] } } });
    const agents = Array.from({ length: 12 }, () => world.add('a', place()));
    const goals = agents.map(({ x, y }) => ({ x, y })).reverse();
    for (const [index, agent] of agents.entries()) agent.target = goals[index];
    let arrivals = 0;
    world.on('arrived', 'a', () => arrivals++);
    run(world, 1800);
    expect(arrivals).toBe(12);
    for (const [index, agent] of agents.entries()) {
      expect([agent.journey, Math.hypot(agent.vx, agent.vy)]).toEqual(['arrived', 0]);
      expect(distance(agent, goals[index])).toBeLessThan(within + 0.2);
    }
  });

  test('goTo does not overshoot, or turn to and fro as it coasts in', () => {
    const { world, agent } = start({ ...body, steer: [goTo({ x: 700, y: 100 })] });
    while (agent.journey !== 'arrived' && world.steps < 1200) {
      world.step();
      expect(agent.x).toBeLessThan(700.1);
      expect(Math.abs(agent.heading)).toBeLessThan(1e-3);
    }
    expect(agent.journey).toBe('arrived');
  });

  test('a solid crowd comes to rest', () => {
    const unit = { ...body, count: 30, speed: 100, radius: 6, solid: true, steer: [goTo({ x: 400, y: 300 })] };
    const agents = run(worldOf({ edges: 'wall', species: { unit } }), 1800).agents('unit');
    expect(agents.filter(({ journey, vx, vy }) => journey !== 'arrived' || Math.hypot(vx, vy) > 1)).toEqual([]);
  });

  test('chase hits prey that is slower, from any start', () => {
    const random = randomFrom(4);
    for (let round = 0; round < 15; round++) {
      const scene = { species: { prey: { speed: random() * 60 } } };
      const { world } = start({ ...body, radius: 3, steer: [chase('prey')] }, scene, { heading: random() * 7 });
      const prey = world.add('prey', { ...places(random)(), heading: random() * 7 });
      world.on('touch', 'a', 'prey', () => world.remove(prey));
      while (prey.alive && world.steps < 1800) world.step();
      expect(prey.alive, `round ${round}`).toBe(false);
      world.dispose();
    }
  });

  test('follow passes every waypoint and stops on the last, where its escort takes its slot', () => {
    const path = [100, 300, 500].map((x, index) => ({ x, y: index === 1 ? 400 : 100 }));
    const wing = { ...body, speed: 160, steer: [escort('a', { slots: [[0, 30]] })] };
    const { world, agent } = start({ ...body, steer: [follow(path)] }, { species: { wing } });
    const escorting = world.add('wing', { x: 0, y: 0 });
    const passed = [];
    world.on('waypoint', 'a', (_, index) => passed.push(index));
    run(world, 1800);
    expect(passed).toEqual([0, 1, 2]);
    expect(distance(agent, path[2])).toBeLessThan(0.2);
    const slot = { x: agent.x - 30 * Math.sin(agent.heading), y: agent.y + 30 * Math.cos(agent.heading) };
    expect(distance(escorting, slot)).toBeLessThan(0.3);
    expect([agent.vx, agent.vy, escorting.vx, escorting.vy].map(Math.abs)).toEqual([0, 0, 0, 0]);
  });
});

test('goTo catches an agent that keeps moving', () => {
  const species = { hero: { speed: 50, agents: [{ x: 300, y: 200, heading: 1 }] } };
  const { world } = start({ drift: 0.5, steer: [goTo({ of: 'hero' })] }, { species });
  let arrivals = 0;
  world.on('arrived', 'a', () => arrivals++);
  run(world, 600);
  expect(arrivals).toBe(1);
});

test('avoid looks farther ahead, and so still keeps off a wall', () => {
  const obstacles = [{ shape: 'circle', x: 600, y: 100, radius: 80 }];
  const { world, agent } = start({ drift: 1, radius: 5, turnRate: 4, steer: [head(0), avoid()] }, { obstacles });
  let hits = 0;
  world.on('hit', 'a', () => hits++);
  run(world, 600);
  expect([hits, agent.x > 700]).toEqual([0, true]);
});

test('the velocity outlasts a snapshot, a change of scene and being driven', () => {
  const { world, agent } = start({ steer: [head('90deg')] });
  const withDrift = (drift) => ({ ...world.scene, species: { a: { ...world.scene.species.a, drift } } });
  world.setScene(withDrift(1));
  run(world, 30);
  const copy = restoreWorld(world.snapshot());
  for (const each of [world, copy]) {
    each.setScene(withDrift(1e5));
    expect(run(each, 1).get(0).vx).toBeCloseTo(100 * Math.exp(-0.5), 2);
  }
  expect(copy.hash()).toBe(world.hash());
  const object = { x: 0, y: 0 };
  const letGo = world.drive(agent, object);
  object.x = -5;
  world.step();
  letGo();
  expect(run(world, 1).get(0).vx).toBeCloseTo(-300, 2);
});

test('a bad drift is refused', () => {
  expect(() => start({ drift: -1 })).toThrow('species.a.drift must be a number from 0 to 1e6; got -1');
  expect(() => Object.assign(start({}).agent, { drift: 1 })).toThrow('it is a setting of its species');
});
