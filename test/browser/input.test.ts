import { expect, it } from 'vitest';
import { box, button, enter, openEditor, POND, scene } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { fingers } from './inspector-stage.ts';
import { agents, click, drag, frames, moveTo, onPage, until } from './playground.ts';

const STILL = { reducedMotion: 'reduce' } as const;
const undo = (page) => page.keyboard.press('Control+z');
const redo = (page) => page.keyboard.press('Control+Shift+z');
const read = (page, name) => page.evaluate((name) => playground[name], name);
const near = (value) => expect.closeTo(value, -1);

describeInBrowser('undo', (site) => {
  it('takes back the typing in a box, then what was refused there, then the last edit', async () => {
    const page = await openEditor(site);
    const state = async () => {
      const { count, speed } = (await scene(page)).species.fish;
      return [await box(page, 'Count').inputValue(), count, await box(page, 'Speed').inputValue(), speed];
    };
    await enter(page, 'Count', '13');
    await enter(page, 'Speed', '60');
    await page.keyboard.type('7');
    await undo(page);
    expect(await state()).toEqual(['13', 13, '60', 60]);
    await redo(page);
    expect(await state()).toEqual(['13', 13, '607', 60]);
    await enter(page, 'Speed', '-1');
    await undo(page);
    expect([await state(), await page.locator('.edit-problem').count()]).toEqual([['13', 13, '60', 60], 0]);
    await undo(page);
    expect(await state()).toEqual(['13', 13, '50', 50]);
    await undo(page);
    expect(await state()).toEqual(['12', 12, '50', 50]);
    await redo(page);
    expect(await state()).toEqual(['13', 13, '50', 50]);
  });

  it('takes back the typing in the JSON, then the edits before it, and never another box’s typing', async () => {
    const page = await openEditor(site);
    await page.locator('#seed').fill('7');
    await button(page, 'JSON').click();
    const area = page.getByLabel('Scene as JSON');
    const before = await area.inputValue();
    await area.focus();
    await page.keyboard.type('x');
    await undo(page);
    expect([await area.inputValue(), (await scene(page)).seed]).toEqual([before, 7]);
    await undo(page);
    await until(async () => JSON.parse(await area.inputValue())).toEqual(POND);
    expect(await area.evaluate((element) => element === document.activeElement)).toBe(true);
  });

  it('brings back discarded JSON, and takes back text that was typed before a look elsewhere', async () => {
    const page = await openEditor(site);
    await enter(page, 'Count', '13');
    await button(page, 'JSON').click();
    const area = page.getByLabel('Scene as JSON');
    const good = await area.inputValue();
    const state = async () => [await area.inputValue(), (await scene(page)).species.fish.count];
    await area.fill('oops');
    await button(page, 'Discard my text').click();
    await undo(page);
    expect(await state()).toEqual(['oops', 13]);
    for (const part of ['World', 'JSON']) await button(page, part).click();
    await area.press('Control+z');
    expect(await state()).toEqual([good, 13]);
    await redo(page);
    expect(await state()).toEqual(['oops', 13]);
  });

  it('takes back the corners of a polygon, by key or by button, and a drag that is under way', async () => {
    const page = await openEditor(site);
    await enter(page, 'Count', '13');
    await button(page, 'Place').click();
    await button(page, 'Polygon').click();
    const corners = [100, 100, 300, 100, 300, 300, 200, 350, 50, 250];
    for (let at = 0; at < corners.length; at += 2) await click(page, { x: corners[at], y: corners[at + 1] });
    for (const name of ['Why', 'Edit']) await page.getByRole('tab', { name }).click();
    await undo(page);
    await undo(page);
    await page.getByRole('button', { name: 'Undo' }).click();
    await redo(page);
    await button(page, 'Finish').click();
    const drawn = await scene(page);
    expect([drawn.species.fish.count, drawn.obstacles[0].points.flat()]).toEqual([13, corners.slice(0, 6).map(near)]);

    for (const key of ['Control+z', 'Escape']) {
      await moveTo(page, { x: 260, y: 150 });
      await page.mouse.down();
      await moveTo(page, { x: 400, y: 200 }, 2);
      await until(() => scene(page)).not.toEqual(drawn);
      await page.keyboard.press(key);
      await moveTo(page, { x: 450, y: 200 });
      await page.mouse.up();
      expect([await scene(page), await read(page, 'canRedo')]).toEqual([drawn, false]);
    }
  });
});

