import { chase, flock, goTo } from 'turnwise/world';
import { describe, expect, it } from 'vitest';
import { randomFrom, run, worldOf } from './support.ts';

function recordTouches(world, a, b) {
  const pairs = [];
  world.on('touch', a, b, (first, second) => pairs.push([first.id, second.id]));
  return pairs;
}

/** The least distance over a step, by trying every pair against every nearby copy of the world. */
function closestApproach({ width, height, edges, dt }, a, b) {
  const [mx, my] = [(b.vx - a.vx) * dt, (b.vy - a.vy) * dt];
  const copies = edges === 'wrap' ? [-4, -3, -2, -1, 0, 1, 2, 3, 4] : [0];
  let least = Infinity;
  for (const column of copies) {
    for (const row of copies) {
      const [x, y] = [b.x - a.x - mx + column * width, b.y - a.y - my + row * height];
      const time = Math.min(Math.max(-(x * mx + y * my) / (mx * mx + my * my) || 0, 0), 1);
      least = Math.min(least, Math.hypot(x + mx * time, y + my * time));
    }
  }
  return least;
}

function pond() {
  const world = worldOf({ species: { fish: { radius: 2, speed: 600 }, food: { radius: 1 } } });
  const far = world.add('fish', { x: 90, y: 100 });
  const near = world.add('fish', { x: 105, y: 100, heading: Math.PI });
  return { world, far, near, pellet: world.add('food', { x: 100, y: 100 }) };
}

describe('touch', () => {
  it.each(['wrap', 'wall', 'open'])('finds what a search of all pairs finds, with %s edges', (edges) => {
    let total = 0;
    for (let seed = 1; seed <= (edges === 'wrap' ? 12 : 24); seed++) {
      const random = randomFrom(seed);
      const kind = () => ({ radius: 0.5 + random() * 5, noise: { uniform: 1 } });
      const world = worldOf({ edges, seed, width: 200, height: 150, species: { a: kind(), b: kind() } });
      for (const name of ['a', 'b']) {
        for (let count = 1 + random() * 40; count > 0; count--) {
          const speed = random() < 0.1 ? random() * 15_000 : random() * 200;
          world.add(name, { x: random() * 200, y: random() * 150, heading: random() * 7, speed });
        }
      }
      const watched = ['ab', 'ba', 'aa'].map(([a, b]) => ({ a, b, pairs: recordTouches(world, a, b) }));
      for (let step = 0; step < 4; step++) {
        world.step();
        for (const { a, b, pairs } of watched) {
          const reach = world.scene.species[a].radius + world.scene.species[b].radius;
          const expected = world.agents(a).flatMap((first) =>
            world
              .agents(b)
              .filter((second) => a !== b || first.id < second.id)
              .filter((second) => closestApproach(world.scene, first, second) <= reach)
              .map((second) => [first.id, second.id]),
          );
          total += expected.length;
          expect(pairs.splice(0).sort()).toEqual(expected.sort());
        }
      }
    }
    expect(total).toBeGreaterThan(300);
  });

  it('sees paths that cross in the middle of a step, and not those that cross at different times', () => {
    for (const [y, touches] of [
      [-10, 1],
      [-18, 0],
    ]) {
      const body = { radius: 0.5, speed: 20 };
      const world = worldOf({ edges: 'open', dt: 1, species: { a: body, b: body } });
      world.add('a', { x: 0, y: 0 });
      world.add('b', { x: 10, y, heading: Math.PI / 2 });
      const pairs = recordTouches(world, 'a', 'b');
      world.step();
      expect(pairs).toHaveLength(touches);
    }
  });

  it('lets a pellet be eaten once, by the fish that reached it first', () => {
    const { world, near } = pond();
    const eaters = [];
    world.on('touch', 'fish', 'food', (fish, pellet) => {
      eaters.push(fish);
      world.remove(pellet);
    });
    world.step();
    expect(eaters.map(({ id }) => id)).toEqual([near.id]);
  });

  it('orders the events of all listeners by time of contact', () => {
    const world = worldOf({ dt: 1, species: { shot: { speed: 100 }, ship: { radius: 2 }, rock: { radius: 2 } } });
    world.add('shot', { x: 0, y: 9 });
    world.add('ship', { x: 80, y: 9 });
    world.add('rock', { x: 40, y: 9 });
    const hit = [];
    for (const name of ['ship', 'rock']) world.on('touch', 'shot', name, () => hit.push(name));
    world.step();
    expect(hit).toEqual(['rock', 'ship']);
  });

  it('fires in every step of an advance, until it is unsubscribed', () => {
    const world = worldOf({ species: { a: { radius: 1 } } });
    for (const x of [0.5, 799.5]) world.add('a', { x, y: 5 });
    const steps = [];
    const off = world.on('touch', 'a', 'a', () => steps.push(world.steps) === 4 && off());
    expect(world.advance(0.1)).toBe(6);
    expect(steps).toEqual([1, 2, 3, 4]);
  });

  it('reports solid agents that were pushed apart', () => {
    const world = worldOf({ species: { a: { radius: 5, solid: true, speed: 60 } } });
    world.add('a', { x: 100, y: 100 });
    world.add('a', { x: 111.5, y: 100, heading: Math.PI });
    const pairs = recordTouches(world, 'a', 'a');
    world.step();
    expect(pairs).toEqual([[0, 1]]);
  });

  it('does not change the future by listening or asking', () => {
    const fish = { count: 200, radius: 4, speed: 90, steer: [flock()] };
    const scene = { species: { fish, shark: { count: 2, radius: 9, speed: 99, steer: [chase('fish')] } } };
    const watched = worldOf(scene);
    let asked = 0;
    watched.on('touch', 'shark', 'fish', (shark) => {
      asked += watched.within('fish', shark, { range: 50 }).length;
    });
    expect(run(watched, 200).hash()).toBe(run(worldOf(scene), 200).hash());
    expect(asked).toBeGreaterThan(0);
  });
});

