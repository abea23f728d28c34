import { expect, it } from 'vitest';
import { box, button, enter, onScreen, openEditor, scene } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { click, drag, frames, moveTo, onPage, skip, until } from './playground.ts';

const PAUSED = { reducedMotion: 'reduce' } as const;
const middleOf = (column: number, row: number) => ({ x: 30 * column + 15, y: 30 * row + 15 });
const choose = (page, name: string) => page.locator('#controls').getByRole('button', { name, exact: true }).click();
/** From the running world. */
const tilesIn = (page, row: number, from: number, count: number): Promise<string> =>
  page.evaluate(
    ([row, from, count]) => Array.from({ length: count }, (_, at) => playground.world.tile(from + at, row)).join(''),
    [row, from, count],
  );

describeInBrowser('the dungeon page', (site) => {
  it('paints a stroke as one undo step in the running world, and keeps it through a reload', async () => {
    const page = await site.open('?scene=dungeon', PAUSED);
    await skip(page, 0.1);
    const steps = await page.evaluate(() => playground.world.steps);
    await choose(page, 'Water');
    await drag(page, middleOf(2, 2), middleOf(7, 2));
    expect(await tilesIn(page, 2, 1, 8)).toBe('.~~~~~~.');
    await page.keyboard.press('Control+z');
    expect(await tilesIn(page, 2, 1, 8)).toBe('........');
    await page.keyboard.press('Control+Shift+z');

    await moveTo(page, middleOf(2, 3));
    await page.mouse.down();
    await moveTo(page, middleOf(7, 3), 2);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    expect(await tilesIn(page, 3, 1, 8)).toBe('........');
    expect(await page.evaluate(() => playground.world.steps)).toBe(steps);

    await until(async () => page.url()).toContain('#');
    await page.reload();
    await page.waitForFunction(() => window.playground?.name === 'dungeon');
    expect(await tilesIn(page, 2, 1, 8)).toBe('.~~~~~~.');
  });

  it('paints by touch and by keyboard', async () => {
    const page = await site.open('?scene=dungeon', { ...PAUSED, hasTouch: true });
    await choose(page, 'Mud');
    await page.touchscreen.tap(...(await onPage(page, middleOf(2, 2))));
    expect(await tilesIn(page, 2, 1, 3)).toBe('.m.');
    for (const key of ['2', 'ArrowDown']) await page.keyboard.press(key);
    await page.keyboard.down('Enter');
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await page.keyboard.up('Enter');
    expect(await tilesIn(page, 13, 20, 4)).toBe('###~');
  });
});

describeInBrowser('tiles and layers in the editor', (site) => {
  it('adds a map to any scene, and paints it by pointer and by keyboard', async () => {
    const page = await openEditor(site);
    for (const name of ['Place', 'Tiles', 'Add a map', 'Water']) await button(page, name).click();
    const { x, y } = await onScreen(page, 22, 22);
    await page.mouse.click(x, y);
    for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight'])
      await page.keyboard.press(key);
    expect(await tilesIn(page, 1, 0, 7)).toBe('.~.~~~.');
    await page.keyboard.press('Control+z');
    expect(await tilesIn(page, 1, 0, 7)).toBe('.~.....');
    await button(page, 'Remove the map').click();
    expect(await scene(page)).not.toHaveProperty('tiles');
  });

  it("edits passes, onWall, goTo's goal and an obstacle's layer, which outlasts a drag", async () => {
    const page = await openEditor(site);
    const points = [100, 200, 300].map((x) => [x, x === 200 ? 300 : 100]);
    const steer = [{ rule: 'goTo', x: 5, y: 5 }];
    const start = { obstacles: [{ shape: 'polygon', points }], species: { fish: { steer }, food: {} } };
    await page.evaluate((start) => playground.open(start), start);
    await button(page, 'Place').click();
    await frames(page, 2);
    await click(page, { x: 200, y: 150 });
    await page.getByRole('button', { name: /^More/ }).click();
    await enter(page, 'Layer', 'reef');
    await box(page, 'Opaque').uncheck();
    await drag(page, { x: 200, y: 150 }, { x: 260, y: 150 });
    const [moved] = (await scene(page)).obstacles;
    expect(moved).toMatchObject({ layer: 'reef', opaque: false });
    expect(moved.points).not.toEqual(points);

    await button(page, 'Species').click();
    await page.getByRole('button', { name: /^More/ }).first().click();
    await button(page, 'reef').click();
    await box(page, 'On wall').selectOption('bounce');
    await page.getByRole('group', { name: 'Of' }).getByRole('button', { name: 'food' }).click();
    const fish = { passes: ['reef'], onWall: 'bounce', steer: [{ rule: 'goTo', of: 'food' }] };
    expect((await scene(page)).species.fish).toEqual(fish);
  });
});
