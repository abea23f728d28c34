import {
  align,
  attract,
  avoid,
  chase,
  createWorld,
  custom,
  escort,
  evade,
  first,
  flock,
  flow,
  follow,
  goTo,
  head,
  repel,
  restoreWorld,
  wander,
  when,
} from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { newRule, replaceSpecies } from '../../playground/editor/changes.ts';
import { runnerOf } from '../../src/world/api/runner-of.ts';
import { inspectAgent } from '../../src/world/inspect/index.ts';
import { pack, unpack } from '../snapshot/support.ts';
import { randomFrom, run, worldOf } from './support.ts';

const WALL = { shape: 'rect', x: 300, y: 0, width: 20, height: 400 };
const PATH = [100, 200, 280].map((x) => ({ x, y: 100 }));
const HERO = { agents: [{ x: 500, y: 100 }] };

function start(steer, options = {}, more = {}) {
  const species = { a: { speed: 120, radius: 4, steer, ...more }, hero: HERO };
  const world = worldOf({ edges: 'wall', obstacles: [WALL], species });
  return { world, agent: world.add('a', { x: 100, y: 100, ...options }), hero: world.get(0) };
}

function listen(world, ...events) {
  const log = [];
  for (const event of events) world.on(event, 'a', (_, index) => log.push(index ?? event));
  return log;
}

test('in a mixed crowd, each agent moves as it would with only the rules of its mode', () => {
  const lists = {
    '': [wander(), avoid()],
    eat: [attract('food', { range: 200 }), repel('food', { range: 40, weight: 3 })],
    hunt: [chase('food', { memory: 1, fov: 3, occlusion: true })],
    ride: [align('food', { nearest: 2 }), flow([[0, 2]])],
    flee: [first(evade('food', { range: 90 }), head(1))],
    walk: [follow(PATH, { closed: true })],
    home: [goTo({ x: 700, y: 100, within: 15 })],
    find: [goTo({ of: 'food' })],
    idle: [],
  };
  const modes = Object.keys(lists);
  const random = randomFrom(2);
  const agents = Array.from({ length: 45 }, () => ({
    ...{ x: random() * 800, y: random() * 600, heading: random() * 6 },
    mode: modes[Math.floor(random() * modes.length)],
  }));
  const play = (steer) => {
    const species = { food: { count: 3, speed: 20 }, a: { speed: 90, turnRate: 4, radius: 3, agents, steer } };
    return run(worldOf({ edges: 'wall', obstacles: [WALL], species }), 150).agents('a');
  };
  const mixed = play(modes.slice(0, -1).map((mode) => when(mode, lists[mode])));
  for (const mode of modes) {
    const alone = play(lists[mode]).filter((agent) => agent.mode === mode);
    expect(alone.length, mode).toBeGreaterThan(0);
    for (const { id, x, y } of alone) {
      const twin = mixed.find((agent) => agent.id === id);
      expect(Math.hypot(twin.x - x, twin.y - y), mode).toBeLessThan(0.01);
    }
  }
});

test.each([
  ['', 3],
  ['a', 1],
  ['b', 2],
  ['c', 3],
])('lists, nesting and first: the mode %j heads along %i', (mode, heading) => {
  const inner = first(when(['b', 'c'], [head(2)]), head(1));
  const { world, agent } = start([first(when(['a', 'b'], [inner]), head(3))], { mode });
  world.step();
  expect(agent.heading).toBeCloseTo(heading, 5);
});

test('every one of the most modes has its own rules, and any other has none', () => {
  const names = Array.from({ length: 40 }, (_, index) => `m${index}`);
  const { world } = start(names.slice(0, 30).map((name, index) => when(name, [head(index / 10 + 0.1)])));
  const agents = names.map((mode) => world.add('a', { x: 100, y: 100, mode }));
  world.step();
  expect(agents.map(({ heading }) => Math.round(heading * 10))).toEqual(names.map((_, at) => (at < 30 ? at + 1 : 0)));
});

test('an avoid beside a when acts unless the goTo in it leads', () => {
  const { world, agent } = start([when('go', [goTo({ x: 290, y: 100 })]), avoid()], { x: 250 }, { turnRate: 4 });
  expect(world.explain(agent).pulls[1].y).not.toBe(0);
  agent.mode = 'go';
  expect(world.explain(agent).pulls[1]).toMatchObject({ x: 0, y: 0 });
});

