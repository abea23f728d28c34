import { expect, it } from 'vitest';
import { button, scene } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { fingers } from './inspector-stage.ts';
import { frames, onPage, until } from './playground.ts';

const PHONE = {
  viewport: { width: 320, height: 568 },
  hasTouch: true,
  isMobile: true,
  reducedMotion: 'reduce',
} as const;
const LAPTOP = { viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' } as const;

/** The controls that stick out of the window or of their panel, or whose words stick out of them. */
function overflowing(page, width) {
  return page.evaluate((width) => {
    const controls = [...document.querySelectorAll('button, select, input, textarea, a, label')];
    const faults = controls.filter((control) => {
      const { left, right } = control.getBoundingClientRect();
      const most = control.closest('#side')?.getBoundingClientRect().right ?? width;
      const isCut = control.matches('button, a') && control.scrollWidth > control.clientWidth + 1;
      return control.checkVisibility() && (left < 0 || right > most + 0.5 || isCut);
    });
    const names = faults.map((control) => control.ariaLabel ?? control.textContent);
    return document.documentElement.scrollWidth > width ? ['the page', ...names] : names;
  }, width);
}

/** Whether a press at each corner's inside would reach the control, with no scrolling. */
function inReach(control) {
  return control.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });
}

describeInBrowser('the layout', (site) => {
  it.each([
    ['a touch screen of 320 px', PHONE],
    ['a window of 1280 × 800', LAPTOP],
  ])('fits %s, in every panel', async (_, device) => {
    const page = await site.open('?scene=decide', device);
    const check = async (where) => {
      await frames(page, 2);
      expect(await overflowing(page, device.viewport.width), where).toEqual([]);
    };
    await page.getByRole('button', { name: 'New seed' }).click();
    await page.getByRole('link', { name: 'Open the original' }).waitFor();
    await check('edited');
    for (const name of ['seeker', 'crowd', 'flock']) {
      await page.goto(`/?scene=${name}`);
      await page.getByRole('button', { name: /^Restore my edits/ }).waitFor();
      await check(name);
    }
    for (const control of await page
      .locator('#masthead :is(a, button):visible, #bar :is(button, input, select)')
      .all()) {
      expect(await inReach(control)).toBe(true);
    }
    await page.keyboard.press(']');
    for (const tab of ['Why', 'Measures', 'Share', 'Edit']) {
      await page.getByRole('tab', { name: tab }).click();
      await check(tab);
    }
    for (const part of ['World', 'Place', 'JSON']) {
      await button(page, part).click();
      await check(part);
    }
    await page.getByLabel('Scene as JSON').fill('{ x');
    await button(page, 'Discard my text').waitFor();
    await check('a fault');
    if (device === LAPTOP) expect(await inReach(button(page, 'Discard my text'))).toBe(true);
  });

  it('keeps the masthead whole at any width, with or without edits to go back to', async () => {
    const page = await site.open('?scene=decide', { reducedMotion: 'reduce' });
    async function check() {
      for (const width of [770, 900, 1030]) {
        await page.setViewportSize({ width, height: 400 });
        expect(await overflowing(page, width), `${width} px`).toEqual([]);
      }
    }
    const reseed = page.getByRole('button', { name: 'New seed' });
    await reseed.waitFor();
    await check();
    await reseed.click();
    await page.getByRole('link', { name: 'Open the original' }).waitFor();
    await check();
  });

  it('lets a finger select a wall that is thinner than it, and tremble as it does', async () => {
    const page = await site.open('?scene=crowd', PHONE);
    const before = await scene(page);
    await page.getByRole('tab', { name: 'Edit' }).tap();
    await button(page, 'Place').tap();
    await page.evaluate(() => scrollTo({ top: 0, behavior: 'instant' }));
    const [x, y] = await onPage(page, { x: 290, y: 200 });
    const touch = await fingers(page);
    await touch('touchStart', [x - 8, y]);
    await touch('touchMove', [x - 8, y + 7]);
    await touch('touchEnd');
    await until(() => page.locator('.edit-selected h3').allTextContents()).toEqual(['rect 1']);
    expect(await scene(page)).toEqual(before);
  });
});
