import { attract, createWorld, custom, flock, goTo, head, repel, restoreWorld, sum, when } from 'turnwise/world';
import { describe, expect, it, onTestFinished } from 'vitest';
import { resolveScene } from '../../src/scene/index.ts';
import { expectValid } from '../fuzz/valid.ts';
import { randomFrom, run, worldOf } from './support.ts';

const DT = 1 / 64;
const sceneOf = (fields, rest = {}) => ({
  edges: 'open',
  dt: DT,
  ...rest,
  species: { a: { motion: 'force', ...fields } },
});
const pull = (weight, heading = 0) => [head(heading, { weight })];
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const near = (...values) => values.map((value) => expect.closeTo(value, 2));

function lone(fields, options = {}, rest = {}) {
  const world = worldOf(sceneOf(fields, rest));
  return [world, world.add('a', { x: 0, y: 0, ...options })];
}

describe('closed forms', () => {
  it.each([64, 2 ** -60, 2 ** 24])('a constant pull of %d gives v = a·n·dt and x = a·dt²·n(n + 1)/2', (a) => {
    const [world, agent] = lone({ steer: pull(a) }, { heading: 2 });
    expect(speedOf(agent)).toBe(0);
    run(world, 100);
    expect([agent.vx, agent.x, agent.heading]).toEqual([a * 100 * DT, a * DT * DT * 5050, 0]);
  });

  it('keeps what is left when large pulls nearly cancel', () => {
    const [world, agent] = lone({ steer: [...pull(2 ** 20), ...pull(1 - 2 ** 20)] });
    run(world, 64);
    expect(agent.vx).toBe(1);
  });

  it('tends to pull / drag', () => {
    const [world, agent] = lone({ drag: 2, steer: pull(100, 1) });
    run(world, 32);
    expect(speedOf(agent)).toBeCloseTo(50 * (1 - (1 - 2 * DT) ** 32), 4);
    run(world, 600);
    expect([speedOf(agent), agent.heading]).toEqual(near(50, 1));
  });

  it('decays by 1 − drag·dt a step, to exactly 0, through no subnormal number, and keeps its heading', () => {
    const [world, agent] = lone({ drag: 8, startSpeed: 100 }, { heading: Math.PI / 4 });
    run(world, 10);
    expect(speedOf(agent)).toBeCloseTo(100 * (7 / 8) ** 10, 4);
    for (let step = 0; step < 1000; step++) {
      world.step();
      expect(agent.vx === 0 || agent.vx > 2 ** -126).toBe(true);
    }
    expect([speedOf(agent), agent.heading, Math.hypot(agent.x, agent.y)]).toEqual([0, ...near(Math.PI / 4, 700 * DT)]);
  });

  it("is capped at its own speed and by a rule's, and floored at minSpeed", () => {
    const [world, agent] = lone({ speed: 30, steer: pull(100, 2) });
    run(world, 64);
    expect([speedOf(agent), agent.heading]).toEqual(near(30, 2));
    agent.speed = 5;
    expect(speedOf(run(world, 1).get(0))).toBeCloseTo(5);
    agent.speed = 0;
    run(world, 1);
    expect([speedOf(agent), agent.heading]).toEqual(near(0, 2));

    const [slowing, floored] = lone({ drag: 9, minSpeed: 4, startSpeed: 50 }, { heading: 1 });
    run(slowing, 200);
    expect([speedOf(floored), floored.heading]).toEqual(near(4, 1));

    const rules = { 'my:slow': (_, result) => Object.assign(result, { x: 999, maxSpeed: 3 }) };
    const ruled = createWorld(sceneOf({ count: 1, steer: [custom('my:slow')] }), { rules });
    expect(run(ruled, 9).get(0).vx).toBeCloseTo(3);
  });

  it('records its turn, for poses', () => {
    const [world, agent] = lone({ startSpeed: 1, steer: pull(64, Math.PI / 2) });
    world.advance(1.5 * DT);
    expect([agent.heading, world.pose(agent).heading]).toEqual(near(Math.PI / 4, Math.PI / 8));
  });

  it('has its velocity turned by noise, and not its speed', () => {
    const world = worldOf(sceneOf({ count: 2000, startSpeed: 10, noise: { normal: 0.1 } }));
    for (const agent of world.agents('a')) agent.heading = 0;
    const agents = run(world, 4).agents('a');
    const spread = Math.sqrt(agents.reduce((total, { heading }) => total + heading ** 2, 0) / agents.length);
    expect(spread).toBeCloseTo(0.2, 1.6);
    expect(Math.max(...agents.map((agent) => Math.abs(speedOf(agent) - 10)))).toBeLessThan(1e-4);
  });
});

