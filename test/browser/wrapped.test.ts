import fc from 'fast-check';
import { createWorld } from 'turnwise/world';
import { expect, it } from 'vitest';
import { obstacleAt } from '../../playground/draw/outline.ts';
import { button, enter, openEditor, scene } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { agents, click, drag, frames, moveTo, overlayPixel, until } from './playground.ts';

const near = (value) => expect.closeTo(value, -1);
const selected = (page) => page.locator('.edit-selected h3').allTextContents();
const cameraOf = (page) => page.evaluate(() => ['x', 'y', 'zoom'].map((name) => playground.view.camera[name]));

/** Puts both seams through the middle of the picture. `onPage` then still takes places as the first view had them. */
async function showSeams(page) {
  const { width, height } = await page.evaluate(() => playground.world.scene);
  await moveTo(page, { x: width / 4, y: height / 4 });
  await page.mouse.down({ button: 'middle' });
  await moveTo(page, { x: (width * 3) / 4, y: (height * 3) / 4 }, 2);
  await page.mouse.up({ button: 'middle' });
}

it('picks a rect wherever any copy of it lies', () => {
  const space = createWorld({ width: 100, height: 60 }).scene;
  const within = (low, high) => fc.integer({ min: low, max: high });
  const rects = fc.record({ x: within(-300, 300), y: within(-300, 300), width: within(1, 150), height: within(1, 50) });
  const outcomes = new Set();
  const agrees = (rect, x, y, reach) => {
    const laps = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, -6];
    const gap = (at, period, from, size) =>
      Math.min(...laps.map((lap) => Math.max(from - at - lap * period, at + lap * period - from - size, 0)));
    const isNear = Math.hypot(gap(x + 0.5, 100, rect.x, rect.width), gap(y + 0.25, 60, rect.y, rect.height)) <= reach;
    outcomes.add(isNear);
    expect(obstacleAt(space, [{ shape: 'rect', ...rect }], { x: x + 0.5, y: y + 0.25 }, reach)).toBe(isNear ? 0 : -1);
  };
  fc.assert(fc.property(rects, within(0, 99), within(0, 59), within(0, 9), agrees), { seed: 1, numRuns: 500 });
  expect(outcomes.size).toBe(2);
});

describeInBrowser('across wrapped edges', (site) => {
  it('each shape is as it was drawn, and any part of it can be picked, moved and reshaped', async () => {
    const page = await openEditor(site);
    const last = async () => (await scene(page)).obstacles.at(-1);
    await button(page, 'Place').click();
    await showSeams(page);

    await button(page, 'Circle').click();
    await drag(page, { x: 280, y: 60 }, { x: 320, y: 60 });
    expect(await last()).toEqual({ shape: 'circle', x: near(580), y: near(260), radius: near(40) });

    await button(page, 'Polygon').click();
    for (const [x, y] of [
      [250, 300],
      [350, 300],
      [350, 380],
      [250, 300],
    ])
      await click(page, { x, y });
    const [[x0, y0], ...others] = (await last()).points;
    expect(others.flatMap(([x, y]) => [x - x0, y - y0])).toEqual([100, 0, 100, 80].map(near));

    await button(page, 'Rect').click();
    await drag(page, { x: 240, y: 150 }, { x: 340, y: 230 });
    expect(await last()).toEqual({ shape: 'rect', x: near(540), y: near(350), width: near(100), height: near(80) });
    await drag(page, { x: 340, y: 230 }, { x: 380, y: 240 });
    await until(last).toMatchObject({ width: near(140), height: near(90) });

    await button(page, 'Select').click();
    await page.keyboard.press('0');
    for (const x of [570, 40]) {
      for (const y of [375, 15]) {
        await click(page, { x: 300, y: 200 });
        expect(await selected(page)).toEqual([]);
        await click(page, { x, y });
        await until(() => selected(page)).toEqual(['rect 3']);
        await until(async () => (await overlayPixel(page, { x: 610 - x, y: 390 - y }))[3]).toBeGreaterThan(0);
      }
    }
    await drag(page, { x: 40, y: 15 }, { x: 240, y: 115 });
    await until(last).toMatchObject({ x: near(140), y: near(50), width: near(140) });
  });

  it('an item is dragged over a seam, and taken by the part of it that wrapped', async () => {
    const page = await openEditor(site);
    await page.getByRole('tab', { name: 'Play' }).click();
    await page.evaluate(() => playground.open({ species: { item: { agents: [{ x: 1, y: 300, intensity: 9 }] } } }));
    await until(async () => (await overlayPixel(page, { x: 785, y: 310 }))[3]).toBe(255);
    await drag(page, { x: 785, y: 300 }, { x: 685, y: 300 });
    expect(await agents(page, 'item')).toMatchObject([{ x: near(701), y: near(300) }]);
    await showSeams(page);
    await drag(page, { x: 301, y: 5 }, { x: 501, y: 105 });
    expect(await agents(page, 'item')).toMatchObject([{ x: near(101), y: near(400) }]);
  });

  it('a wall of the maze is as long as its drag, and goes at a click on either part', async () => {
    const page = await site.open('?scene=crowd', { reducedMotion: 'reduce' });
    await page.evaluate(() => playground.apply({ ...playground.scene, edges: 'wrap', obstacles: [] }));
    await showSeams(page);
    for (const x of [530, 670]) {
      await drag(page, { x: 500, y: 300 }, { x: 700, y: 300 });
      const xs = (await scene(page)).obstacles[0].points.map(([x]) => x);
      expect(Math.max(...xs) - Math.min(...xs)).toEqual(near(220));
      await click(page, { x, y: 300 });
      expect((await scene(page)).obstacles).toEqual([]);
    }
  });

  it('the camera stays where it was put as the window or the world is resized, or else at home', async () => {
    const page = await openEditor(site);
    await button(page, 'World').click();
    await enter(page, 'Width', '1000');
    expect(await cameraOf(page)).toEqual([500, 200, 1]);

    for (const edges of ['wrap', 'open']) {
      await page.getByLabel('Edges', { exact: true }).selectOption(edges);
      await page.keyboard.press('Escape');
      await page.locator('#frame').hover({ position: { x: 150, y: 80 } });
      await page.mouse.wheel(0, -300);
      await frames(page, 5);
      const placed = await cameraOf(page);
      expect(placed[2]).toBeGreaterThan(1);
      for (const viewport of [
        { width: 400, height: 700 },
        { width: 840, height: 480 },
      ]) {
        await page.setViewportSize(viewport);
        await frames(page, 3);
        expect(await cameraOf(page)).toEqual(placed);
      }
      await enter(page, 'Height', edges === 'wrap' ? '500' : '600');
      expect(await cameraOf(page)).toEqual(placed);
    }
  });
});