describe('goTo', () => {
  test('has no journey, pace or events out of its mode, and sets out again', () => {
    const { world, agent, hero } = start([when('chase', [goTo({ of: 'hero' })])], { heading: Math.PI / 2 });
    const log = listen(world, 'arrived', 'stuck');
    run(world, 30);
    expect([agent.journey, agent.vy, agent.targetAgent]).toEqual(['none', 120, undefined]);
    for (const times of [1, 2]) {
      agent.mode = 'chase';
      run(world, 500);
      expect([agent.journey, agent.targetAgent, log.length]).toEqual(['arrived', hero, times]);
      agent.mode = 'idle';
      expect([agent.journey, agent.distanceLeft, agent.targetAgent]).toEqual(['none', undefined, undefined]);
      run(world, 30);
    }
  });

  test('in several modes has each one’s goal, within and partial', () => {
    const { world, agent } = start([
      when('chase', [goTo({ of: 'hero', within: 30 })]),
      when('wait', [goTo({ x: 700, y: 500 })]),
      when('try', [goTo({ x: 700, y: 500, partial: true })]),
      when('home', [goTo(PATH[0])]),
    ]);
    world.addObstacle({ shape: 'rect', x: 600, y: 0, width: 10, height: 600 });
    const log = listen(world, 'arrived', 'stuck');
    const ends = ['chase', 'home', 'wait', 'try'].map((mode) => {
      agent.mode = mode;
      run(world, 600);
      return Math.round(mode === 'chase' ? Math.hypot(agent.x - 500, agent.y - 100) : agent.x);
    });
    expect(ends).toEqual([30, 100, 100, 596]);
    expect(log).toEqual(['arrived', 'arrived', 'stuck', 'stuck']);
  });

  test('is not interrupted within its modes, and keeps a named agent outside them', () => {
    const { world, agent, hero } = start([when(['a', 'b'], [goTo()])], { mode: 'a' });
    agent.targetAgent = hero;
    run(world, 5);
    agent.mode = 'b';
    expect(agent.journey).toBe('moving');
    agent.mode = 'c';
    expect(run(world, 5).get(agent.id).targetAgent).toBe(hero);
  });

  test.each([[[when(['a', 'b'], [goTo()]), when('b', [goTo()])]], [[goTo(), when('b', [goTo()])]]])(
    'is refused twice in one mode',
    (steer) => {
      expect(() => start(steer)).toThrow(/steer\[1\]\.rules\[0\] must .* put each in a "when", with no mode in common/);
    },
  );
});

test('follow ticks nothing off out of its mode, resumes, and fires arrived though another mode has a goTo', () => {
  const steer = [when('patrol', [follow(PATH)]), when('away', [goTo({ x: 250, y: 100 })])];
  const { world, agent } = start(steer, { mode: 'patrol' });
  const log = listen(world, 'waypoint', 'arrived');
  for (const [mode, steps] of [
    ['patrol', 10],
    ['away', 100],
    ['patrol', 1],
  ] as const) {
    agent.mode = mode;
    run(world, steps);
  }
  expect([log, agent.vx]).toEqual([[0, 'arrived'], -120]);
  run(world, 200);
  expect(log.splice(0)).toEqual([0, 'arrived', 1, 2, 'arrived']);
  for (const mode of ['away', 'patrol']) {
    agent.mode = mode;
    run(world, 60);
  }
  expect(log).toEqual(['arrived', 2, 'arrived']);
});

test('an escort out of its mode leaves its slot to another', () => {
  const { world, agent } = start([when('guard', [escort('hero', { slots: [[0, 30]] })])], { x: 450, mode: 'guard' });
  const other = world.add('a', { x: 600, y: 100, mode: 'guard' });
  const isSeated = ({ x, y }) => Math.hypot(x - 500, y - 130) < 0.1;
  run(world, 300);
  expect([agent, other].map(isSeated)).toEqual([true, false]);
  agent.mode = '';
  run(world, 400);
  expect([agent, other].map(isSeated)).toEqual([false, true]);
});

test('what it had in mind is forgotten, and a rule that sees alike keeps its own memory', () => {
  const sight = { range: 50, memory: 9 };
  const steer = [when('on', [chase('hero', sight), attract('hero', sight)]), repel('hero', sight)];
  const { world, agent, hero } = start(steer, { x: 470, speed: 0, mode: 'on' });
  const pulls = () => inspectAgent(world, agent, 9).rules.map(({ x }) => Math.sign(x));
  world.step();
  Object.assign(agent, { x: 400 });
  hero.x = 700;
  world.step();
  expect(pulls()).toEqual([1, 1, -1]);
  agent.mode = 'off';
  world.step();
  agent.mode = 'on';
  expect(pulls()).toEqual([0, 0, -1]);
});

test('a function is called only in its mode, and cannot write the mode', () => {
  const called = [];
  const rules = {
    'my:note': ({ agent }) => {
      called.push(agent.mode);
      expect(() => Object.assign(agent, { mode: 'x' })).toThrow('from inside a rule');
    },
  };
  const world = createWorld({ species: { a: { count: 6, steer: [when('on', [custom('my:note')])] } } }, { rules });
  world.get(3).mode = 'on';
  run(world, 2).explain(world.get(0));
  expect(called).toEqual(['on', 'on']);
});