it.each(['open', 'wrap'])('agrees with a brute-force f64 integration where the edges are %s', (edges) => {
  const random = randomFrom(3);
  const states = Array.from({ length: 23 }, () => ({ x: random() * 200, y: random() * 200, heading: random() * 6 }));
  const linear = (range, weight) => ({ range, weight, falloff: 'linear', combine: 'sum' });
  const steer = [attract(linear(90, 30)), repel(linear(30, 80))];
  const world = worldOf(
    sceneOf({ agents: states, startSpeed: 20, speed: 35, drag: 0.5, steer }, { edges, width: 200, height: 200 }),
  );
  const short = (gap) => (edges === 'wrap' ? gap - 200 * Math.round(gap / 200) : gap);
  let bodies = states.map(({ x, y, heading }) => ({ x, y, vx: 20 * Math.cos(heading), vy: 20 * Math.sin(heading) }));
  for (let step = 0; step < 90; step++) {
    bodies = bodies.map((body, _, all) => {
      let [ax, ay] = [-0.5 * body.vx, -0.5 * body.vy];
      for (const other of all.filter((other) => other !== body)) {
        const [dx, dy] = [short(other.x - body.x), short(other.y - body.y)];
        const distance = Math.hypot(dx, dy);
        const size = 30 * Math.max(0, 1 - distance / 90) - 80 * Math.max(0, 1 - distance / 30);
        [ax, ay] = [ax + (size * dx) / distance, ay + (size * dy) / distance];
      }
      const free = { vx: body.vx + ax * DT, vy: body.vy + ay * DT };
      const [vx, vy] = [free.vx, free.vy].map((part) => part * Math.min(1, 35 / speedOf(free)));
      return { x: body.x + vx * DT, y: body.y + vy * DT, vx, vy };
    });
  }
  run(world, 90);
  for (const [id, { x, y, vx, vy }] of bodies.entries()) {
    const agent = world.get(id);
    expect([short(agent.x - x), short(agent.y - y), agent.vx, agent.vy]).toEqual(near(0, 0, vx, vy));
  }
});

describe('startSpeed', () => {
  it.each([{ motion: 'force' }, { speed: 50, acceleration: 1e-3 }, { speed: 50, drift: 1e5 }])(
    'sets scattered, listed and added agents going with %j',
    (fields) => {
      const world = worldOf({ species: { a: { ...fields, count: 1, agents: [{ x: 5, y: 5 }], startSpeed: 7 } } });
      world.add('a', { x: 5, y: 5 });
      world.add('a', { x: 5, y: 5, startSpeed: 2 });
      expect(world.agents('a').map(speedOf)).toEqual(near(7, 7, 7, 2));
      expect(run(world, 3).agents('a').map(speedOf)).toEqual(near(7, 7, 7, 2));
    },
  );

  it('of one agent carries it on, although its species has no speed and no rules', () => {
    const agents = [{ x: 0, y: 0, startSpeed: 64 }];
    const world = worldOf({ edges: 'open', dt: DT, species: { a: { acceleration: 64, agents }, b: {} } });
    const plain = world.add('b', agents[0]);
    const [braking] = run(world, 100).agents('a');
    // Its strides are 63/64, 62/64 and so on.
    expect([braking.x, braking.vx]).toEqual(near(31.5, 0));
    expect([plain.x, plain.vx]).toEqual([0, 0]);
  });

  it('is 0 by default under force, whatever the cap', () => {
    const world = worldOf(sceneOf({ count: 5, speed: 50 }));
    expect(run(world, 3).agents('a').map(speedOf)).toEqual([0, 0, 0, 0, 0]);
  });
});

