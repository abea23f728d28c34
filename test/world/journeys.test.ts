import { angleDelta } from 'turnwise';
import { createWorld, first, goTo, repel } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { deepestOverlap, judge } from '../../bench/crowd/judge.ts';
import { MAPS } from '../../bench/crowd/maps.ts';
import { turnwiseCrowd } from '../../bench/crowd/turnwise.ts';
import { seeded } from '../../bench/random.ts';
import { run } from './stepping.ts';
import { clearanceIn, randomObstacles } from './terrain.ts';

const rect = (x, y, width, height) => ({ shape: 'rect', x, y, width, height });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A world of one species with a goTo rule, and a log of its events. */
function travellers(species, scene = {}) {
  const world = createWorld({ edges: 'open', ...scene, species: { a: { speed: 100, steer: [goTo()], ...species } } });
  const events = [];
  for (const event of ['arrived', 'stuck']) world.on(event, 'a', () => events.push(event));
  return { world, events };
}

/** Steps until the agent arrives, and gives the length of its path. */
function travel(world, events, agent, most = 3000) {
  let length = 0;
  for (let step = 0; step < most && events.length === 0; step++) {
    world.step();
    length += Math.hypot(agent.vx, agent.vy) / 60;
  }
  return length;
}

describe('arriving', () => {
  test('with no braking limit: 4, 7, 7, 7', () => {
    const { world, events } = travellers({ speed: 240 });
    const agent = world.add('a', { x: 0, y: 0, target: { x: 7, y: 0 } });
    expect(run(world, 4, () => [agent.x, events.length])).toEqual([
      [4, 0],
      [7, 1],
      [7, 1],
      [7, 1],
    ]);
  });

  test('speed 20 and braking 10 stop at 45 after 3.25 s, never past it', () => {
    const { world, events } = travellers({ speed: 20, acceleration: 10, steer: [goTo({ x: 45, y: 0 })] });
    const agent = world.add('a', { x: 0, y: 0, startSpeed: 20 });
    const steps = run(world, 240, () => ({ x: agent.x, vx: agent.vx }));
    expect(Math.max(...steps.map(({ x }) => x))).toBeLessThanOrEqual(45);
    expect(agent.x).toBeCloseTo(45, 3);
    expect(steps.findIndex(({ vx }) => vx === 0) / 60).toBeCloseTo(3.25, 1);
    for (let step = 1; step < 240; step++) expect(steps[step - 1].vx - steps[step].vx).toBeLessThan(10.001 / 60);
    expect(events).toEqual(['arrived']);
  });

  test('already on the goal, it rests and keeps its heading, noise or not', () => {
    const { world } = travellers({ noise: { uniform: 1 } });
    const agent = world.add('a', { x: 3.3, y: 4.1, heading: 0.7, target: { x: 3.3, y: 4.1 } });
    run(world, 10);
    expect([agent.x, agent.y, agent.vx, agent.vy]).toEqual([Math.fround(3.3), Math.fround(4.1), 0, 0]);
    expect(agent.heading).toBeCloseTo(0.7, 6);
  });

  test('any body reaches any goal once, stays there, and keeps its turn limit', () => {
    const random = seeded(1);
    const maybe = (low, high) => (random(0, 1) < 0.5 ? Infinity : random(low, high));
    for (let round = 0; round < 150; round++) {
      const body = {
        turnRate: maybe(0.7, 8),
        acceleration: maybe(30, 400),
        turnAcceleration: maybe(3, 40),
        ease: round % 4 ? 0 : 0.2,
      };
      const { world, events } = travellers(body);
      const target = { x: random(-1, 1) ** 3 * 200, y: random(-1, 1) ** 3 * 200 };
      const agent = world.add('a', { x: 0, y: 0, heading: random(-3, 3), target });
      const headings = [agent.heading, ...run(world, 1200, () => agent.heading)];
      const turns = headings.slice(1).map((heading, step) => Math.abs(angleDelta(headings[step], heading)));
      expect(
        [events, agent.vx, agent.vy].flat().map((value) => value || 0),
        JSON.stringify({ body, target }),
      ).toEqual(['arrived', 0, 0]);
      expect(distance(agent, target)).toBeLessThan(0.001);
      expect(Math.max(...turns)).toBeLessThan(body.turnRate / 60 + 1e-6);
    }
  });

  test('one with a least speed never drops below it, and still reaches a goal inside its turning circle', () => {
    const { world, events } = travellers({ minSpeed: 60, turnRate: 2, radius: 3 });
    const agent = world.add('a', { x: 0, y: 0, target: { x: 0, y: 20 } });
    expect(Math.min(...run(world, 900, () => Math.hypot(agent.vx, agent.vy)))).toBeGreaterThan(59.99);
    expect(events).toEqual(['arrived']);
  });

  test('it stands with no target, takes a new one at any time, and can stop short', () => {
    const { world, events } = travellers({ steer: [goTo({ within: 10 })] });
    const agent = world.add('a', { x: 0, y: 0 });
    run(world, 5);
    expect(agent.x).toBe(0);
    agent.target = { x: 500, y: 0 };
    run(world, 30);
    run(world, 90, () => (agent.target = { x: 50, y: 100 }));
    expect(agent.y).toBeCloseTo(90, 2);
    expect(events).toEqual(['arrived']);
  });

  test('it flees when an earlier rule of `first` senses something, and then comes back', () => {
    const steer = [first([repel('wolf', { range: 50 }), goTo({ x: 0, y: 0 })])];
    const world = createWorld({ edges: 'open', species: { sheep: { speed: 100, steer }, wolf: {} } });
    const sheep = world.add('sheep', { x: 0, y: 0 });
    run(world, 5);
    const wolf = world.add('wolf', { x: 10, y: 0 });
    run(world, 20);
    expect(sheep.x).toBeLessThan(-30);
    world.remove(wolf);
    run(world, 40);
    expect(sheep.x).toBeCloseTo(0, 3);
  });
});

