import { expect, test } from 'vitest';
import { ROUNDS } from '../formula/support.ts';
import { draws } from '../steer/random.ts';
import { run } from '../world/support.ts';
import { agrees, onCpu } from './compare.ts';
import { rowsOf } from './rows.ts';
import { describeOnGpu, device, onGpu, watched } from './support.ts';

const AGE = { rule: 'formula', set: { age: 'self.age + rate * self.intensity + time' }, params: { rate: 1 } };
const NAMES = ['ant', 'bee', 'cat'];

/** A random scene of agents that sense nobody, so that rounding cannot spread. */
function anyScene({ between, oneOf }, dimensions) {
  const z = dimensions === 3 && { z: 7 };
  const head = { rule: 'head', weight: between(0, 2), ...(z ? { direction: [1, 2, 3] } : { heading: 1 }) };
  const species = NAMES.filter((name) => name === 'bee' || between(0, 1) < 0.8).map((name) => [
    name,
    {
      count: oneOf(0, 3, 130, 700),
      agents: oneOf(
        [],
        [{ x: 1, y: 2, ...z }],
        [
          { x: 9, y: 9, ...z, speed: 4 },
          { x: 1, y: 2, ...z },
        ],
      ),
      speed: oneOf(30, 45),
      traits: oneOf({ age: 2 }, { size: 5, age: 2 }),
      steer: oneOf([AGE, head], [{ rule: 'wander' }, AGE, head]),
      ...oneOf({ turnRate: 3 }, { turnRate: 1, drift: 0.3 }, { acceleration: 50, startSpeed: 5 }),
    },
  ]);
  const world = { width: oneOf(800, 300), dt: oneOf(0.02, 0.05), seed: oneOf(1, 2), ...(z && { depth: 90 }) };
  return { ...world, species: Object.fromEntries(species) };
}