describe('handlers', () => {
  it('may add enough to move the memory, and subscribe for later steps', () => {
    const { world, far, near } = pond();
    const [seen, late] = [[], []];
    world.on('touch', 'fish', 'food', (fish) => {
      seen.push(fish.id);
      for (let count = 0; count < 3000; count++) world.add('food', { x: 400, y: 400 });
      world.on('touch', 'fish', 'food', () => late.push(world.steps));
    });
    world.step();
    expect([seen, late]).toEqual([[near.id, far.id], []]);
    world.step();
    expect(new Set(late)).toEqual(new Set([2]));
  });

  it('are named when they throw, after every other event and step', () => {
    const { world } = pond();
    const cause = new Error('no score board');
    world.on('touch', 'fish', 'food', function eat() {
      throw cause;
    });
    const pairs = recordTouches(world, 'fish', 'food');
    const message = expect.stringMatching(/"touch" handler eat for "fish" and "food", given agent 1 .*no score board/);
    expect(() => world.advance(0.1)).toThrow(expect.objectContaining({ message, cause }));
    expect(pairs).toHaveLength(3);
    expect([world.steps, world.advance(0.1)]).toEqual([6, 6]);
  });

  it.each([
    [({ world }) => world.step(), /Cannot step from an event handler/],
    [({ world }) => world.advance(1), /Cannot advance from an event handler/],
    [({ near }) => Object.assign(near, { x: Number.NaN }), /"touch" handler.*x must be a number.*NaN/],
  ])('are refused what they must not do (%#)', (act, message) => {
    const parts = pond();
    const off = parts.world.on('touch', 'fish', 'food', () => act(parts));
    expect(() => parts.world.step()).toThrow(message);
    off();
    expect(run(parts.world, 1).steps).toBe(2);
    expect(parts.near.x).toBeCloseTo(85);
  });

  it('may dispose of the world', () => {
    const { world, far } = pond();
    world.attach(far, { x: 0, y: 0, rotation: 0 });
    let calls = 0;
    const off = world.on('touch', 'fish', 'food', () => {
      calls++;
      world.dispose();
    });
    expect([world.advance(0.1), calls, far.alive]).toEqual([1, 1, false]);
    expect(off).not.toThrow();
  });

  it('are refused when they could never be called', () => {
    const world = worldOf({ species: { dot: {} } });
    expect(() => world.on('tuch', 'dot', 'dot', () => {})).toThrow(/Did you mean "touch"/);
    expect(() => world.on('touch', 'dot', () => {})).toThrow(/Unknown species a function/);
    expect(() => world.on('touch', 'dot', 'dot')).toThrow(/handler must be a function/);
    expect(() => world.on('touch', 'dot', 'dot', () => {})).toThrow(/needs a radius/);
    expect(() => world.on('arrived', 'dot', () => {})).toThrow(/needs a goTo rule/);
  });
});