describe('routes', () => {
  test('the way round a wall is the taut string', () => {
    const { world, events } = travellers({}, { obstacles: [rect(100, -80, 20, 200)] });
    const agent = world.add('a', { x: 0, y: 0, target: { x: 220, y: 0 } });
    expect(travel(world, events, agent)).toBeCloseTo(2 * Math.hypot(100, 80) + 20, 1);
  });

  test('the way round a circle is within 2% of two tangents and an arc', () => {
    const { world, events } = travellers({ radius: 5 }, { obstacles: [{ shape: 'circle', x: 0, y: 0, radius: 95 }] });
    const agent = world.add('a', { x: -200, y: 0, target: { x: 200, y: 0 } });
    const ratio = travel(world, events, agent) / (2 * Math.sqrt(30000) + (100 * Math.PI) / 3);
    expect(ratio).toBeGreaterThan(1);
    expect(ratio).toBeLessThan(1.02);
  });

  test('it goes the short way across an edge, and the long way round when that is walled off', () => {
    for (const [obstacles, length] of [
      [[], 100],
      [[rect(-5, -10, 10, 620)], 700],
    ]) {
      const { world, events } = travellers({}, { edges: 'wrap', obstacles });
      const agent = world.add('a', { x: 50, y: 300, target: { x: 750, y: 300 } });
      expect(travel(world, events, agent)).toBeCloseTo(length, 1);
      expect(events).toEqual(['arrived']);
    }
  });

  test('a wide body goes round a gap that a narrow one takes', () => {
    const obstacles = [rect(100, -200, 20, 190), rect(100, 10, 20, 190)];
    const lengths = [9, 11].map((radius) => {
      const { world, events } = travellers({ radius }, { obstacles });
      return travel(world, events, world.add('a', { x: 0, y: 30, target: { x: 220, y: -30 } }));
    });
    expect(lengths[0]).toBeLessThan(240);
    expect(lengths[1]).toBeGreaterThan(450);
  });

  /** The cells of a 4 px grid that a flood fill reaches from a point, keeping `radius` clear. */
  function joined(world, from, radius) {
    const wraps = world.scene.edges === 'wrap';
    const cell = ({ x, y }) => Math.round(x / 4) + 100 * Math.round(y / 4);
    const reached = new Set([cell(from)]);
    for (const at of reached) {
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        const [x, y] = [(at % 100) + dx, Math.floor(at / 100) + dy];
        const next = wraps ? ((x + 100) % 100) + 100 * ((y + 75) % 75) : x + 100 * y;
        if (!reached.has(next) && clearanceIn(world, { x: x * 4, y: y * 4 }) > radius) reached.add(next);
      }
    }
    return reached;
  }

  test.each(['wall', 'wrap'])('on random maps it arrives wherever a flood fill finds room (%s)', (edges) => {
    const random = seeded(5);
    let arrivals = 0;
    for (let round = 0; round < 8; round++) {
      const radius = [0, 3, 6][round % 3];
      const { world } = travellers(
        { radius, turnRate: 6 },
        { width: 400, height: 300, edges, obstacles: randomObstacles(random, 12) },
      );
      const free = () => {
        const spot = { x: 4 * Math.floor(random(0, 100)), y: 4 * Math.floor(random(0, 75)) };
        return clearanceIn(world, spot) > 2 * radius + 3 ? spot : free();
      };
      const target = free();
      const reached = joined(world, target, 1.5 * radius + 2.1);
      const starts = Array.from({ length: 25 }, free).filter(({ x, y }) => reached.has(x / 4 + 25 * y));
      const agents = starts.map((start) => world.add('a', { ...start, target }));
      run(world, 900);
      for (const agent of agents) expect(distance(agent, target), `round ${round}`).toBeLessThan(0.01);
      arrivals += agents.length;
    }
    expect(arrivals).toBeGreaterThan(100);
  });

  test('a sealed goal is reported once and the agent keeps still, until a way opens', () => {
    const obstacles = [
      rect(100, -50, 10, 100),
      rect(190, -50, 10, 100),
      rect(100, -60, 100, 10),
      rect(100, 50, 100, 10),
    ];
    const { world, events } = travellers({ radius: 4, solid: true }, { obstacles });
    const agent = world.add('a', { x: 0, y: 0, heading: 1, target: { x: 150, y: 0 } });
    run(world, 2);
    const hash = world.hash();
    run(world, 300);
    expect([events, world.hash()]).toEqual([['stuck'], hash]);
    world.removeObstacle(world.obstacles[1]);
    run(world, 400);
    expect(events).toEqual(['stuck', 'arrived']);
    expect(agent.x).toBeCloseTo(150, 2);
  });

  test('it finds a new way when a wall is put in its path, and a goal inside one means the nearest free spot', () => {
    const { world, events } = travellers({ radius: 4 });
    const agent = world.add('a', { x: 0, y: 0, target: { x: 300, y: 5 } });
    run(world, 30);
    world.addObstacle(rect(100, -100, 10, 200));
    world.addObstacle(rect(250, -20, 100, 40));
    run(world, 400);
    expect(events).toEqual(['arrived']);
    expect(distance(agent, { x: 300, y: 24 })).toBeLessThan(0.01);
  });

  test('explain gives the goal of the coming step, and changes nothing', () => {
    const make = () => {
      const scene = { edges: 'wall', obstacles: [rect(300, 100, 20, 400)] };
      return travellers({ count: 40, radius: 6, solid: true, steer: [goTo({ x: 700, y: 300 })] }, scene).world;
    };
    const [asked, left] = [make(), make()];
    for (let step = 0; step < 200; step++) {
      const goals = asked.agents('a').map((agent) => asked.explain(agent).goal);
      asked.step();
      left.step();
      asked.agents('a').forEach(({ heading }, index) => {
        expect(Math.cos(heading - goals[index])).toBeCloseTo(1, 8);
      });
    }
    expect(asked.hash()).toBe(left.hash());
  });
});

