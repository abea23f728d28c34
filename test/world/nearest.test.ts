// Searches for the nearest that the grid cannot serve: from afar, facing away, and into a pile.

import { describe, expect, test } from 'vitest';
import { resolveScene } from '../../src/scene/index.ts';
import { runnerOf } from '../../src/world/api/runner-of.ts';
import { WorkspaceRecord } from '../../src/world/kernel/generated.ts';
import { predict } from './oracle-motion.ts';
import { randomFrom, run, stateOf, worldOf } from './support.ts';
import { angleApart, facingOf } from './vectors.ts';

const SIZE = 8192;
const EDGES = ['open', 'wall', 'wrap'];
const RULES = {
  chase: { rule: 'chase' },
  'chase with a cone': { rule: 'chase', fov: 2 },
  'chase with a memory': { rule: 'chase', fov: 2, memory: 1 },
  'a pick': { rule: 'attract', pick: 'nearest' },
  'a pick with a memory': { rule: 'attract', pick: 'nearest', fov: 3, memory: 1 },
  'the nearest 7': { rule: 'attract', nearest: 7 },
  'the nearest 7 with a memory': { rule: 'align', nearest: 7, fov: 3, memory: 1 },
};
const HUNTERS = { x: 1500, y: 1500, radius: 600 };
const PREY = {
  mixed: HUNTERS,
  afar: { x: 5000, y: 4000, radius: 600 },
  'half way round': { x: 1500 + SIZE / 2, y: 1500, radius: 600 },
  'on one spot': { x: 1500, y: 1500, radius: 0 },
};

function sceneOf(edges, rule, hunters, prey, start) {
  const steer = rule ? [{ ...rule, of: 'prey' }] : [];
  const species = { hunter: { count: hunters, start: HUNTERS, steer }, prey: { count: prey, start } };
  return { width: SIZE, height: SIZE, edges, species };
}

const everyone = (world, species) => world.within(species, { x: 0, y: 0 });

describe.each(EDGES)('with %s edges', (edges) => {
  test.each(Object.entries(RULES))('%s steers as a scan of everyone does', (_, rule) => {
    const tally = { compared: 0, all: 0 };
    for (const start of [PREY.mixed, PREY['half way round']]) {
      const input = sceneOf(edges, rule, 16, 400, start);
      // They swing their cones past their prey, and so have some to track and remember.
      Object.assign(input.species.hunter, { turnRate: 30, steer: [...input.species.hunter.steer, { rule: 'keep' }] });
      const [scene, world] = [resolveScene(input), worldOf(input)];
      const [hunters, prey] = [everyone(world, 'hunter'), everyone(world, 'prey')];
      const random = randomFrom(2);
      for (const agent of prey) if (random() < 0.3) agent.intensity = 0;
      let last = [];
      for (let step = 0; step < 5; step++) {
        for (const hunter of hunters) hunter.heading += 3 * (random() - 0.5);
        for (const agent of prey) if (random() < 0.2) agent.y = start.y + 1200 * (random() - 0.5);
        const before = [...hunters, ...prey].map(stateOf);
        last = hunters.map((_, index) => predict(scene, before, before[index], last[index]));
        world.step();
        for (const [index, { way, error, doubt }] of last.entries()) {
          tally.all++;
          if (doubt) continue;
          expect(angleApart(facingOf(hunters[index]), way)).toBeLessThanOrEqual(error);
          tally.compared++;
        }
      }
    }
    expect(tally.compared / tally.all).toBeGreaterThan(0.6);
  });

  test('ties go to the lower id', () => {
    const world = worldOf(sceneOf(edges, RULES['the nearest 7'], 0, 0));
    const random = randomFrom(4);
    // Squares of these offsets are exact in an f32, and several agents share each spot.
    const spot = (from, places) => from + 64 * Math.floor(random() * places);
    const prey = Array.from({ length: 600 }, () => world.add('prey', { x: spot(4096, 12), y: spot(1024, 12) }));
    const hunters = Array.from({ length: 60 }, () => world.add('hunter', { x: spot(0, 12), y: spot(512, 32) }));
    const gap = (a, b) => (edges === 'wrap' ? Math.min(Math.abs(a - b), SIZE - Math.abs(a - b)) : a - b);
    for (const hunter of hunters) {
      const cost = ({ x, y }) => gap(x, hunter.x) ** 2 + gap(y, hunter.y) ** 2;
      const ids = prey.toSorted((a, b) => cost(a) - cost(b) || a.id - b.id).map(({ id }) => id);
      expect(world.nearest('prey', hunter).id).toBe(ids[0]);
      expect(world.explain(hunter).seen.map(({ id }) => id)).toEqual(ids.slice(0, 7).sort((a, b) => a - b));
    }
  });

  test('`nearest` is the first of `within`, for any cone and range', () => {
    const world = worldOf(sceneOf(edges, undefined, 60, 500, PREY['half way round']));
    for (const [index, hunter] of everyone(world, 'hunter').entries()) {
      const options = { fov: [0.1, 1, 4, 2 * Math.PI][index % 4], range: [3500, Infinity, Infinity][index % 3] };
      for (const species of ['prey', ['prey', 'hunter']]) {
        expect(world.nearest(species, hunter, options)).toBe(world.within(species, hunter, options)[0]);
      }
    }
  });

  test.each([...Object.entries(RULES), ['world.nearest', undefined]])('%s costs about the same for each', (_, rule) => {
    const testsEach = (count, start) => {
      const world = run(worldOf(sceneOf(edges, rule, count, count, start)), 1);
      const { heap, workspace } = runnerOf(world).engine.store;
      const tested = () => heap.words[(workspace.record + WorkspaceRecord.offsets.tested) >>> 2];
      const hunters = rule ? [] : everyone(world, 'hunter');
      const before = tested();
      for (const hunter of hunters) world.nearest('prey', hunter);
      world.step();
      return (tested() - before) / count;
    };
    for (const [name, start] of Object.entries(PREY)) {
      const [few, many] = [testsEach(300, start), testsEach(3000, start)];
      expect(many, name).toBeGreaterThan(1);
      // A scan would test all 3,000, and ten times as many as among 300.
      expect(many, name).toBeLessThan(600);
      expect(many / few, name).toBeLessThan(4);
    }
  });
});

test('earlier searches leave no mark on a step', () => {
  const scene = sceneOf('wrap', RULES['the nearest 7'], 200, 400, PREY.afar);
  const [asked, left] = [worldOf(scene), worldOf(scene)];
  for (let step = 0; step < 5; step++) {
    for (const hunter of everyone(asked, 'hunter')) asked.nearest('prey', hunter);
    for (const world of [asked, left]) world.step();
  }
  expect(asked.hash()).toBe(left.hash());
});
