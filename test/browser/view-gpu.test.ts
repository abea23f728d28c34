import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWithWebGpu } from './harness.ts';
import { frames, until } from './playground.ts';
import { BLACK, BLUE, CANVAS, CLEAR, pixels, RED } from './view-page.ts';

describeWithWebGpu('the view of a GPU world', (site) => {
  /** As `show` of view-page.ts: 200 × 100 units, at two pixels each. Worlds share a device, and so its compiled shaders. */
  async function show(scene: object, add: [string, object][], styles = {}): Promise<Page> {
    const page = await site.openBlank(CANVAS);
    await page.evaluate(
      async ([scene, add, styles]) => {
        window.view?.dispose();
        window.world?.dispose();
        window.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
        window.canvas = document.querySelector('canvas');
        const species = { mover: { speed: 600, radius: 10, traits: { heat: 0 } }, still: { radius: 10 } };
        window.world = await turnwise.createGpuWorld({ width: 200, height: 100, species, ...scene }, { device });
        for (const [name, state] of add) world.add(name, [state]);
        window.view = turnwise.createView(canvas, world, {
          background: 'black',
          species: { mover: { color: 'red' }, still: { color: '#00f' }, ...styles },
        });
      },
      [scene, add, styles],
    );
    return page;
  }

  it('draws darts and discs where they are, and follows writes, the camera and the scene', async () => {
    const page = await show({}, [
      ['mover', { x: 50, y: 50, heading: Math.PI / 2 }],
      ['still', { x: 150, y: 30 }],
    ]);
    expect(await page.evaluate('view.renderer')).toBe('webgpu');
    // The tip, the notch, the disc, and a corner of its box.
    expect(await pixels(page, [100, 112], [100, 86], [316, 60], [317, 77])).toEqual([RED, BLACK, BLUE, BLACK]);

    await page.evaluate(
      `world.write('still', [{ id: 1, x: 120 }]); Object.assign(view.camera, { x: 110, y: 30, zoom: 2 })`,
    );
    expect(await pixels(page, [276, 100], [284, 100])).toEqual([BLUE, BLACK]);
    expect(await page.evaluate('[view.toClient({ x: 120, y: 30 }), view.toWorld({ x: 240, y: 140 })]')).toEqual([
      { x: 240, y: 100 },
      { x: 120, y: 40 },
    ]);

    await page.evaluate(
      `view.camera.reset(); world.remove('mover', [0]); world.setScene({ ...world.scene, width: 150 })`,
    );
    expect(await pixels(page, [40, 100], [150, 100], [290, 60])).toEqual([CLEAR, BLACK, BLUE]);
  });

  it('shows an agent on both sides of a wrapped edge, and on one side of a wall', async () => {
    const corners = [
      [2, 2],
      [397, 2],
      [2, 197],
      [397, 197],
    ];
    const page = await show({}, [['still', { x: 1, y: 99 }]]);
    expect(await pixels(page, ...corners)).toEqual([BLUE, BLUE, BLUE, BLUE]);
    await page.evaluate(`world.setScene({ ...world.scene, edges: 'wall' })`);
    expect(await pixels(page, [16, 184], [397, 197], [2, 2])).toEqual([BLUE, BLACK, BLACK]);
  });

  it('colours by a trait or by heading, and leaves out a species with no shape', async () => {
    const movers = [0, 6, 20].map((heat, index) => ['mover', { x: 30 + 30 * index, y: 50, traits: { heat } }]);
    const add = [...movers, ['still', { x: 150, y: 50, heading: 0 }]];
    const colorBy = { trait: 'heat', values: [4, 14], colors: ['#00f', 'red'] };
    const page = await show({}, add, { mover: { colorBy }, still: { color: 'heading' } });
    const points = [60, 120, 180, 300].map((x) => [x, 100]);
    expect(await pixels(page, ...points)).toEqual([BLUE, [51, 0, 204, 255], RED, [252, 181, 107, 255]]);
    await page.evaluate(
      `view = turnwise.createView(canvas, world, { background: 'transparent', species: { still: { shape: 'none' } } }); 0`,
    );
    expect(await pixels(page, [300, 100])).toEqual([CLEAR]);
  });

  it('draws between steps, and gives a frame of play no more than a thirtieth of a second', async () => {
    const page = await show({}, [['mover', { x: 50, y: 50, heading: 0 }]], { mover: { color: 'red', shape: 'disc' } });
    // A step is 10 units, and this leaves half of one to be drawn.
    await page.evaluate('world.advance(1.5 / 60)');
    expect(await pixels(page, [92, 100], [88, 100], [127, 100], [132, 100])).toEqual([RED, BLACK, RED, BLACK]);

    const strides = await page.evaluate(async () => {
      const steps = [world.steps];
      await new Promise<void>((done) =>
        view.play(() => {
          for (const end = performance.now() + 80; performance.now() < end; );
          if (steps.push(world.steps) > 4 && world.steps > steps[0]) done(view.pause());
        }),
      );
      return steps.slice(1).map((each, index) => each - steps[index]);
    });
    expect(Math.max(...strides)).toBe(2);
  });

  it('shows the density of agents that are smaller than a pixel', async () => {
    const crowd = (count: number, x: number) => ({ count, start: { x, y: 50, radius: 20 } });
    const species = { mover: crowd(30_000, 50), still: crowd(150_000, 150) };
    const page = await show({ species }, []);
    const [thin, empty, thick] = await pixels(page, [100, 100], [200, 100], [300, 100]);
    expect(empty).toEqual(BLACK);
    expect(thin).toEqual([expect.closeTo(165, -2), 0, 0, 255]);
    expect(thick).toEqual([0, 0, expect.closeTo(230, -1.5), 255]);
    expect(thick[2]).toBeGreaterThan(thin[0] + 20);
  });

  it('finds the agents of an open world, and draws again by itself once it has', async () => {
    const far = { x: -5000, y: 3000 };
    const page = await show({ edges: 'open' }, [['still', far]]);
    await until(() => page.evaluate('[view.camera.x, view.camera.y].map(Math.round)')).toEqual([far.x, far.y]);
    expect(await pixels(page, [200, 100])).toEqual([BLUE]);
    await page.evaluate(`world.write('still', [{ id: 0, x: 9000 }]); view.draw()`);
    await until(() => page.evaluate('Math.abs(view.toClient({ x: 9000, y: 3000 }).x - 200)')).toBeLessThan(200);
  });

  it('draws a 3D world along z with +y up, and the far side fainter', async () => {
    const page = await show({ depth: 100, species: { mover: { speed: 1, radius: 10 }, still: { radius: 10 } } }, [
      ['mover', { x: 50, y: 80, z: 99.99, direction: { x: 0, y: 1, z: 0 } }],
      ['still', { x: 150, y: 20, z: 0 }],
    ]);
    expect(await pixels(page, [100, 28], [100, 54], [300, 160])).toEqual([RED, BLACK, [0, 0, 64, 255]]);
    expect(await page.evaluate('[view.toClient({ x: 50, y: 80 }), view.toWorld({ x: 300, y: 160 })]')).toEqual([
      { x: 100, y: 40 },
      { x: 150, y: 20 },
    ]);
  });

  it('names what it cannot do', async () => {
    const page = await show({}, [['still', { x: 50, y: 50 }]]);
    const mistakes = {
      'view.camera.follow = { id: 0 }': /camera\.follow cannot follow an agent of a GPU world/,
      'turnwise.createOverlay(world, { id: 0 })': /createOverlay cannot explain an agent of a GPU world/,
      "turnwise.createView(canvas, world, { renderer: 'webgl2' })": /options\.renderer must be "auto" for a GPU world/,
      'turnwise.createView(canvas, world, { species: { cat: {} } })': /options\.species\.cat is unknown/,
      "turnwise.createView(document.createElement('canvas').getContext('2d').canvas, world)": /another kind of context/,
      'turnwise.createView(canvas, { scene: world.scene, advance() {}, buffers() {}, device: { limits: { maxStorageBuffersInVertexStage: 0 } } })':
        /maxStorageBuffersInVertexStage of 5/,
      'turnwise.createView(canvas, turnwise.createWorld({}))': /another kind of context/,
    };
    for (const [code, words] of Object.entries(mistakes)) await expect(page.evaluate(code)).rejects.toThrow(words);
    expect(await pixels(page, [100, 100])).toEqual([BLUE]);
  });

  it.each([
    ['world.dispose()', /This world has been disposed/],
    ['device.destroy(); device = undefined', /The GPU device was lost/],
  ])('stops playing with one error after %s', async (fault, words) => {
    const page = await show({ edges: 'open' }, [['still', { x: 50, y: 50 }]]);
    await page.evaluate(`
      window.heard = [];
      onerror = (message) => heard.push(message) > 0;
      view.play();
      ${fault}`);
    await page.waitForFunction('heard.length > 0');
    await frames(page, 3);
    expect(await page.evaluate('onerror = null; heard')).toEqual([expect.stringMatching(words)]);
    await expect(page.evaluate('view.draw()')).rejects.toThrow(words);
    await expect(page.evaluate('turnwise.createView(canvas, world)')).rejects.toThrow(words);
  });
});