describe('crowds', () => {
  test.each(MAPS)('200 units cross the $name map, pack and rest', (map) => {
    const { rest, overlap, intoWalls, farthest, flips } = judge(map, turnwiseCrowd(map));
    expect(rest).toBeLessThanOrEqual(20);
    expect(overlap).toBeLessThanOrEqual(2.5);
    expect(intoWalls).toBeLessThanOrEqual(0);
    expect(farthest).toBeLessThanOrEqual(140);
    expect(flips).toBeLessThanOrEqual(0.5);
  });

  const UNIT = { radius: 6, solid: true, turnRate: '360deg' };

  test('two that meet head on pass each other with little delay', () => {
    const { world, events } = travellers(UNIT);
    const agents = [-1, 1].map((side) =>
      world.add('a', { x: 150 * side, y: 0, heading: Math.acos(-side), target: { x: -150 * side, y: 0 } }),
    );
    expect(Math.max(...run(world, 200, () => deepestOverlap(agents, 6)))).toBeLessThan(0.1);
    expect(events).toEqual(['arrived', 'arrived']);
  });

  test('two crowds swap ends of a corridor', () => {
    const { world } = travellers(UNIT, { edges: 'wall', width: 800, height: 140 });
    const agents = Array.from({ length: 100 }, (_, index) => {
      const x = 30 + 15 * Math.floor(index / 14);
      const side = (place) => (index % 2 ? place : 800 - place);
      return world.add('a', { x: side(x), y: 25 + 15 * ((index >> 1) % 7), target: { x: side(720), y: 70 } });
    });
    expect(Math.max(...run(world, 1200, () => deepestOverlap(agents, 6)))).toBeLessThan(2.5);
    expect(Math.max(...agents.map((agent) => distance(agent, agent.target)))).toBeLessThan(80);
    expect(Math.max(...agents.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBe(0);
  });

  test('a crowd that queues at a narrow door and is sent a longer way arrives once each, and none is stuck', () => {
    const obstacles = [rect(300, 0, 20, 285), rect(300, 315, 20, 285)];
    const crowd = { ...UNIT, count: 120, start: { x: 150, y: 300, radius: 110 }, steer: [goTo({ x: 799, y: 599 })] };
    const { world, events } = travellers(crowd, { edges: 'wall', obstacles });
    run(world, 300);
    expect(new Set(world.agents('a').map(({ journey }) => journey))).toContain('moving');
    world.addObstacle(rect(500, 100, 20, 500));
    run(world, 2400);
    expect(events).toEqual(Array(120).fill('arrived'));
    expect(world.agents('a').map(({ journey }) => journey)).toEqual(events);
  });

  test('two that block each other in a passage one body wide are reported as stuck', () => {
    const { world, events } = travellers(UNIT, { edges: 'wall', width: 400, height: 14 });
    for (const x of [50, 350]) world.add('a', { x, y: 7, target: { x: 400 - x, y: 7 } });
    run(world, 600);
    expect(events).toEqual(['stuck', 'stuck']);
  });
});