test('explain and the overlay show the mode, and nothing of what does not count', () => {
  const { world, agent, hero } = start([when(['', 'calm'], [head(0)]), when('flee', [evade('hero')], { weight: 2 })]);
  const evading = (x) => ({ rule: 'evade', of: ['hero'], x, y: 0 });
  agent.mode = 'flee';
  expect(world.explain(agent).seen).toEqual([hero]);
  expect(world.explain(agent).pulls[1]).toEqual({ rule: 'when', mode: 'flee', x: -2, y: 0, parts: [evading(-1)] });
  agent.mode = 'calm';
  expect(world.explain(agent).seen).toEqual([]);
  expect(world.explain(agent).pulls[1]).toMatchObject({ x: 0, y: 0, parts: [evading(0)] });
  expect(inspectAgent(world, agent, 9).rules).toEqual([
    { label: 'no mode, calm: head', sight: undefined, x: 1, y: 0 },
    { label: 'flee: evade hero', sight: undefined, x: 0, y: 0 },
  ]);
});

describe('a mode is a name', () => {
  test('that any agent can have, and keeps when it is removed', () => {
    const { world, agent } = start([]);
    expect(agent.mode).toBe('');
    agent.mode = '__proto__';
    world.remove(agent);
    expect(JSON.parse(JSON.stringify(agent)).mode).toBe('__proto__');
    expect(() => Object.assign(agent, { mode: 'x' })).toThrow('it has been removed');
    expect(world.add('a', { x: 1, y: 1 }).mode).toBe('');
  });

  test('in hashes and snapshots, whatever came before it', () => {
    const [a, b, c] = [['x', 'y'], ['z', 'y'], ['x']].map((modes) => {
      const { world, agent } = start([when('w', [flock()])]);
      for (const mode of modes) agent.mode = mode;
      return world;
    });
    expect([a.hash(), a.snapshot()]).toEqual([b.hash(), b.snapshot()]);
    expect(a.hash()).not.toBe(c.hash());
    const copy = restoreWorld(b.snapshot());
    expect([copy.get(1).mode, copy.hash()]).toEqual(['y', a.hash()]);
    const parts = unpack(a.snapshot());
    parts.header.species[0].modes = [];
    expect(() => restoreWorld(pack(parts))).toThrow(/mode in row 0 of "a" must be a whole number from 0 to 0/);
  });

  test('across a change of scene', () => {
    const { world, agent } = start([when('a', [head(1)]), when('b', [head(2)])], { mode: 'a' });
    const other = world.add('a', { x: 100, y: 100, mode: 'c' });
    const steer = [when('c', [head(3)]), when('b', [head(2)]), when('a', [head(-1)])];
    world.setScene({ ...world.scene, species: { ...world.scene.species, a: { speed: 1, steer } } });
    world.step();
    expect([agent, other].map(({ mode, heading }) => mode + Math.round(heading))).toEqual(['a-1', 'c3']);
  });

  test('that takes no room once nobody has it', () => {
    const { world, agent } = start([when('a', [head(1)])]);
    const others = ['kept', 'a'].map((mode) => world.add('a', { x: 100, y: 100, mode }));
    for (let count = 0; count < 1000; count++) agent.mode = `wait ${count}`;
    world.step();
    expect([agent, ...others].map(({ mode, heading }) => mode + Math.round(heading))).toEqual([
      'wait 9990',
      'kept0',
      'a1',
    ]);
    expect(runnerOf(world).registry.home('a').population.modes.names.length).toBeLessThan(100);
  });

  test('and not a species, to the editor', () => {
    const scene = { species: { a: { steer: [when('b', [chase('b')])] }, b: {} } };
    expect(replaceSpecies(scene, 'b', 'c').species.a.steer).toEqual([when('b', [chase('c')])]);
    expect(newRule('when', scene, 'a')).toEqual(when('', []));
  });
});

test.each([3, undefined, null, ['a'], 'x'.repeat(201)])('the mode %j is refused', (mode) => {
  const { world, agent } = start([], { mode: 'a' });
  expect(() => Object.assign(agent, { mode })).toThrow('mode must be text of at most 200 characters');
  if (mode !== undefined) expect(() => world.add('a', { x: 0, y: 0, mode })).toThrow('mode must be text');
  expect(world.agents('a').map((each) => each.mode)).toEqual(['a']);
});

test('a bad when is refused', () => {
  for (const mode of [undefined, 3, [], ['a', 'a'], ['a', 3]])
    expect(() => start([when(mode as never, [])])).toThrow('species.a.steer[0].mode must be text');
  expect(() => when('a', head(0) as never)).toThrow('The rules of when() must be a list');
});