describe('walls and bodies', () => {
  const grounds = {
    border: { edges: 'wall', width: 100, height: 1000 },
    obstacle: { obstacles: [{ shape: 'rect', x: 100, y: 0, width: 50, height: 1000 }] },
    tiles: { edges: 'wrap', width: 1000, height: 1000, tiles: { size: 100, rows: Array(10).fill('.#') } },
  };
  const outcomes = {
    slide: [0, 40, Math.PI / 2],
    stop: [0, 0, Math.atan2(40, 30)],
    bounce: [-30, 40, Math.atan2(40, -30)],
  };
  const cases = Object.keys(grounds).flatMap((ground) => Object.keys(outcomes).map((onWall) => [ground, onWall]));

  it.each(cases)('meets a %s with %s', (ground, onWall) => {
    const start = { x: 80, y: 100, heading: Math.atan2(40, 30) };
    const [world, agent] = lone({ radius: 5, startSpeed: 50, onWall }, start, grounds[ground]);
    let hits = 0;
    world.on('hit', 'a', () => hits++);
    for (let step = 0; step < 64 && hits === 0; step++) world.step();
    expect(agent.heading).toBeCloseTo(outcomes[onWall][2]);
    run(world, 20);
    expect([agent.vx, agent.vy, agent.heading, hits]).toEqual(near(...outcomes[onWall], 1));
  });

  it('is slowed by slow ground, and leaves it as fast as it came', () => {
    const tiles = { size: 50, rows: ['.m.'], legend: { m: { speed: 0.25 } } };
    const [world, agent] = lone({ startSpeed: 100 }, { x: 40, y: 25 }, { tiles });
    expect(run(world, 30).get(0).vx).toBe(25);
    run(world, 150);
    expect([agent.x > 100, agent.vx]).toEqual([true, 100]);
  });

  it('takes no velocity from a push or a contact', () => {
    const [world, agent] = lone({ solid: true, radius: 5 });
    const other = world.add('a', { x: 4, y: 0 });
    run(world, 9);
    expect(other.x - agent.x).toBeGreaterThan(9.8);
    agent.push({ x: 0, y: 50 }, 0.25);
    run(world, 64);
    expect([agent.y, speedOf(agent), speedOf(other), agent.heading]).toEqual(near(50, 0, 0, 0));
  });

  it('does not pass through a solid agent at any speed', () => {
    const [world, agent] = lone({ solid: true, radius: 5, steer: [when('', pull(1e6))] });
    const other = world.add('a', { x: 500, y: 0, mode: 'idle' });
    for (let step = 0; step < 9; step++) expect(run(world, 1) && agent.x).toBeLessThan(other.x);
  });
});

describe('calls', () => {
  it('turns the velocity when the heading is written, and coasts out of a mode', () => {
    const [world, agent] = lone({ steer: [when('burn', pull(64))] }, { mode: 'burn' });
    run(world, 10);
    Object.assign(agent, { mode: '', heading: Math.PI / 2 });
    run(world, 10);
    expect([agent.vx, agent.vy]).toEqual(near(0, 10));
  });

  it('carries on at the velocity that it was driven at', () => {
    const [world, agent] = lone({});
    const object = { x: 0, y: 0 };
    const letGo = world.drive(agent, object);
    object.y = 1;
    world.step();
    letGo();
    run(world, 3);
    expect([agent.y, agent.vy]).toEqual(near(4, 64));
  });

  it('explains its pull, with no limit on its turn', () => {
    const [world, agent] = lone({ startSpeed: 50, steer: pull(3, 1) });
    expect(world.explain(agent)).toMatchObject({ goal: expect.closeTo(1), limit: Infinity });
  });

  it.each([{}, { acceleration: 1e-3, startSpeed: 20 }, { drift: 1e5 }])(
    'keeps its velocity from %j to force',
    (fields) => {
      const world = worldOf(sceneOf({ motion: 'steer', speed: 20, ...fields }));
      const agent = world.add('a', { x: 0, y: 0, heading: 1, turnRate: 2 });
      run(world, 2).setScene(sceneOf({ startSpeed: 3 }));
      run(world, 2);
      expect([speedOf(agent), agent.heading, agent.turnRate]).toEqual([...near(20, 1), Infinity]);
    },
  );

  it.each([
    [{}, 90],
    [{ acceleration: 1e-3 }, 20],
    [{ drift: 1e5 }, 20],
    [{ motion: 'force', drag: 1e-6 }, 20],
  ])('goes from force to %j at %d', (fields, speed) => {
    const [world, agent] = lone({}, { heading: 1, startSpeed: 20 });
    run(world, 2).setScene(sceneOf({ motion: 'steer', speed: 90, ...fields }));
    run(world, 2);
    expect([speedOf(agent), agent.heading]).toEqual(near(speed, 1));
  });

  it('has the same future after a snapshot, and on two threads', async () => {
    const fields = { count: 2500, drag: 0.3, startSpeed: 9, noise: { normal: 0.1 }, steer: [flock({ weight: 40 })] };
    const scene = sceneOf({ ...fields, onWall: 'bounce' }, { edges: 'wall' });
    const threaded = createWorld(scene, { threads: 2 });
    onTestFinished(() => threaded.dispose());
    const restored = restoreWorld(run(worldOf(scene), 10).snapshot());
    // Workers start in the background.
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(run(threaded, 30).hash()).toBe(run(restored, 20).hash());
  });
});

