import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWithWebGpu } from './harness.ts';
import { frames, readout, set, spareFrames, until } from './playground.ts';

/** Paused, and with few pixels: a software adapter is slow. */
const LIGHT = { reducedMotion: 'reduce', deviceScaleFactor: 0.25 } as const;

const switchOf = (page: Page) => page.getByLabel('Run on the GPU');
const message = (page: Page) => page.locator('#message').textContent();
const hasGpuCode = (page: Page) =>
  page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('/gpu-')));
const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

async function switchOn(page: Page) {
  await switchOf(page).click();
  await page.getByText('in software.').waitFor();
}

describeWithWebGpu('the playground on the GPU', (site) => {
  it('runs an enlarged copy that takes edits and the pointer, and comes back as it was', async () => {
    const page = await site.open('?scene=flock', LIGHT);
    await spareFrames(page);
    await page.locator('#step').click();
    const onCpu = 'playground.world.hash()';
    const hash = await page.evaluate(onCpu);
    expect(await hasGpuCode(page)).toBe(false);
    await switchOn(page);
    expect(await hasGpuCode(page)).toBe(true);
    await until(() => readout(page, 'Agents')).toBe('10,000');
    const { width, height } = await page.evaluate('playground.gpu.world.scene');
    expect(10_000 / (width * height)).toBeCloseTo(3000 / (1200 * 800), 9);

    await page.locator('#step').click();
    expect(await page.evaluate('[playground.gpu.world.steps, playground.view.renderer]')).toEqual([1, 'webgpu']);
    const items = () => page.evaluate(`playground.gpu.world.read('item').then(({ x }) => [...x])`);
    const box = await page.locator('#world').boundingBox();
    await page.mouse.move(box.x + box.width / 2, box.y + 100);
    await page.mouse.move(box.x + box.width / 4, box.y + 100);
    expect(await items()).toEqual([expect.closeTo(width / 4, -1)]);
    await tab(page, 'Measures');
    expect(await items()).toEqual([]);
    expect(await page.locator('#measures-panel').innerText()).toMatch(
      /^This panel cannot read agents on the GPU[^\n]*$/,
    );
    await page.keyboard.press(']');
    expect(await page.evaluate('playground.selected')).toBeUndefined();

    await tab(page, 'Play');
    await set(page, 'Sight cone', 90);
    expect(await page.evaluate('playground.gpu.world.scene.species.bird.steer[1].fov')).toBe(Math.PI / 2);
    expect(await page.evaluate('playground.scene')).toMatchObject({ width: 1200, species: { bird: { count: 3000 } } });
    await switchOf(page).click();
    await until(() => readout(page, 'Agents')).toBe('3,000');
    expect(await page.evaluate(onCpu)).toBe(hash);
    expect(await page.evaluate('playground.view.renderer')).toBe('webgl2');
  });

  it('restarts there, and says why it cannot go or has come back', async () => {
    const page = await site.open('?scene=seeker', LIGHT);
    await spareFrames(page);
    await switchOf(page).click();
    await until(() => message(page)).toMatch(/^This scene cannot go to the GPU\. .*"chase"/);
    expect(await switchOf(page).isChecked()).toBe(false);

    await page.evaluate(() => {
      playground.open({ species: { dust: { count: 10, speed: 5 } } });
      // A device with the default limits, as a small GPU has.
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = function () {
        return requestDevice.call(this);
      };
    });
    await switchOn(page);
    await page.locator('#step').click();
    await page.getByRole('button', { name: 'Reset', exact: true }).click();
    await page.waitForFunction('playground.gpu.world.steps === 0');

    await page.getByLabel('Agents on the GPU').selectOption({ label: '16 million' });
    await until(() => message(page)).toMatch(/16000000 agents need a buffer of \d+ MiB/);
    expect(await page.getByLabel('Agents on the GPU').inputValue()).toBe('10000');

    await page.evaluate('playground.gpu.world.device.destroy()');
    await until(() => message(page)).toMatch(/^The scene is back on the CPU.* device was lost/);
    await until(() => readout(page, 'Agents')).toBe('10');

    await switchOn(page);
    await page.evaluate(
      `playground.apply({ ...playground.scene, obstacles: [{ shape: 'circle', x: 9, y: 9, radius: 5 }] })`,
    );
    await frames(page, 2);
    expect(await message(page)).toMatch(/^The scene is back on the CPU.* does not run obstacles/);
    expect(await page.evaluate('[playground.world.obstacles.length, playground.gpu]')).toEqual([1, undefined]);
    expect(await switchOf(page).isChecked()).toBe(false);
  });
});