describe('journeys', () => {
  const unit = { speed: 200, radius: 3, steer: [goTo()] };

  it('tell of each arrival once, and take a new target from the handler', () => {
    const world = worldOf({ species: { unit, other: unit } });
    world.add('unit', { x: 100, y: 100, target: { x: 200, y: 100 } });
    world.add('other', { x: 100, y: 200, target: { x: 150, y: 200 } });
    const stops = [];
    world.on('arrived', 'unit', (agent) => {
      if (stops.push(Math.round(agent.x)) === 1) agent.target = { x: 300, y: 100 };
    });
    run(world, 200);
    expect(stops).toEqual([200, 300]);
  });

  it('tell once of a goal that is walled off', () => {
    const obstacles = [{ shape: 'rect', x: 300, y: -10, width: 20, height: 620 }];
    const world = worldOf({ edges: 'wall', obstacles, species: { unit } });
    world.add('unit', { x: 100, y: 100, target: { x: 500, y: 100 } });
    const news = [];
    for (const event of ['arrived', 'stuck']) world.on(event, 'unit', ({ id }) => news.push([event, id]));
    run(world, 400);
    expect(news).toEqual([['stuck', 0]]);
  });
});

describe('step', () => {
  it('lets game logic give one run at any frame rate, and poses still glide', () => {
    const play = (frame) => {
      const world = worldOf({ species: { bird: { count: 20, speed: 80, steer: [flock()] } } });
      const hashes = [];
      world.on('step', () => {
        if (world.steps % 7 === 0) world.add('bird', { x: world.steps, y: 50 });
        hashes.push(world.hash());
      });
      while (world.steps < 60) frame(world);
      return { hashes: hashes.slice(0, 60), isLate: world.pose(world.get(0)).x !== world.get(0).x };
    };
    const { hashes } = play((world) => world.step());
    expect(new Set(hashes).size).toBe(60);
    for (const seconds of [1 / 144, 1 / 23])
      expect(play((world) => world.advance(seconds))).toEqual({ hashes, isLate: true });
  });

  it('comes after the other events, in the order of subscribing, until it is ended', () => {
    const { world } = pond();
    const told = [];
    const end = world.on('step', (...given) => told.push(['first', ...given]));
    world.on('step', () => told.push(['second']));
    world.on('touch', 'fish', 'food', (_, pellet) => {
      told.push(['touch']);
      world.remove(pellet);
    });
    world.step();
    end();
    world.step();
    expect(told).toEqual([['touch'], ['first'], ['second'], ['second']]);
  });

  it('outlasts a new scene, and ends at once with the world', () => {
    const world = worldOf({ species: { a: { count: 1 } } });
    const told = [];
    world.on('step', () => world.steps === 2 && world.dispose());
    world.on('step', () => told.push(world.steps));
    world.setScene({ species: { b: {} } });
    expect(world.advance(5 / 60)).toBe(2);
    expect(told).toEqual([1]);
  });

  it('is named when it throws, and the due steps are still taken', () => {
    const world = worldOf({ species: {} });
    world.on('step', function spawn() {
      throw new Error('no wave');
    });
    expect(() => world.advance(3.5 / 60)).toThrow('The "step" handler spawn threw: no wave (The first of 3 errors.)');
  });
});

it.each([
  [['touch', 'fish'], 'Write on("touch", name, name, handler).'],
  [['touch', 'fish', ['food']], 'Unknown species ["food"]. Write on("touch", name, name, handler).'],
  [['hit', 'fish', 'food'], 'got "food". Write on("hit", name, handler).'],
  [['step', 'fish'], 'Write on("step", handler).'],
])('on(...%j) with a handler is told its form', (given, message) => {
  expect(() => pond().world.on(...given, () => {})).toThrow(message);
});