describeInBrowser('keys', (site) => {
  it('reach the shortcuts after a click on any control', async () => {
    const page = await site.open('?scene=decide', { ...STILL, viewport: { width: 1000, height: 900 } });
    await page.waitForFunction(() => window.playground);
    let tried = 0;
    for (const tab of ['Play', 'Edit']) {
      await page.getByRole('tab', { name: tab }).click();
      const kinds = ['select', '[type=range]', '[type=radio]', 'summary', '.edit-more', '[aria-selected=true]'];
      for (const kind of kinds) {
        const control = page.locator(`#side ${kind}:visible`).first();
        if ((await control.count()) === 0) continue;
        await control.click();
        // It closes the list, which has the keys while it is open.
        if (kind === 'select') await page.keyboard.press('Escape');
        expect(await control.evaluate((element) => element === document.activeElement), kind).toBe(true);
        const paused = await read(page, 'paused');
        await page.keyboard.press('p');
        expect(await read(page, 'paused'), `${tab} ${kind}`).toBe(!paused);
        tried++;
      }
    }
    expect(tried).toBeGreaterThan(7);

    await page.locator('#seed').click();
    const paused = await read(page, 'paused');
    for (const key of ['p', 'Escape', 'Escape', 'p']) await page.keyboard.press(key);
    expect([await read(page, 'paused'), await page.locator('#seed').inputValue()]).toEqual([!paused, '56']);
  });

  it('give Space to a list, a tab and the editor, and otherwise to the items', async () => {
    const page = await site.open('?scene=decide', STILL);
    const items = async () => (await agents(page, 'item')).length;
    const list = page.locator('#controls').getByLabel('Pick');
    await list.focus();
    await page.keyboard.press('Space');
    await until(() => list.evaluate((element) => element.matches(':open'))).toBe(true);
    await page.keyboard.press('Escape');
    await page.getByRole('tab', { name: 'Edit' }).click();
    await page.keyboard.press('Space');
    const more = page.locator('.edit-more').first();
    await more.click();
    await page.keyboard.press('Space');
    expect([await items(), await more.getAttribute('aria-expanded')]).toEqual([2, 'false']);

    await page.locator('#step').click();
    await page.keyboard.press('Space');
    expect([await items(), await page.evaluate(() => playground.world.steps)]).toEqual([0, 1]);
  });

  it('scroll the gallery, and change no scene that is out of sight', async () => {
    const page = await site.open('?scene=decide', STILL);
    const scrolled = () => page.evaluate(() => scrollY);
    await page.getByRole('button', { name: 'Gallery' }).click();
    const top = await scrolled();
    await page.keyboard.press('Space');
    await until(scrolled).toBeGreaterThan(top);
    await page.evaluate(() => document.activeElement.blur());
    for (const key of ['Space', 'n']) await page.keyboard.press(key);
    expect(await read(page, 'canUndo')).toBe(false);
  });

  it('fly the ship after a click on a tab or a list', async () => {
    const page = await site.open('?scene=asteroids', STILL);
    for (const control of [page.getByRole('tab', { name: 'Play' }), page.locator('#speed')]) {
      await control.click();
      await page.keyboard.press('Escape');
      const [{ heading }] = await agents(page, 'ship');
      await page.keyboard.press('ArrowRight');
      await until(async () => (await agents(page, 'ship'))[0].heading).toBeGreaterThan(heading);
    }
    expect([await page.locator('#title').isVisible(), await read(page, 'speed')]).toEqual([true, 1]);
  });

  it('reach the drawing tool wherever the last click left the focus', async () => {
    const page = await openEditor(site);
    await button(page, 'Place').click();
    await button(page, 'Rect').click();
    await click(page, { x: 300, y: 200 });
    await page.locator('#step').click();
    await page.keyboard.press('Delete');
    expect((await scene(page)).obstacles).toEqual([]);
  });
});

describeInBrowser('a double click', (site) => {
  it('removes one rule, one species or one wall, and steps twice', async () => {
    const page = await openEditor(site, { viewport: { width: 1000, height: 900 } });
    const steer = Array.from({ length: 3 }, () => ({ rule: 'keep' }));
    await page.evaluate((steer) => playground.open({ species: { a: { steer }, b: {}, c: {} } }), steer);
    await button(page, 'Remove keep').first().dblclick();
    expect((await scene(page)).species.a.steer).toHaveLength(2);
    await button(page, 'Remove the species').dblclick();
    expect(Object.keys((await scene(page)).species)).toEqual(['b', 'c']);
    await page.locator('#step').dblclick();
    expect(await page.evaluate(() => playground.world.steps)).toBe(2);

    await page.goto('/?scene=crowd');
    const before = await scene(page);
    // Where two walls overlap.
    await page.mouse.dblclick(...(await onPage(page, { x: 800, y: 410 })));
    await page.mouse.dblclick(...(await onPage(page, { x: 910, y: 545 })));
    const after = await scene(page);
    expect([after.obstacles.length, after.species]).toEqual([before.obstacles.length - 2, before.species]);
  });
});

