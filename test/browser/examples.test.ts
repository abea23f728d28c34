import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as steer from 'turnwise';
import * as worlds from 'turnwise/world';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { describeInBrowser, describeWithWebGpu } from './harness.ts';
import { spareFrames } from './playground.ts';

const root = new URL('../../', import.meta.url);
/** WebGL is drawn in software, so fewer pixels are quicker. */
const COARSE = { deviceScaleFactor: 0.25 };

let server: ViteDevServer;

beforeAll(async () => {
  execFileSync(process.execPath, [fileURLToPath(new URL('scripts/bundle.js', root))]);
  server = await createServer({
    configFile: fileURLToPath(new URL('examples/vite.config.ts', root)),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
});
afterAll(() => server?.close());

/** Makes a module example's exports global, as a script example's constants are. */
const expose = (page) =>
  page.evaluate(`import(new URL('main.ts', location)).then((m) => void Object.assign(window, m))`);

describeInBrowser('examples', (site) => {
  const strayRequests = [];

  afterEach(() => expect(strayRequests.splice(0)).toEqual([]));

  async function visit(address, options) {
    const page = await site.open('blank.html', { viewport: { width: 840, height: 620 }, ...options });
    const allowed = [server.resolvedUrls.local[0], root.href, 'blob:', 'data:'];
    page.on('request', (request) => {
      if (!allowed.some((start) => request.url().startsWith(start))) strayRequests.push(request.url());
    });
    await page.goto(address);
    return page;
  }

  async function follow(link, options) {
    const page = await visit(server.resolvedUrls.local[0], options);
    await page.getByRole('link', { name: link }).click();
    await page.waitForSelector('canvas');
    // A canvas in the page's own markup is there before its scripts have run.
    await page.waitForLoadState();
    return page;
  }

  async function expectMotion(page, species) {
    await page.waitForFunction('world.steps > 0');
    const look = async () => ({
      picture: await page.screenshot(),
      ...(await page.evaluate(
        `({ steps: world.steps, places: world.agents('${species}').map(({ x, y }) => [x, y]) })`,
      )),
    });
    const before = await look();
    await page.waitForFunction(`world.steps > ${before.steps + 20}`);
    const after = await look();
    const moved = after.places.filter(
      ([x, y], index) => Math.hypot(x - before.places[index][0], y - before.places[index][1]) > 5,
    );
    expect(moved.length).toBeGreaterThan(after.places.length / 2);
    expect(after.picture.equals(before.picture)).toBe(false);
  }

  it('Phaser: missiles hit the ship, whose agent follows the keys', async () => {
    const page = await follow('Phaser');
    await expose(page);
    await expectMotion(page, 'missile');
    await page.evaluate(`{
      const [{ x, y }] = world.agents('ship');
      Object.assign(world.agents('missile')[0], { x, y: y - 60, heading: Math.PI / 2 });
    }`);
    await page.waitForFunction('game.scene.scenes[0].hits > 0');
    await page.keyboard.down('ArrowRight');
    await page.waitForFunction(`world.agents('ship')[0].vx > 70`);
    const gaps = await page.evaluate(`{
      const sprites = game.scene.scenes[0].children.list.filter(({ type }) => type === 'Triangle');
      world.agents('missile').map((missile, index) => [sprites.length, sprites[index].x - world.pose(missile).x]);
    }`);
    expect(gaps).toEqual(Array(4).fill([4, 0]));
  });

  it('tower defence: is played by mouse, keys and touch, to a loss and a new game', async () => {
    const page = await follow('Tower defence', { viewport: { width: 375, height: 667 }, hasTouch: true });
    const shows = (id, text) => page.locator(`#${id}`).getByText(text, { exact: true }).waitFor();
    async function cell(column, row) {
      const { x, y, width } = await page.locator('canvas').boundingBox();
      return [x + ((column + 0.5) * width) / 20, y + ((row + 0.5) * width) / 20];
    }
    await shows('money', '120');
    await expose(page);
    await page.mouse.click(...(await cell(14, 1)));
    await shows('money', '100');
    await page.mouse.click(...(await cell(11, 10)));
    await shows('advice', 'That would seal the way for a tortoise.');
    for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', '2', 'Enter']) await page.keyboard.press(key);
    await shows('money', '40');

    await page.setViewportSize({ width: 667, height: 375 });
    await page.waitForFunction(`game.canvas.clientWidth > 400`);
    await page.getByRole('button', { name: 'Sell' }).tap();
    await page.touchscreen.tap(...(await cell(14, 1)));
    await shows('advice', 'This gun sells for 15 gold.');
    await page.touchscreen.tap(...(await cell(14, 1)));
    await shows('money', '55');

    await page.keyboard.press('n');
    await shows('waves', '1 / 8');
    await page.waitForFunction(`{
      const { defence, children } = game.scene.scenes[0];
      const [creep] = defence.creeps.keys();
      creep?.x > 60 && children.list.some(({ x }) => x === defence.level.world.pose(creep).x);
    }`);
    await page.evaluate(`{
      const { defence } = game.scene.scenes[0];
      defence.lives = 1;
      Object.assign([...defence.creeps.keys()][0], defence.level.exit);
    }`);
    await shows('verdict', 'Overrun in wave 1');
    await page.getByRole('button', { name: 'Play again' }).click();
    await shows('money', '120');
    await page.locator('#ending').waitFor({ state: 'hidden' });
  });

  it('Pixi: the sprites go where a click sends them, and turn green', async () => {
    const page = await follow('Pixi');
    await expose(page);
    await expectMotion(page, 'unit');
    await page.locator('canvas').click({ position: { x: 130, y: 400 } });
    await page.waitForFunction(
      '[...sprites.values()].every(({ x, y, tint }) => Math.hypot(x - 130, y - 400) < 120 && tint === 0x7ee787)',
    );
  });

  it('murmuration: every starling is drawn, the falcon is at its pose, and a drag turns the camera', async () => {
    const page = await follow('Murmuration', COARSE);
    await expose(page);
    await page.waitForFunction('world.steps > 8');
    const state = await page.evaluate(`({
      undrawn: world.columns('starling').count - starlings.count,
      astray: falcon.position.distanceTo(world.pose(world.agents('falcon')[0])),
      x: camera.position.x,
    })`);
    expect(state).toMatchObject({ undrawn: 0, astray: 0 });
    await page.mouse.move(420, 300);
    await page.mouse.down();
    await page.mouse.move(360, 300);
    await page.waitForFunction(`camera.position.x > ${state.x + 20}`);
  });

  it('tile map: a click picks one unit or sends them, and a drag does neither', async () => {
    const page = await follow('Tile map', COARSE);
    await expose(page);
    await page.waitForFunction('world.steps > 8');
    async function point(x, y, z) {
      const seen = await page.evaluate(`({ ...camera.position.clone().set(${[x, y, z]}).project(camera) })`);
      const box = await page.locator('canvas').boundingBox();
      return [box.x + (box.width * (1 + seen.x)) / 2, box.y + (box.height * (1 - seen.y)) / 2];
    }
    const targets = () => page.evaluate('[scout, other].map(({ target }) => [target.x, target.y].map(Math.round))');
    await page.evaluate(`{
      var [scout, other] = world.agents('soldier');
      Object.assign(scout, { x: 12, y: 3, speed: 0 });
      world.step();
      soldiers.update();
    }`);
    await page.mouse.click(...(await point(12, 0.3, 3)));
    await page.mouse.click(...(await point(18, 0, 5)));
    expect(await targets()).toEqual([
      [18, 5],
      [21, 11],
    ]);

    await page.mouse.click(...(await point(21, 0, 5)));
    await page.mouse.down();
    await page.mouse.move(...(await point(18, 0, 5)));
    await page.mouse.up();
    expect(await targets()).toEqual([
      [21, 5],
      [21, 5],
    ]);
  });

  it('WebGPU: says so where there is no adapter', async () => {
    const page = await visit(server.resolvedUrls.local[0]);
    await page.getByRole('link', { name: 'WebGPU' }).click();
    await page.getByText('This example cannot run here. WebGPU found no adapter').waitFor();
    expect(await page.locator('canvas').isHidden()).toBe(true);
  });

  it('p5: the birds fly, and the hawk follows the mouse', async () => {
    const page = await follow('p5');
    await expectMotion(page, 'bird');
    await page.locator('canvas').hover({ position: { x: 100, y: 120 } });
    await page.waitForFunction(`world.within('hawk', { x: 100, y: 120 }, { range: 2 }).length === 1`);
  });

  it('script tag: the fish swim and eat, and the turret turns', async () => {
    const page = await follow('Script tag');
    await expectMotion(page, 'fish');
    await page.waitForFunction('eaten > 0 && turret.heading !== 0');
  });

  it.each([
    ['script-tag', 'fish'],
    ['p5', 'bird'],
  ])('%s runs from a file, with both entries in one global', async (name, species) => {
    const page = await visit(new URL(`examples/${name}/index.html`, root).href);
    await expectMotion(page, species);
    expect(await page.evaluate('Object.keys(turnwise).sort()')).toEqual(Object.keys({ ...steer, ...worlds }).sort());
  });
});

describeWithWebGpu('examples on a GPU', (site) => {
  it('WebGPU: the birds fly, and the hawk follows the mouse', async () => {
    const page = await site.open(`${server.resolvedUrls.local[0]}examples/gpu/index.html`, COARSE);
    await spareFrames(page);
    await page.getByText('10,000 birds flee your pointer').waitFor();
    await expose(page);
    await page.locator('canvas').hover({ position: { x: 100, y: 120 } });
    await page.waitForFunction('world.steps > 0');
    const hawk = await page.evaluate(`world.read('hawk').then(({ x, y }) => [x[0], y[0]])`);
    expect(hawk).toEqual([expect.closeTo(200, -1), expect.closeTo(240, -1)]);
  });
});
