import fc from 'fast-check';
import { flipCounter, groupCount, milling, nearestDistance, polarization, watch } from 'turnwise/lab';
import { align, createWorld, flock, head, repel } from 'turnwise/world';
import { describe, expect, test } from 'vitest';

describe('flipCounter', () => {
  test('agrees with a count by angles while rows are shuffled, come and go', () => {
    const id = fc.constantFrom(0, 1, 2, -5, 1024, 2 ** 32, 2 ** 40 + 1);
    const row = fc.record({ id, heading: fc.constantFrom(0, 0.01, 0.5, -0.5, 3, -3.1, 3.14, 7) });
    const frames = fc.array(fc.uniqueArray(row, { selector: ({ id }) => id }), { maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(frames, (frames) => {
        const counter = flipCounter({ dt: 0.5 });
        let [last, flips, seconds] = [new Map(), 0, 0];
        for (const rows of frames) {
          counter.update({ id: rows.map((row) => row.id), heading: rows.map((row) => row.heading) });
          const next = new Map();
          for (const { id, heading } of rows) {
            const old = last.get(id);
            const turn = old ? Math.atan2(Math.sin(heading - old.heading), Math.cos(heading - old.heading)) : 0;
            const side = Math.abs(turn) > Math.PI / 180 ? Math.sign(turn) : (old?.side ?? 0);
            if (old) seconds += 0.5;
            if (old && side * old.side === -1) flips++;
            next.set(id, { heading, side });
          }
          last = next;
        }
        expect(counter.read()).toBe(seconds === 0 ? null : flips / seconds);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('a zigzag flips every step, across a reset too, unless its turns are below minTurn', () => {
    const counters = [flipCounter({ dt: 0.1 }), flipCounter({ dt: 0.1, minTurn: 0.3 })];
    for (const counter of counters) {
      for (const angle of [0, 0.2]) counter.update({ heading: [angle] });
      counter.reset();
      expect(counter.read()).toBeNull();
      for (const angle of [0, 0.2, 0, 0.2]) counter.update({ heading: [angle] });
    }
    expect(counters.map((counter) => counter.read())).toEqual([10, 0]);
  });

  test('a refused update changes nothing', () => {
    const counter = flipCounter({ dt: 1 });
    for (const angle of [0, 1]) counter.update({ heading: [angle] });
    expect(() => counter.update({ id: [0, 0], heading: [2, 2] })).toThrow(
      /id\[1\] must be an id that no other row has/,
    );
    expect(() => counter.update({ id: [0.5], heading: [2] })).toThrow(/whole number/);
    expect(() => counter.update({ heading: [2, 2] })).toThrow(/unless there is an id column/);
    counter.update({ heading: [0] });
    expect(counter.read()).toBe(0.5);
    expect(() => flipCounter({})).toThrow(/dt must be/);
    expect(() => flipCounter({ dt: 1, minTurn: 5 })).toThrow(/radians/);
  });
});

describe('watch', () => {
  test('measures all that move as one crowd, and leaves the world alone', () => {
    const bird = {
      count: 60,
      speed: 80,
      range: 45,
      noise: { normal: 0.1 },
      steer: [align(), repel('rock', { range: 300 })],
    };
    const world = createWorld({ species: { a: bird, b: bird, rock: { count: 9 } } });
    const watcher = watch(world);
    const counter = flipCounter({ dt: world.scene.dt });
    const columns = () => {
      const agents = [...world.agents('a'), ...world.agents('b')];
      return Object.fromEntries(['id', 'x', 'y', 'heading'].map((name) => [name, agents.map((agent) => agent[name])]));
    };
    counter.update(columns());
    for (let step = 0; step < 30; step++) {
      world.step();
      watcher.update();
      watcher.update();
      counter.update(columns());
    }
    const hash = world.hash();
    const wrap = { width: 800, height: 600 };
    expect(counter.read()).toBeGreaterThan(5);
    expect(watcher.read()).toEqual({
      count: 120,
      polarization: expect.closeTo(polarization(columns()), 6),
      milling: expect.closeTo(milling(columns(), { wrap }), 6),
      nearestDistance: expect.closeTo(nearestDistance(columns(), { wrap }), 6),
      groupCount: groupCount(columns(), { distance: 45, wrap }),
      flips: expect.closeTo(counter.read(), 1),
    });
    expect(world.hash()).toBe(hash);
    expect(watch(world, { species: 'rock', groupDistance: 0 }).read()).toMatchObject({ count: 9, groupCount: 9 });
  });

  test.each([
    ['a flock with no range links within three spacings', [flock({ spacing: 10 })], 2],
    ['with no finite range it links within four nearest distances', [head(0)], 3],
  ])('%s', (_, steer, groups) => {
    const world = createWorld({ species: { a: { steer } } });
    for (const x of [0, 5, 34, 39, 70, 75]) world.add('a', { x, y: 0 });
    expect(watch(world).read().groupCount).toBe(groups);
  });

  test.each([
    ['listed in the scene', { agents: [{ x: 9, y: 9, speed: 50 }] }, () => {}],
    ['listed, and yet to gather speed', { acceleration: 10, agents: [{ x: 9, y: 9, speed: 50 }] }, () => {}],
    ['added', {}, (world) => world.add('a', { x: 9, y: 9, speed: 50 })],
  ])('measures a species of speed 0 that has an agent with a speed, %s', (_, a, prepare) => {
    const world = createWorld({ species: { a, food: { count: 5, agents: [{ x: 1, y: 1, speed: 0 }] } } });
    prepare(world);
    expect(watch(world).read()).toMatchObject({ count: 1, polarization: 1 });
  });

  test('such a species joins once an agent has a speed of its own, flips included, and then stays', () => {
    const rock = { radius: 5, solid: true, agents: [1, 2].map((x) => ({ x: 300 + x, y: 300 })) };
    const world = createWorld({ species: { a: { count: 3 }, rock } });
    const [watcher, ofRocks] = [watch(world), watch(world, { species: 'rock' })];
    const [agent] = world.agents('a');
    const step = (heading) => {
      agent.heading = heading;
      world.step();
      watcher.update();
    };
    step(0);
    expect(watcher.read().count).toBe(0);
    agent.speed = 50;
    expect(watch(world).read().count).toBe(3);
    for (const heading of [0, 1, 0, 1]) step(heading);
    // Two flips, in three steps of three agents.
    expect(watcher.read()).toMatchObject({ count: 3, flips: expect.closeTo(2 / (9 * world.scene.dt), 6) });
    expect(ofRocks.read().count).toBe(2);
    agent.speed = 0;
    step(0);
    expect(watcher.read().count).toBe(3);
  });

  test('missed steps and an empty world give null', () => {
    const world = createWorld({ species: { a: { count: 3, speed: 1 } } });
    const watcher = watch(world);
    world.step();
    world.step();
    watcher.update();
    expect(watcher.read().flips).toBeNull();
    world.step();
    watcher.update();
    expect(watcher.read().flips).toBe(0);
    expect(watch(createWorld({})).read()).toEqual({
      count: 0,
      polarization: null,
      milling: null,
      nearestDistance: null,
      groupCount: 0,
      flips: null,
    });
  });

  test('bad options are refused by name', () => {
    const world = createWorld({ species: { fish: {} } });
    expect(() => watch(world, { species: ['fsh'] })).toThrow(/did you mean "fish"/);
    expect(() => watch(world, { groupDistance: Number.NaN })).toThrow(/groupDistance/);
    expect(() => watch({})).toThrow(/world must be/);
  });
});