describeOnGpu('the calls of a world on the GPU', () => {
  const seeds = Array.from({ length: 2 * ROUNDS }, (_, seed) => [2 + (seed % 2), seed]);
  test.each(seeds)('do what the same calls do on the CPU, in %dD from seed %d', async (dimensions, seed) => {
    const random = draws(seed + 2);
    const { between, oneOf } = random;
    const first = anyScene(random, dimensions);
    const [cpu, gpu] = [onCpu(first), await onGpu(first)];
    const some = (values) => Object.fromEntries(Object.entries(values).filter(() => between(0, 1) < 0.3));
    const spot = () => ({ x: between(-900, 900), y: between(0, 600), ...(dimensions === 3 && { z: between(0, 90) }) });
    const values = () => ({
      ...(dimensions === 3 ? { direction: { x: 1, y: between(-2, 2), z: 1 } } : { heading: between(-1, 2) }),
      ...{
        intensity: between(-1, 1),
        speed: oneOf(30, 11),
        turnRate: oneOf(Infinity, 0.5),
        traits: { age: between(0, 9) },
      },
    });
    const calls = {
      step() {
        cpu.step();
        gpu.step();
      },
      add(name) {
        const agents = Array.from({ length: oneOf(0, 1, 200) }, () => ({ ...spot(), ...some(values()) }));
        expect([...gpu.add(name, agents)]).toEqual(agents.map((agent) => cpu.add(name, agent).id));
      },
      write(name) {
        const agents = cpu.agents(name);
        const chosen = agents.slice(0, 20).map(() => [oneOf(...agents), some({ ...spot(), ...values() })]);
        for (const [agent, change] of chosen) Object.assign(agent, change);
        gpu.write(
          name,
          chosen.map(([{ id }, change]) => ({ id, ...change })),
        );
      },
      remove(name) {
        const share = oneOf(0.01, 0.5, 1);
        const agents = cpu.agents(name).filter(() => between(0, 1) < share);
        for (const agent of agents) cpu.remove(agent);
        for (let twice = 0; twice < 2; twice++) gpu.remove(name, agents.map(({ id }) => id).reverse());
      },
      setScene() {
        const scene = anyScene(random, dimensions);
        cpu.setScene(scene);
        gpu.setScene(scene);
      },
    };
    let compared = 0;
    for (let turn = 0; turn < 120; turn++) {
      const call = oneOf(...Object.keys(calls));
      calls[call](oneOf(...Object.keys(cpu.scene.species)));
      const [actual, expected] = [await rowsOf(gpu), await rowsOf(cpu)];
      expect(actual.length, `after ${call} ${turn}`).toBe(expected.length);
      const index = expected.findIndex((row, at) => !agrees(cpu.scene, actual[at], row, 1e-3));
      expect(actual[index], `after ${call} ${turn}`).toEqual(expected[index]);
      compared += expected.length;
    }
    expect(compared).toBeGreaterThan(20_000);
    expect([gpu.steps, gpu.scene]).toEqual([cpu.steps, cpu.scene]);
  });

  test('turn the velocity with the heading, under force', async () => {
    const world = await onGpu({
      dt: 1,
      species: { puck: { motion: 'force', startSpeed: 5, agents: [{ x: 10, y: 10 }] } },
    });
    world.write('puck', [{ id: 0, heading: Math.PI / 2 }]);
    world.step();
    const [{ x, y }] = await rowsOf(world);
    expect([x, y]).toEqual([10, 15]);
  });

  test.each([2, 3])('end a turn when they write a heading, in %dD', async (dimensions) => {
    const [way, facing] =
      dimensions === 3
        ? [{ direction: [0, 1, 1] }, { direction: { x: -1, y: 0, z: 0 } }]
        : [{ heading: 1 }, { heading: 3 }];
    const ship = { count: 20, speed: 9, turnAcceleration: 20, steer: [{ rule: 'head', ...way }] };
    const scene = { ...(dimensions === 3 && { depth: 90 }), species: { ship } };
    const [cpu, gpu] = [onCpu(scene), await onGpu(scene)];
    run(cpu, 5);
    gpu.step(5);
    for (const agent of cpu.agents('ship')) Object.assign(agent, facing);
    gpu.write(
      'ship',
      cpu.agents('ship').map(({ id }) => ({ id, ...facing })),
    );
    for (const world of [cpu, gpu]) world.step();
    const [actual, expected] = [await rowsOf(gpu), await rowsOf(cpu)];
    expect(expected.filter((row, index) => agrees(cpu.scene, actual[index], row))).toHaveLength(20);
  });

  test('compile nothing for new weights, params and counts', async () => {
    let pipelines = 0;
    const sceneOf = (weight, gap, count) => ({
      species: {
        bird: {
          count,
          speed: 9,
          range: 40,
          steer: [
            { rule: 'keep', weight },
            { rule: 'formula', pull: 'mean(toward) * gap', params: { gap } },
          ],
        },
      },
    });
    const world = await onGpu(sceneOf(1, 1, 50), {
      device: watched(device, 'createComputePipeline', () => void pipelines++),
    });
    expect(pipelines).toBeGreaterThan(0);
    pipelines = 0;
    const before = await rowsOf(world);
    world.setScene(sceneOf(2, 0, 900));
    world.step();
    expect((await rowsOf(world)).slice(0, 50).map(({ hx }) => hx.toFixed(5))).toEqual(
      before.map(({ hx }) => hx.toFixed(5)),
    );
    world.write('bird', [{ id: 3, speed: 1, intensity: -1 }]);
    world.setScene(sceneOf(0, -4, 10));
    world.step();
    expect((await world.read('bird')).count).toBe(10);
    expect(pipelines).toBe(0);
  });

  test('put many steps in one submission', async () => {
    let encoders = 0;
    const scene = { species: { dot: { count: 5, speed: 1 } } };
    const world = await onGpu(scene, { device: watched(device, 'createCommandEncoder', () => void encoders++) });
    encoders = 0;
    world.step(50);
    expect([encoders, world.steps]).toEqual([1, 50]);
  });

  test('read the state as it was when asked, whatever follows', async () => {
    const world = await onGpu({ dt: 1, species: { dot: { speed: 1, agents: [{ x: 0, y: 0 }] }, none: {} } });
    const readings = [1, 2, 300].map((steps) => {
      world.step(steps);
      return world.read('dot');
    });
    world.setScene({ species: { none: { traits: { a: 1 } } } });
    expect((await Promise.all(readings)).map(({ x }) => x[0])).toEqual([1, 3, 303]);
    expect(await world.read('none')).toMatchObject({
      count: 0,
      x: new Float32Array(),
      traits: { a: new Float32Array() },
    });
  });

  test('advance by whole steps, and drop time while the device is behind', async () => {
    const world = await onGpu({ dt: 0.1, species: { dot: { count: 1 } } });
    expect([world.advance(0.25), world.buffers('dot').lag]).toEqual([2, expect.closeTo(0.05)]);
    expect([world.advance(60), world.advance(1), world.advance(1)]).toEqual([8, 0, 0]);
    await world.read('dot');
    expect(world.advance(0.1)).toBe(1);
  });

  test.each([2, 3])('give buffers that hold what is read, in %dD', async (dimensions) => {
    const bird = { count: 300, speed: 5, traits: { mood: 3 } };
    const world = await onGpu({ ...(dimensions === 3 && { depth: 9 }), species: { other: { count: 5 }, bird } });
    world.step();
    async function contents({ buffer, offset, size }, Values = Float32Array) {
      expect(offset % device.limits.minStorageBufferOffsetAlignment).toBe(0);
      const stage = device.createBuffer({ size, usage: 0x9 });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, offset, stage, 0, size);
      device.queue.submit([encoder.finish()]);
      await stage.mapAsync(1);
      return [...new Values(stage.getMappedRange())];
    }
    const [buffers, columns] = [world.buffers('bird'), await world.read('bird')];
    const parts = dimensions === 3 ? ['x', 'y', 'z', 'hx', 'hy', 'hz'] : ['x', 'y', 'hx', 'hy'];
    const poses = [...columns.id.keys()].flatMap((row) => parts.map((part) => columns[part][row]));
    expect(buffers.count).toBe(300);
    expect((await contents(buffers.pose)).slice(0, poses.length)).toEqual(poses);
    expect((await contents(buffers.id, Uint32Array)).slice(0, 300)).toEqual([...columns.id]);
    expect((await contents(buffers.vy)).slice(0, 300)).toEqual([...columns.hy.map((part) => part * 5)]);
    expect((await contents(buffers.traits.mood)).slice(0, 300)).toEqual(Array(300).fill(3));
  });
});
