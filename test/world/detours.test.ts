import { avoid, chase, escort, first, follow, goTo, restoreWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { randomRows } from './maps.ts';
import { gap, groundOf, lengthThrough, partition, rect, reportsOf, seeds, travel, WALL_X } from './partitions.ts';
import { run, worldOf } from './support.ts';

const WEST = { x: 200, y: 30 };
const EAST = { x: 420, y: 30 };
const NIMBLE = { speed: 150, turnRate: '1440deg', radius: 2 };
const SIGHT = { range: 250, fov: '120deg', occlusion: true, memory: 3 };
const SEALED = [rect(WALL_X, 0, 20, 400)];

describe.each([
  ['follow', (goal) => follow([goal])],
  ['escort', () => escort('mark', { slots: [[0, 0]] })],
  ['chase', () => chase('mark', { memory: 1 })],
])('%s', (_, ruleFor) => {
  function start(ground, from, to, body = {}) {
    const world = worldOf({ ...ground, species: { a: { ...NIMBLE, ...body, steer: [ruleFor(to)] }, mark: {} } });
    world.add('mark', to);
    const agent = world.add('a', { ...from, heading: 0 });
    return { world, agent, go: (seconds) => travel(world, agent, seconds, () => gap(agent, to) < 3) };
  }

  test.each(seeds(6))('takes the shortest way through a door, or goes straight if it passes the wall (%d)', (seed) => {
    const { between, door, ground } = partition(seed, 'hedge');
    const from = { x: between(100, 270), y: between(20, 380) };
    const to = { x: between(350, 500), y: between(20, 380) };
    for (const [passes, length] of [
      [[], lengthThrough(door, from, to)],
      [['hedge'], gap(from, to)],
    ]) {
      const { agent, go } = start(ground, from, to, { passes });
      // The slack is for its radius and its turns.
      expect(go(10)).toBeLessThan(length + 15);
      expect(gap(agent, to)).toBeLessThan(3);
    }
  });

  test('goes up to a sealed wall, and on through a door that opens in it', () => {
    const { world, agent, go } = start(groundOf(SEALED, true), { x: 100, y: 300 }, EAST);
    go(4);
    expect(gap(agent, { x: WALL_X, y: EAST.y })).toBeLessThan(15);
    for (const column of [29, 30]) world.setTile(column, 20, '.');
    go(5);
    expect(gap(agent, EAST)).toBeLessThan(3);
  });

  test('goes round a wall that is built across its way', () => {
    const { world, agent, go } = start(groundOf([], false), WEST, EAST);
    go(0.3);
    world.addObstacle(rect(WALL_X, 0, 20, 200));
    go(5);
    expect(gap(agent, EAST)).toBeLessThan(3);
  });
});

describe('the guard recipe', () => {
  function patrol(ground, body, start) {
    const beat = [
      { x: 60, y: 100 },
      { x: 240, y: 100 },
    ];
    const steer = [first(chase('thief'), follow(beat, { closed: true })), avoid()];
    const world = worldOf({ ...ground, species: { guard: { ...SIGHT, ...body, steer }, thief: {} } });
    const guard = world.add('guard', start);
    const passed = [];
    world.on('waypoint', 'guard', (_, index) => {
      expect(gap(guard, beat[index])).toBeLessThan(10 + body.speed / 60);
      passed.push(index);
    });
    travel(world, guard, 10 + 1300 / body.speed, () => passed.length === 4);
    return passed.join('');
  }

  test('walks round the wall that it faces, and resumes its beat', () => {
    const ground = groundOf([rect(290, 0, 20, 300)], false);
    expect(patrol(ground, { speed: 90, turnRate: '240deg' }, { x: 450, y: 100, heading: Math.PI })).toMatch(
      /0101|1010/,
    );
  });

  test.each(seeds(12))('does so with any body, from anywhere behind a wall with a door (%d)', (seed) => {
    const { pick, between, ground } = partition(seed);
    const body = {
      ...{ speed: pick(60, 90, 150), turnRate: pick('120deg', '240deg', '720deg'), radius: pick(0, 4, 12) },
      ...{ ease: pick(0, 0.1), acceleration: pick(200, 1e6), onWall: pick('slide', 'stop', 'bounce') },
    };
    const start = { x: between(360, 510), y: between(30, 370), heading: between(0, 6) };
    expect(patrol(ground, body, start)).toMatch(/0101|1010/);
  });

  test.each([false, true])('goes round to where it last saw a thief, once a wall hides that (tiles: %s)', (isTiled) => {
    const guard = { ...SIGHT, ...NIMBLE, memory: 10, steer: [chase('thief'), avoid()] };
    const world = worldOf({ ...groundOf([], isTiled), species: { guard, thief: {} } });
    const [agent, thief] = [world.add('guard', { ...WEST, heading: 0 }), world.add('thief', EAST)];
    run(world, 2);
    if (isTiled) for (let row = 0; row < 20; row++) world.setTile(29, row, 'x');
    else world.addObstacle(rect(WALL_X, 0, 10, 200));
    travel(world, agent, 5, () => gap(agent, thief) < 3);
    expect(gap(agent, thief)).toBeLessThan(3);
  });
});

describe('a leader with 12 escorts', () => {
  const side = (index) => (index % 2 ? 1 : -1) * (1 + (index >> 1));
  const FORMATIONS = {
    wedge: (index) => [-20 * Math.abs(side(index)), 20 * side(index)],
    line: (index) => [0, 24 * side(index)],
    ring: (index) => [60 * Math.cos((index * Math.PI) / 6), 60 * Math.sin((index * Math.PI) / 6)],
    block: (index) => [-30 - 25 * (index >> 2), 25 * (index % 4) - 37.5],
  };
  const kinds = Object.keys(FORMATIONS).flatMap((name, kind) => seeds(6).map((seed) => [name, 6 * kind + seed]));

  test.each(kinds)('goes through a door 40 wide, and they form a %s again (%d)', (name, seed) => {
    const { pick, ground } = partition(seed);
    const slots = Array.from({ length: 12 }, (_, index) => FORMATIONS[name](index));
    const body = { radius: pick(4, 6, 8), solid: pick(true, true, false) };
    const wing = { ...body, speed: pick(100, 150), turnRate: pick('180deg', '720deg'), count: 12 };
    const route = follow(
      [
        [170, 200],
        [400, 200],
        [520, 200],
      ],
      { reach: 20 },
    );
    const world = worldOf({
      ...ground,
      seed,
      species: {
        leader: { ...body, speed: 60, turnRate: '120deg', steer: [route] },
        wing: { ...wing, start: { x: 130, y: 200, radius: 70 }, steer: [escort('leader', { slots })] },
      },
    });
    const leader = world.add('leader', { x: 170, y: 200, heading: 0 });
    const isHeld = ([ahead, aside]) => {
      const [cos, sin] = [Math.cos(leader.heading), Math.sin(leader.heading)];
      const place = { x: leader.x + ahead * cos - aside * sin, y: leader.y + ahead * sin + aside * cos };
      return world.agents('wing').some((agent) => gap(agent, place) < 1);
    };
    travel(world, leader, 20, () => leader.x > 519 && slots.every(isHeld));
    expect(leader.x).toBeGreaterThan(519);
    expect(slots.filter(isHeld)).toEqual(slots);
  });

  test('is not shoved by solid escorts that a passage leaves no room for beside it', () => {
    const body = { radius: 8, solid: true, turnRate: '720deg' };
    const slots = [-40, 40].map((aside) => [0, aside]);
    const world = worldOf({
      ...groundOf([rect(0, 0, 600, 180), rect(0, 220, 600, 180)], false),
      species: {
        leader: { ...body, speed: 60, steer: [goTo({ x: 400, y: 200 })] },
        wing: { ...body, speed: 150, steer: [escort('leader', { slots })] },
      },
    });
    const leader = world.add('leader', { x: 200, y: 200, heading: 0 });
    for (const x of [100, 130]) world.add('wing', { x, y: 200, heading: 0 });
    let touches = 0;
    world.on('touch', 'leader', 'wing', () => touches++);
    run(world, 300);
    expect([touches, leader.journey]).toEqual([0, 'arrived']);
    for (const agent of world.agents('wing')) expect(gap(agent, leader)).toBeLessThan(60);
  });
});

test.each(seeds(8))('a chaser that stops at walls, or slides, reaches small prey right behind one (%d)', (seed) => {
  const { between, door, ground } = partition(seed);
  const body = { ...NIMBLE, radius: 8, onWall: seed > 4 ? 'slide' : 'stop', memory: 1 };
  const world = worldOf({ ...ground, species: { cat: { ...body, steer: [chase('mouse')] }, mouse: { radius: 2 } } });
  const mouse = world.add('mouse', { x: door.right + 2, y: door.top > 150 ? 20 : 380 });
  const cat = world.add('cat', { x: between(100, 270), y: between(20, 380) });
  travel(world, cat, 8, () => gap(cat, mouse) <= 10);
  expect(gap(cat, mouse)).toBeLessThanOrEqual(10);
});

test.each(seeds(4))('a chaser with no onWall hunts along a wall as one that slides does (%d)', (seed) => {
  const [unsaid, sliding] = [undefined, 'slide'].map((onWall) => {
    const { between, door, ground } = partition(seed);
    const cat = { ...NIMBLE, radius: 8, onWall, memory: 1, steer: [chase('mouse')] };
    const world = worldOf({ ...ground, species: { cat, mouse: { radius: 2, speed: 40 } } });
    world.add('mouse', { x: door.right + 2, y: door.bottom + 10, heading: Math.PI / 2 });
    world.add('cat', { x: 500, y: between(20, 380) });
    return run(world, 60).hash();
  });
  expect(unsaid).toBe(sliding);
});

test.each([1, 2])('detours go on alike through snapshots and edits, and explain changes none (%d)', (seed) => {
  const body = { radius: 5, speed: 200, turnRate: '720deg', count: 4, start: { x: 150, y: 200, radius: 100 } };
  const world = worldOf({
    ...partition(seed).ground,
    species: {
      walker: { ...body, solid: true, steer: [follow([WEST, EAST, { x: 100, y: 350 }], { reach: 20 })] },
      wing: { ...body, steer: [escort('walker', { slots: [[-20, 20]] })] },
      hound: { ...body, speed: 120, memory: 2, occlusion: true, steer: [chase('walker')] },
    },
  });
  const [told, retold] = [reportsOf(world, 'walker'), []];
  let relay = restoreWorld(world.snapshot());
  for (let step = 0; step < 600; step++) {
    if (step % 7 === 0) {
      const bytes = relay.snapshot();
      relay.dispose();
      relay = restoreWorld(bytes);
      reportsOf(relay, 'walker', retold);
    }
    for (const name of ['walker', 'wing', 'hound']) relay.explain(relay.agents(name)[step % 4]);
    for (const each of [world, relay]) {
      if (step === 70) each.addObstacle(rect(360, 60, 100, 10));
      each.step();
    }
  }
  expect([relay.hash(), retold]).toEqual([world.hash(), told]);
  expect(told.filter((report) => report === 'end')).toHaveLength(4);
  relay.dispose();
});

test.each([
  ['goTo', (goal) => goTo(goal)],
  ['follow', (goal) => follow([goal])],
  ['escort', () => escort('mark', { slots: Array(12).fill([0, 0]) })],
  ['chase', () => chase('mark', { memory: 2 })],
])('a wall that stops an agent does not hold it for good on its way by %s', (_, ruleFor) => {
  const goal = { x: 136, y: 136 };
  let hits = 0;
  for (const [seed, body] of [
    { radius: 0 },
    { radius: 3, turnRate: 12 },
    { radius: 6, acceleration: 900, turnRate: 20 },
    { radius: 6, drift: 0.1 },
  ].entries()) {
    const rows = randomRows(seeded(seed), 16, 16, 0.2).with(8, '.'.repeat(16));
    const a = { speed: 130, ...body, count: 12, onWall: 'stop', steer: [ruleFor(goal)] };
    const world = worldOf({ edges: 'wall', tiles: { size: 16, rows }, species: { a, mark: { agents: [goal] } } });
    world.on('hit', 'a', () => hits++);
    let waiting = world.agents('a').filter((agent) => world.route('a', agent, goal));
    while (waiting.length > 0 && run(world, 1).steps < 900) waiting = waiting.filter((agent) => gap(agent, goal) > 8);
    expect(waiting.map(({ id }) => id)).toEqual([]);
  }
  expect(hits).toBeGreaterThan(0);
});