it.each(['open', 'wrap', 'wall'])('stays finite at the extremes where the edges are %s', (edges) => {
  const strongest = attract({ combine: 'sum', weight: 1e9 });
  for (const dt of [1e-6, 1, 1e6]) {
    for (const drag of [0, 3, 1e9]) {
      for (const startSpeed of [0, 1e-42, 1e9]) {
        const fields = { count: 9, drag, startSpeed, onWall: 'bounce', steer: [strongest, ...pull(1e-40, 1)] };
        const world = createWorld(sceneOf(fields, { edges, dt }));
        for (const agent of world.agents('a')) agent.intensity = 1e9;
        for (let step = 0; step < 4; step++) expectValid(run(world, 1));
        restoreWorld(world.snapshot()).dispose();
        world.dispose();
      }
    }
  }
});

describe('a scene', () => {
  it('resolves to itself, with no cap and no ease from flock', () => {
    const scene = resolveScene(sceneOf({ minSpeed: 5, steer: [flock()] }));
    expect(scene.species.a).toMatchObject({ speed: 1e9, ease: 0 });
    expect(resolveScene(scene)).toStrictEqual(scene);
  });

  it.each([
    ...['turnRate', 'turnAcceleration', 'acceleration', 'drift', 'ease'].map((name) => [
      { [name]: 1 },
      `species.a.${name} must be left out when motion is "force", as the`,
    ]),
    [{ agents: [{ x: 0, y: 0, turnRate: 1 }] }, 'species.a.agents[0].turnRate must be unlimited when motion'],
    [{ steer: [sum([goTo()])] }, 'species.a.steer[0].rules[0].rule must be another rule when motion is "force"'],
    [{ steer: [{ rule: 'follow', path: [[0, 0]] }] }, 'as follow arrives'],
    [{ motion: undefined, drag: 1 }, 'species.a.drag must be left out unless motion is "force"'],
    [{ drag: -1 }, 'species.a.drag must be a number from 0'],
    [{ motion: 'forces' }, 'species.a.motion must be one of "steer", "force"'],
  ])('is refused with %j', (fields, message) => {
    expect(() => resolveScene(sceneOf(fields))).toThrow(message);
  });

  it('lets no agent have a turnRate', () => {
    const [world, agent] = lone({});
    expect(() => world.add('a', { x: 0, y: 0, turnRate: 1 })).toThrow(/turnRate must be unlimited/);
    expect(() => Object.assign(agent, { turnRate: 1 })).toThrow(/turnRate must be unlimited/);
    expect(world.columns('a').count).toBe(1);
  });
});

describe('with no cap, it goes by its actual speed', () => {
  it('remembers one that has left its cone', () => {
    const steer = [attract('b', { fov: 1, memory: 5, weight: 1e-3 })];
    const scene = sceneOf({ steer });
    const world = worldOf({ ...scene, species: { ...scene.species, b: { agents: [{ x: 100, y: 0 }] } } });
    const agent = world.add('a', { x: 0, y: 0 });
    run(world, 1).get(agent.id).heading = Math.PI;
    expect(world.explain(agent).seen.length).toBe(1);
  });

  it('avoids a wall when it is near, and not before', () => {
    const obstacles = [{ shape: 'circle', x: 400, y: 0, radius: 30 }];
    const fields = { radius: 2, drag: 4, startSpeed: 50, steer: [...pull(200), { rule: 'avoid', lookAhead: 2 }] };
    const [world, agent] = lone(fields, {}, { obstacles });
    let hits = 0;
    world.on('hit', 'a', () => hits++);
    expect(run(world, 128).get(0).y).toBe(0);
    run(world, 640);
    expect([agent.x > 450, hits]).toEqual([true, 0]);
  });
});
