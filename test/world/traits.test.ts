import { inspect } from 'node:util';
import fc from 'fast-check';
import { createWorld, custom, flock, restoreWorld } from 'turnwise/world';
import { describe, expect, it, onTestFinished } from 'vitest';
import { resolveScene } from '../../src/scene/index.ts';
import { run, worldOf } from './support.ts';

const LARGEST = 3.4028234663852886e38;
const fish = (fields) => ({ species: { fish: { traits: { alarm: 0, energy: 1 }, ...fields }, food: {} } });
const SPOT = { x: 10, y: 10 };

describe('traits in a scene', () => {
  const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t${index}`, index]));

  it('takes 16 identifiers with any finite f32, and resolves to itself', () => {
    const traits = { ...many(12), $a: -LARGEST, _: LARGEST, toJSON: 1e-45, class: -0 };
    const scene = resolveScene(fish({ traits, agents: [{ ...SPOT, traits: { t3: 9, t1: undefined } }] }));
    expect(scene.species.fish.traits).toEqual(traits);
    expect(resolveScene(scene)).toStrictEqual(scene);
    const [agent] = restoreWorld(worldOf(scene).snapshot()).agents('fish');
    // A world reads -0 in its scene as 0, as a share link does.
    expect({ ...agent.traits }).toEqual({ ...traits, toJSON: Math.fround(1e-45), t3: 9, class: 0 });
  });

  it.each([
    [many(17), /number of species.fish.traits must be at most 16; got 17/],
    [[1], /species.fish.traits must be an object of numbers/],
    [{ 'two words': 0 }, /A name in species.fish.traits must be made of the letters.*"two words"/],
    [{ 7: 0 }, /no digit first; got "7"/],
    [{ speed: 0 }, /formulas already use; got "speed"/],
    [{ constructor: 0 }, /every object; got "constructor"/],
    [JSON.parse('{ "__proto__": 0 }'), /every object; got "__proto__"/],
    [{ ['a'.repeat(201)]: 0 }, /at most 200 characters/],
    ...[Number.NaN, Infinity, 1e39, '1', null, undefined].map((alarm) => [{ alarm }, /traits.alarm must be a number/]),
  ])('refuses the traits %#', (traits, message) => {
    expect(() => resolveScene(fish({ traits }))).toThrow(message);
  });

  it("refuses a listed agent's unknown trait or bad value, by its path", () => {
    const listing = (traits) => () => resolveScene(fish({ agents: [{ ...SPOT, traits }] }));
    expect(listing({ alrm: 1 })).toThrow(/"alrm" at species.fish.agents\[0\].traits.alrm. Did you mean "alarm"/);
    expect(listing({ alarm: Number.NaN })).toThrow(/species.fish.agents\[0\].traits.alarm must be a number/);
  });
});

describe('agent.traits', () => {
  it('is one object, which shows its values in every usual way', () => {
    const world = worldOf(fish());
    const agent = world.add('fish', { ...SPOT, traits: { energy: 5 } });
    agent.traits.alarm += 0.5;
    expect(agent.traits).toBe(agent.traits);
    expect({ ...agent.traits }).toEqual({ alarm: 0.5, energy: 5 });
    expect(JSON.stringify(agent.traits)).toBe('{"alarm":0.5,"energy":5}');
    expect(inspect(agent.traits)).toBe('{ alarm: 0.5, energy: 5 }');
    expect(JSON.parse(JSON.stringify(agent)).traits).toEqual({ alarm: 0.5, energy: 5 });
    expect(JSON.stringify(world.add('food', SPOT))).not.toContain('traits');
    expect(world.add('fish', { ...SPOT, traits: agent.traits }).traits.energy).toBe(5);
    expect(world.columns('food').traits).toEqual({});
  });

  it('writes those that are assigned, and keeps the rest', () => {
    const agent = worldOf(fish()).add('fish', SPOT);
    agent.traits = { alarm: 3 };
    expect({ ...agent.traits }).toEqual({ alarm: 3, energy: 1 });
  });

  it('refuses a bad write or add, and changes nothing', () => {
    const world = worldOf(fish({ count: 1 }));
    const [agent] = world.agents('fish');
    const before = world.snapshot();
    const cases = [
      ['alrm', 1, /Unknown trait "alrm".*"fish". Did you mean "alarm"/],
      ['toString', 1, /Unknown trait "toString"/],
      ['__proto__', 1, /Unknown trait "__proto__"/],
      ...[Number.NaN, -Infinity, 1e39, '1', null].map((value) => ['alarm', value, /traits.alarm must be a number/]),
    ];
    for (const [name, value, message] of cases) {
      const traits = { energy: 7, [name]: value };
      expect(() => Reflect.set(agent.traits, name, value)).toThrow(message);
      expect(() => Object.assign(agent, { traits })).toThrow(message);
      expect(() => world.add('fish', { ...SPOT, traits })).toThrow(message);
    }
    expect(() => world.add('fish', { ...SPOT, traits: 1 })).toThrow(/traits must be an object/);
    expect(() => world.add('food', { ...SPOT, traits: { alarm: 1 } })).toThrow(/There are none/);
    expect(world.snapshot()).toEqual(before);
  });

  it('keeps the last values after removal, and refuses writes', () => {
    const world = worldOf(fish());
    const [held, unasked, last] = [1, 2, 3].map((alarm) => world.add('fish', { ...SPOT, traits: { alarm } }));
    const { traits } = held;
    world.remove(held);
    world.remove(unasked);
    world.add('fish', { ...SPOT, traits: { alarm: 9 } });
    world.setScene({});
    expect([traits.alarm, unasked.traits.alarm, last.traits.alarm]).toEqual([1, 2, 3]);
    expect(() => Object.assign(traits, { alarm: 0 })).toThrow(/Cannot set traits of agent 0: it has been removed/);
  });

  it("can be read in a user's rule, and not written", () => {
    const world = createWorld(fish({ count: 1, speed: 1, steer: [custom('my:rule')] }), {
      rules: {
        'my:rule': ({ agent }, pull) => {
          pull.y = agent.traits.energy;
          expect(() => Object.assign(agent.traits, { alarm: 1 })).toThrow(/from inside a rule/);
        },
      },
    });
    expect(run(world, 1).get(0).heading).toBeCloseTo(Math.PI / 2);
  });

  it('lets the scene change though it has been frozen', () => {
    const world = worldOf(fish({ count: 1 }));
    const traits = Object.freeze(world.get(0).traits);
    world.setScene(fish({ count: 1, traits: { energy: 0, age: 4 } }));
    expect(traits.energy).toBe(1);
    expect(() => traits.alarm).toThrow(/Unknown trait "alarm"/);
  });
});

it('counts traits in the hash, even at their starting values, whatever their order', () => {
  const hashOf = (traits) => worldOf(fish({ count: 3, traits })).hash();
  const hashes = [undefined, { a: 0 }, { a: 1 }, { b: 1 }, { a: 1, b: 2 }, { a: 2, b: 1 }].map(hashOf);
  expect(new Set(hashes).size).toBe(hashes.length);
  expect(hashOf({ b: 2, a: 1 })).toBe(hashOf({ a: 1, b: 2 }));
  const world = worldOf(fish({ count: 3, traits: { a: 0 } }));
  for (const agent of world.agents('fish')) agent.traits.a = 1;
  expect(world.hash()).toBe(hashOf({ a: 1 }));
});

it('follows a plain model through adds, removals, steps, changes of scene and snapshots', () => {
  const value = fc.float({ noNaN: true, noDefaultInfinity: true });
  const starts = fc.uniqueArray(fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), value), { selector: ([name]) => name });
  const call = fc.tuple(
    fc.constantFrom('add', 'add', 'remove', 'write', 'step', 'query', 'setScene', 'restore'),
    fc.nat(799),
    value,
    starts.map(Object.fromEntries),
  );
  const sceneOf = (traits, choice) => fish({ traits, ...(choice % 2 && { speed: 900, steer: [flock()] }) });
  fc.assert(
    fc.property(fc.array(call, { maxLength: 60, size: 'max' }), (calls) => {
      let usual = { a: 1, b: 2 };
      let world = createWorld(sceneOf(usual, 1));
      const model = new Map();
      const held = new Map();
      for (const [kind, choice, given, traits] of calls) {
        const id = [...model.keys()][choice % model.size];
        const name = Object.keys(usual)[choice % Object.keys(usual).length];
        const own = name ? { [name]: given } : {};
        if (kind === 'add') {
          model.set(world.add('fish', { x: choice, y: (choice * 7) % 600, traits: own }).id, { ...usual, ...own });
        } else if (kind === 'remove' && model.delete(id)) {
          world.remove(world.get(id));
        } else if (kind === 'write' && model.has(id)) {
          for (const traits of [held.get(id), model.get(id)]) Object.assign(traits, own);
        } else if (kind === 'step') {
          world.step();
        } else if (kind === 'query') {
          world.nearest('fish', SPOT);
        } else if (kind === 'setScene') {
          usual = traits;
          world.setScene(sceneOf(usual, choice));
          for (const [id, old] of model)
            model.set(id, Object.fromEntries(Object.keys(usual).map((name) => [name, old[name] ?? usual[name]])));
        } else if (kind === 'restore') {
          const bytes = world.snapshot();
          world.dispose();
          world = restoreWorld(bytes);
          held.clear();
        }
        const columns = world.columns('fish');
        expect(columns.count).toBe(model.size);
        columns.id.forEach((id, row) => {
          if (!held.has(id)) held.set(id, world.get(id).traits);
          const expected = Object.entries(model.get(id));
          expect(Object.entries(held.get(id))).toEqual(expected);
          expect(Object.entries(columns.traits).map(([name, values]) => [name, values[row]])).toEqual(expected);
        });
      }
      world.dispose();
    }),
    { seed: 15, numRuns: 40 },
  );
});

it('keeps each value with its agent on two threads', async () => {
  const world = createWorld(fish({ count: 3000, speed: 300, steer: [flock()] }), { threads: 2 });
  onTestFinished(() => world.dispose());
  for (const agent of world.agents('fish')) agent.traits.alarm = agent.id;
  // Workers start in the background.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const { id, traits } = run(world, 20).columns('fish');
  expect([...traits.alarm]).toEqual([...id]);
});
