import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { agents, click, frames, moveTo, overlayPixel, readout, set, until } from './playground.ts';

const CENTRE = { x: 600, y: 400 };
const DEGREE = Math.PI / 180;
const at = (degrees, distance = 250) => ({
  x: CENTRE.x + Math.cos(degrees * DEGREE) * distance,
  y: CENTRE.y + Math.sin(degrees * DEGREE) * distance,
});
const looking = async (page) => (await agents(page, 'agent'))[0].heading / DEGREE;
const apart = (a, b) => Math.abs(((((a - b) % 360) + 540) % 360) - 180);
const intensities = async (page) => (await agents(page, 'item')).map((item) => item.intensity);

/** It must get there and stay there: sweeping past the angle is not enough. */
async function settlesAt(page, degrees) {
  await until(async () => {
    const before = await looking(page);
    await frames(page, 4);
    return Math.max(apart(before, degrees), apart(await looking(page), degrees));
  }).toBeLessThan(0.5);
}

describeInBrowser('the decide page', (site) => {
  async function openEmpty() {
    const page = await site.open('?scene=decide');
    await page.keyboard.press('Space');
    expect(await agents(page, 'item')).toEqual([]);
    return page;
  }

  it('starts out seeing everything and aiming between two greens', async () => {
    const page = await site.open('?scene=decide');
    const [a, b] = (await agents(page, 'item')).map(({ x, y }) => Math.atan2(y - CENTRE.y, x - CENTRE.x));
    await settlesAt(page, Math.atan2(Math.sin(a) + Math.sin(b), Math.cos(a) + Math.cos(b)) / DEGREE);
    expect(await readout(page, 'Sees')).toBe('2 of 2');
  });

  it('looks at one green, then between two whatever their distance, and draws where it looks', async () => {
    const page = await openEmpty();
    await click(page, at(0, 500));
    await settlesAt(page, 0);
    await click(page, at(90, 200));
    await settlesAt(page, 45);
    expect(await intensities(page)).toEqual([1, 1]);
    expect(await overlayPixel(page, at(45, 16))).toEqual([0x0c, 0x2f, 0x6b, 255]);
    expect((await overlayPixel(page, at(45, 100)))[3]).toBeGreaterThan(150);
    expect((await overlayPixel(page, at(225, 100)))[3]).toBeLessThan(50);
  });

  it('looks away from a red placed by ctrl+click, right-click or cmd+click, and opens no menu', async () => {
    const page = await openEmpty();
    await page.evaluate(() => addEventListener('contextmenu', (event) => (window.menu = !event.defaultPrevented)));
    for (const [degrees, how] of [
      [30, { key: 'Control' }],
      [100, { button: 'right' }],
      [170, { key: 'Meta' }],
    ]) {
      await click(page, at(degrees), how);
      expect(await intensities(page)).toEqual([-1]);
      await settlesAt(page, degrees + 180);
      await page.keyboard.press('Space');
    }
    expect(await page.evaluate(() => window.menu)).toBe(false);
  });

  it('grows an item while the button is held, and leans toward it by its size', async () => {
    const page = await openEmpty();
    await click(page, at(0));
    await moveTo(page, at(90));
    await page.mouse.down();
    await until(async () => (await intensities(page))[1]).toBeGreaterThan(3);
    await page.mouse.up();
    const [, grown] = await intensities(page);
    await settlesAt(page, Math.atan2(grown, 1) / DEGREE);
    expect(await intensities(page)).toEqual([1, grown]);
    const [red, green, , alpha] = await overlayPixel(page, at(90, 268));
    expect([green > red, alpha]).toEqual([true, 255]);
  });

  it('grows a held red into a stronger red', async () => {
    const page = await openEmpty();
    await click(page, at(0));
    await moveTo(page, at(90));
    await page.mouse.down({ button: 'right' });
    await until(async () => (await intensities(page))[1]).toBeLessThan(-2);
    await page.mouse.up({ button: 'right' });
    await settlesAt(page, Math.atan2((await intensities(page))[1], 1) / DEGREE);
  });

  it('follows a dragged item, which stops at the border', async () => {
    const page = await openEmpty();
    await click(page, at(0));
    await page.mouse.down();
    await moveTo(page, at(-120), 5);
    await settlesAt(page, -120);
    await moveTo(page, { x: 1300, y: 400 }, 5);
    await page.mouse.up();
    await moveTo(page, at(90));
    await settlesAt(page, 0);
    expect((await agents(page, 'item')).map(({ x }) => Math.round(x))).toEqual([1200]);
  });

  it('clears on Space, from any control that has no use for it, and while an item is held, and keeps its heading', async () => {
    const page = await openEmpty();
    for (const control of [page.locator('#controls').getByLabel('Sight range'), page.getByRole('link').first()]) {
      await click(page, at(60));
      await settlesAt(page, 60);
      await control.focus();
      await page.keyboard.press('Space');
      expect(await agents(page, 'item')).toEqual([]);
    }
    expect(await page.locator('#controls').getByLabel('Sight range').inputValue()).toBe('1500');
    await page.mouse.down();
    await page.keyboard.press('Space');
    await moveTo(page, at(0), 3);
    await page.mouse.up();
    await settlesAt(page, 60);
    expect(await agents(page, 'item')).toEqual([]);
  });

  it('ignores and dims what is out of range or outside the cone', async () => {
    const page = await openEmpty();
    await click(page, at(0, 200));
    await click(page, at(90, 350));
    await settlesAt(page, 45);
    const farAlpha = async () => (await overlayPixel(page, { x: 607, y: 757 }))[3];
    expect(await farAlpha()).toBe(255);
    await set(page, 'Sight range', 300);
    await settlesAt(page, 0);
    expect(await farAlpha()).toBeLessThan(128);
    await set(page, 'Sight cone', 90);
    await set(page, 'Sight range', 400);
    await settlesAt(page, 0);
    expect(await farAlpha()).toBeLessThan(128);
    const shade = async (point) => (await overlayPixel(page, point))[3] > 0;
    expect([await shade(at(30, 380)), await shade(at(30, 420)), await shade(at(60, 200))]).toEqual([
      true,
      false,
      false,
    ]);
    await set(page, 'Sight cone', 200);
    await settlesAt(page, 45);
  });

  it('weighs by distance, and picks the nearest or the one on the goal line', async () => {
    const page = await openEmpty();
    await click(page, at(0, 100));
    await click(page, at(90, 300));
    await set(page, 'Sight range', 400);
    await set(page, 'Falloff', 'Fades with distance');
    await settlesAt(page, Math.atan2(1 - 300 / 400, 1 - 100 / 400) / DEGREE);
    await set(page, 'Falloff', 'None');
    await click(page, at(60, 350));
    await set(page, 'Pick', 'Goal line');
    await settlesAt(page, 60);
    await set(page, 'Pick', 'Nearest');
    await settlesAt(page, 0);
  });

  it('stands until told to walk, and then goes to the green', async () => {
    const page = await openEmpty();
    const goal = at(20, 120);
    await click(page, goal);
    await settlesAt(page, 20);
    expect((await agents(page, 'agent'))[0]).toMatchObject(CENTRE);
    await set(page, 'Motion', 'Walk');
    await until(async () => {
      const [{ x, y }] = await agents(page, 'agent');
      return Math.hypot(x - goal.x, y - goal.y);
    }).toBeLessThan(40);
  });
});
