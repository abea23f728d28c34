// What random scenes seldom meet: each option in a crowd, agents on one spot, and random numbers.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { draws } from '../steer/random.ts';
import { mean, run } from '../world/support.ts';
import { agrees, onCpu } from './compare.ts';
import { rowsOf } from './rows.ts';
import { describeOnGpu, onGpu } from './support.ts';

/** The ids of those that differ after some steps. */
async function differences(scene, steps = 1) {
  const [cpu, gpu] = [onCpu(scene), await onGpu(scene)];
  run(cpu, steps);
  gpu.step(steps);
  const [actual, expected] = [await rowsOf(gpu), await rowsOf(cpu)];
  expect(actual.length).toBe(expected.length);
  const different = expected.filter((row, index) => !agrees(cpu.scene, actual[index], row));
  cpu.dispose();
  return different.map(({ id }) => id);
}

/** Some lie on one spot, and some repel. The last lie far from the rest, and so have to search widely. */
function crowd(dimensions, edges, steer) {
  const { between, oneOf } = draws(dimensions);
  const anySpot = (side) => ({
    x: between(0, side),
    y: between(0, side),
    ...(dimensions === 3 && { z: between(0, side) }),
  });
  const spots = Array.from({ length: 150 }, (_, index) => anySpot(index < 145 ? 100 : 5000));
  const facing = () =>
    dimensions === 3 ? { direction: [between(-1, 1), between(-1, 1), 0.1] } : { heading: between(-3, 3) };
  const agents = (places) => places.map((spot) => ({ ...spot, ...facing(), intensity: oneOf(1, 1, 2.5, 0, -0.7) }));
  const fish = { speed: 10, range: 30, fov: '300deg', agents: agents([...spots, ...spots.slice(0, 20)]), steer };
  const size = { width: 5000, height: 5000, ...(dimensions === 3 && { depth: 5000 }) };
  return { ...size, edges, species: { food: { agents: agents(spots.slice(10, 40)) }, fish } };
}

const of = ['fish', 'food'];
const OPTIONS = [
  [
    'wrap',
    [
      { rule: 'repel', of, falloff: 'linear', combine: 'sum' },
      { rule: 'align', of, fade: 0.4, range: 20 },
    ],
  ],
  ['open', [{ rule: 'repel', of, nearest: 5, range: 'unlimited', fov: '360deg' }]],
  ['wall', [{ rule: 'attract', of, pick: 'nearest', range: 'unlimited' }]],
  ['wrap', [{ rule: 'attract', of, pick: 'goalLine', focus: '60deg', nearest: 12 }]],
  [
    'open',
    [{ rule: 'formula', of, pull: 'sum(toward * (distance * count - 300) * normal()) + self.direction * random()' }],
  ],
];

