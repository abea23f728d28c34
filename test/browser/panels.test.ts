import { expect, it } from 'vitest';
import { openEditor } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { frames, steps, until } from './playground.ts';

const STILL = { reducedMotion: 'reduce' } as const;
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);

describeInBrowser('the panels', (site) => {
  it('leave the editor alone as the world runs, and while it is hidden', async () => {
    const page = await openEditor(site);
    await page.keyboard.press('p');
    await steps(page, 2);
    // Every render of the editor reads the scene.
    await page.evaluate(() => {
      const { get } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(playground), 'scene');
      window.reads = 0;
      Object.defineProperty(playground, 'scene', { get: () => ++window.reads && get.call(playground) });
    });
    const reads = () => page.evaluate(() => window.reads);
    await steps(page, 30);
    expect(await reads()).toBe(0);
    await page.getByRole('tab', { name: 'Share' }).click();
    await frames(page, 2);
    expect(await reads()).toBe(0);
    await page.getByRole('tab', { name: 'Edit' }).click();
    await until(reads).toBeGreaterThan(0);
  });

  it('apply a dragged slider as it moves, as one undo step, and keep the shortcuts working on it', async () => {
    const page = await site.open('?scene=decide', { ...STILL, viewport: { width: 840, height: 600 } });
    const slider = await page.getByLabel('Sight cone').elementHandle();
    const fov = () => page.evaluate(() => playground.scene.species.agent.steer[0].fov);
    const before = await fov();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await until(fov).toBe('185deg');
    await page.mouse.move(x, y + height / 2, { steps: 3 });
    await page.mouse.up();
    await until(fov).toBe('10deg');

    await page.keyboard.press('Control+z');
    expect([await fov(), await slider.inputValue()]).toEqual([before, '360']);
    expect(await slider.evaluate((element) => element === document.activeElement)).toBe(true);
    await page.keyboard.press('+');
    await until(() => page.getByRole('button', { name: 'Reset the view' }).textContent()).toBe('141%');
  });

  it('keep a half-typed seed through a change of scene, and hand on the focus of a button that goes', async () => {
    const page = await site.open('?scene=decide', STILL);
    const seed = page.getByLabel('Seed', { exact: true });
    await seed.fill('12');
    await page.evaluate(() => playground.apply({ ...playground.scene, seed: 5 }));
    await frames(page, 2);
    expect(await seed.inputValue()).toBe('12');
    await page.keyboard.press('Escape');
    expect(await seed.inputValue()).toBe('5');

    await page.getByRole('tab', { name: 'Why' }).click();
    await page.keyboard.press(']');
    await page.getByRole('button', { name: 'Let go' }).press('Enter');
    await until(() => focused(page)).toBe('Inspect');
  });
});
