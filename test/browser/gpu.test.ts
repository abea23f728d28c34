import { expect, it } from 'vitest';
import { builtInCases, expectAgreement, formulaCases } from '../gpu/compare.ts';
import { crowdCases } from '../world/random-scenes.ts';
import { describeWithWebGpu } from './harness.ts';

describeWithWebGpu('turnwise/gpu in Chromium', (site) => {
  it.each([2, 3])('gives the directions of the CPU in %dD', async (dimensions) => {
    const page = await site.openBlank('');
    const stepInPage = (scene, agents) =>
      page.evaluate(
        async (given) => {
          window.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
          return rowsAfter(await turnwise.createGpuWorld(JSON.parse(given.text), { device }), given.agents, 1);
        },
        // As text, which keeps a name such as __proto__.
        { text: JSON.stringify(scene, (_, value) => (value === Infinity ? 'unlimited' : value)), agents },
      );
    const cases = [...builtInCases(crowdCases, dimensions, 2), ...formulaCases('nearest', dimensions, 1)];
    await expectAgreement(cases, stepInPage, 100);
  });

  it('finds its own device, repeats a run on it, and says when it is lost', async () => {
    const page = await site.openBlank('');
    const { runs, errors } = await page.evaluate(async () => {
      const scene = { species: { bird: { count: 500, speed: 80, range: 40, steer: [turnwise.align()] } } };
      const first = await turnwise.createGpuWorld(scene);
      const worlds = [first, await turnwise.createGpuWorld(scene, { device: first.device })];
      for (const world of worlds) world.step(20);
      const runs = await Promise.all(worlds.map(async (world) => Array.from((await world.read('bird')).hx)));
      const waiting = first.read('bird');
      first.device.destroy();
      return { runs, errors: await Promise.all([waiting, worlds[1].read('bird')].map((read) => read.catch(String))) };
    });
    expect(runs[0]).toHaveLength(500);
    expect(runs[1]).toEqual(runs[0]);
    expect(errors).toEqual(Array(2).fill(expect.stringContaining('The GPU device was lost')));
  });
});