describeOnGpu('rules on the GPU', () => {
  test.each([2, 3].flatMap((dimensions) => OPTIONS.map(([edges, steer]) => [dimensions, edges, steer])))(
    'give the directions of the CPU in a crowd, in %dD with edges %s: %j',
    async (dimensions, edges, steer) => expect(await differences(crowd(dimensions, edges, steer))).toEqual([]),
  );

  test.each(['scenes/dorsogna', 'scenes/particle-life', 'scenes-3d/couzin-torus'])(
    'start %s as the CPU does, and step it',
    async (name) => {
      const scene = JSON.parse(readFileSync(`${name}.json`, 'utf8'));
      expect(await differences(scene, 0)).toEqual([]);
      expect(await differences(scene, 1)).toEqual([]);
    },
  );

  test('tip an agent between two targets the positive way, with a focus', async () => {
    const food = { agents: [-50, 50].map((y) => ({ x: 150, y: 300 + y })) };
    const fly = { speed: 1, agents: [{ x: 100, y: 300 }], steer: [{ rule: 'attract', of: 'food', focus: '40deg' }] };
    const world = await onGpu({ species: { food, fly } });
    world.step();
    expect((await world.read('fly')).hy[0]).toBeCloseTo(0.01, 4);
  });

  test('count a result that is not finite as no pull, and leave its trait', async () => {
    const faults = ['1 / zero', 'zero / zero', 'log(zero)', 'sqrt(zero - 1)', 'exp(100 + zero)', '(zero - 2) ** 0.3'];
    const hidden = faults.map((fault) => `max(0, sin(${fault}))`);
    const texts = [...faults, ...hidden, 'min(1 / zero, 3) + exp(log(zero))'];
    const traits = Object.fromEntries(texts.map((_, index) => [`t${index}`, 7]));
    const steer = texts.map((text, index) => ({
      rule: 'formula',
      pull: `vec(0, ${index < texts.length - 1 ? text : 0})`,
      set: { [`t${index}`]: text },
      params: { zero: 0 },
    }));
    const world = await onGpu({ species: { dot: { speed: 60, traits, agents: [{ x: 5, y: 5 }], steer } } });
    world.step();
    const [row] = await rowsOf(world);
    expect(row).toMatchObject({ x: 6, y: 5, hx: 1, hy: 0, traits: { ...traits, [`t${texts.length - 1}`]: 3 } });
  });

  test('take an unbiased sample, and give a shorter sight a search of its own', async () => {
    const counting = (name, range) => ({ rule: 'formula', set: { [name]: 'count' }, range, sample: 20 });
    const dot = { count: 4000, traits: { far: 0, near: 0 }, steer: [counting('far', 20), counting('near', 2)] };
    const world = await onGpu({ width: 100, height: 100, species: { dot } });
    world.step();
    const { traits, x, y } = await world.read('dot');
    expect(mean(traits.far) / (0.3999 * Math.PI * 400)).toBeCloseTo(1, 1.7);
    // An exact count would vary by 22.
    expect(Math.sqrt(mean(traits.far.map((count) => (count - mean(traits.far)) ** 2)))).toBeGreaterThan(30);
    const apart = (a, b) => Math.min(Math.abs(a - b), 100 - Math.abs(a - b));
    const near = (row) =>
      x.filter((_, other) => Math.hypot(apart(x[row], x[other]), apart(y[row], y[other])) < 2).length - 1;
    for (let row = 0; row < 4000; row += 40) expect(traits.near[row]).toBe(near(row));
  });

  test("give Vicsek's polarization, within the spread over seeds", async () => {
    const vicsek = JSON.parse(readFileSync('scenes/vicsek.json', 'utf8'));
    const polarization = (rows) => Math.hypot(mean(rows.map(({ hx }) => hx)), mean(rows.map(({ hy }) => hy)));
    async function settled(world, step) {
      const readings = [];
      for (let round = 0; round < 10; round++) {
        step(20);
        if (round >= 3) readings.push(polarization(await rowsOf(world)));
      }
      world.dispose();
      return mean(readings);
    }
    for (const uniform of [2, 4.5]) {
      const particle = { ...vicsek.species.particle, count: 100, noise: { uniform } };
      const sceneOf = (seed) => ({ ...vicsek, width: 5, height: 5, seed, species: { particle } });
      const [cpu, gpu] = [[], []];
      for (let seed = 1; seed <= 12; seed++) {
        const world = onCpu(sceneOf(seed));
        cpu.push(await settled(world, (steps) => run(world, steps)));
      }
      // Other seeds, as the same ones would give nearly the same runs.
      for (let seed = 21; seed <= 23; seed++) {
        const world = await onGpu(sceneOf(seed));
        gpu.push(await settled(world, (steps) => world.step(steps)));
      }
      expect(mean(gpu)).toBeGreaterThan(Math.min(...cpu));
      expect(mean(gpu)).toBeLessThan(Math.max(...cpu));
      expect(Math.max(...cpu) - Math.min(...cpu)).toBeLessThan(0.2);
    }
  });
});