describeInBrowser('items', (site) => {
  it('stay where they were scattered, through any change to them and its undoing', async () => {
    const page = await site.open('?scene=decide', STILL);
    const start = await agents(page, 'item');
    const places = async () => (await agents(page, 'item')).map(({ x, y, intensity }) => [x, y, intensity]);
    const before = await places();
    for (const change of [
      () => click(page, { x: 200, y: 200 }),
      () => drag(page, { x: 200, y: 200 }, { x: 300, y: 300 }),
      () => drag(page, start[0], { x: 300, y: 300 }),
      () => moveTo(page, start[1]).then(() => page.keyboard.press('Delete')),
      () => page.keyboard.press('Space'),
    ]) {
      await change();
      expect(await places()).not.toEqual(before);
      await undo(page);
      expect(await places()).toEqual(before);
    }
  });

  it('move, and do not grow, when the hand rests during a drag or before it', async () => {
    const page = await site.open('?scene=decide', STILL);
    const last = async () => (await agents(page, 'item')).at(-1);
    await moveTo(page, { x: 200, y: 200 });
    await page.mouse.down();
    await moveTo(page, { x: 300, y: 200 });
    const { intensity } = await last();
    await page.waitForTimeout(500);
    await page.mouse.up();
    expect(await last()).toMatchObject({ x: near(300), intensity: expect.closeTo(intensity, 1) });

    const placed = await last();
    await page.mouse.down();
    await until(async () => (await last()).intensity).toBeGreaterThan(placed.intensity + 0.5);
    await moveTo(page, { x: 400, y: 200 });
    await page.mouse.up();
    expect(await last()).toMatchObject({ x: near(400), intensity: placed.intensity });
  });

  it('are removed one at a time, by Delete or with Erase', async () => {
    const page = await site.open('?scene=decide', STILL);
    const xs = async () => (await agents(page, 'item')).map(({ x }) => x);
    await page.keyboard.press('Space');
    for (const x of [100, 200, 300]) await click(page, { x, y: 200 });
    await moveTo(page, { x: 200, y: 200 });
    await page.keyboard.press('Delete');
    expect(await xs()).toEqual([near(100), near(300)]);
    await page.getByRole('radio', { name: 'Erase' }).click();
    for (const x of [500, 100]) await click(page, { x, y: 200 });
    expect(await xs()).toEqual([near(300)]);
  });
});

describeInBrowser('a pinch', (site) => {
  it('only zooms, whatever its first finger had begun', async () => {
    const page = await site.open('?scene=decide', {
      ...STILL,
      viewport: { width: 320, height: 568 },
      hasTouch: true,
      isMobile: true,
    });
    const touch = await fingers(page);
    const state = async () => [await scene(page), await agents(page, 'item'), await read(page, 'canRedo')];
    async function pinchFrom(point) {
      const before = await state();
      const [x, y] = await onPage(page, point);
      await touch('touchStart', [x, y]);
      await touch('touchMove', [x - 25, y]);
      await frames(page, 5);
      await touch('touchStart', [x - 25, y], [x + 15, y]);
      await touch('touchMove', [x - 45, y], [x + 35, y]);
      await touch('touchEnd');
      await until(() => page.evaluate(() => playground.view.camera.zoom)).toBeCloseTo(2);
      await frames(page, 3);
      expect(await state()).toEqual(before);
      await page.keyboard.press('0');
    }
    await page.touchscreen.tap(...(await onPage(page, { x: 300, y: 600 })));
    await undo(page);
    expect(await read(page, 'canRedo')).toBe(true);
    await pinchFrom({ x: 300, y: 200 });
    await pinchFrom((await agents(page, 'item'))[0]);

    await page.getByRole('tab', { name: 'Edit' }).tap();
    await button(page, 'Place').tap();
    await button(page, 'Rect').tap();
    await page.evaluate(() => scrollTo(0, 0));
    await pinchFrom({ x: 300, y: 200 });
    await page.touchscreen.tap(...(await onPage(page, { x: 300, y: 200 })));
    await until(async () => (await scene(page)).obstacles).toHaveLength(1);
    await pinchFrom({ x: 300, y: 200 });
  });
});
