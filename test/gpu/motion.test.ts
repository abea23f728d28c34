import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROUNDS } from '../formula/support.ts';
import { build, lonerCases } from '../world/random-scenes.ts';
import { run } from '../world/support.ts';
import { agrees, onCpu } from './compare.ts';
import { rowsAfter, rowsOf } from './rows.ts';
import { describeOnGpu, onGpu } from './support.ts';

const STEPS = 5;
/** The share of agents that may differ: a border met at its very end can go either way, and the CPU bounces at most four times in a step. */
const MOST_DIFFERENT = 0.005;

/** Gives every species rules of one shape, so that one shader serves them all. */
function withOneShape(testCase) {
  const species = Object.entries(testCase.species).map(([name, fields], index) => {
    const weight = (testCase.seed + index) % 3;
    const steer = [
      { rule: 'head', heading: 2, weight },
      { rule: 'wander', rate: 2, period: 0.3 },
      { rule: 'wander', weight: 0.4 },
    ];
    return [name, { ...fields, steer }];
  });
  return { ...testCase, species: Object.fromEntries(species) };
}

describeOnGpu('motion on the GPU', () => {
  test.each([2, 3])('is as on the CPU in %dD, with inertia, noise, wander and walls', async (dimensions) => {
    let all = 0;
    const different = [];
    for (const testCase of fc.sample(lonerCases, { seed: 1, numRuns: 60 * ROUNDS })) {
      const { scene, agents } = build(withOneShape(testCase), dimensions);
      scene.seed = testCase.seed * 2 ** 20 * (testCase.varied ? -1 : 1);
      const world = onCpu(scene);
      for (const [species, agent] of agents) world.add(species, agent);
      run(world, STEPS);
      const actual = await rowsAfter(await onGpu(scene), agents, STEPS);
      for (const [index, row] of (await rowsOf(world)).entries()) {
        all++;
        if (agrees(world.scene, actual[index], row)) continue;
        different.push({
          gpu: actual[index],
          cpu: row,
          was: agents[index][1],
          ...scene,
          species: { ...scene.species[row.species], steer: 0 },
        });
      }
      world.dispose();
    }
    expect(all).toBeGreaterThan(800);
    expect(different.length / all, JSON.stringify(different[0])).toBeLessThan(MOST_DIFFERENT);
  });
});
