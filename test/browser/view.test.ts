import { describe, expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { until } from './playground.ts';
import { BLACK, BLUE, CANVAS, CLEAR, GREEN, pixels, RED, show } from './view-page.ts';

it('imports in Node', async () => {
  expect(Object.keys(await import('turnwise/view')).sort()).toEqual(['createOverlay', 'createView']);
});

describeInBrowser('the view', (site) => {
  describe.each(['webgl2', 'canvas2d'])('with %s', (renderer) => {
    it.each([1, 2])('draws sharp darts and discs in the right places at device scale %i', async (density) => {
      const page = await site.openBlank(CANVAS, { deviceScaleFactor: density });
      const add = [
        ['mover', { x: 50, y: 30, heading: Math.PI / 2 }],
        ['still', { x: 150, y: 70 }],
      ];
      expect(await show(page, { renderer, add })).toBe(renderer);
      expect(await page.evaluate(() => [canvas.width, canvas.height])).toEqual([400 * density, 200 * density]);
      const at = (x, y) => [x * 2 * density, y * 2 * density];
      const [nose, wing, notch, besideNose] = [at(50, 36), at(53, 26), at(50, 23), at(54, 36)];
      expect(await pixels(page, nose, wing, notch, besideNose)).toEqual([RED, RED, BLACK, BLACK]);
      const [rimX, rimY] = at(160, 70);
      expect(await pixels(page, [rimX - 2, rimY], [rimX + 1, rimY], at(158, 78))).toEqual([BLUE, BLACK, BLACK]);
    });

    it('shows a thing on a wrapped corner in all four, but not between walls, nor in the bars', async () => {
      for (const [edges, far] of [
        ['wrap', BLUE],
        ['wall', BLACK],
      ]) {
        const page = await site.openBlank('<canvas style="width: 400px; height: 300px"></canvas>');
        // With no body, since walls would push one clear of the corner.
        const species = { mover: {}, still: {} };
        await show(page, { renderer, scene: { edges, species }, size: 10, add: [['still', { x: 1, y: 1 }]] });
        const found = await pixels(page, [2, 52], [397, 52], [2, 247], [397, 247], [2, 47], [2, 252]);
        expect(found).toEqual([BLUE, far, far, far, CLEAR, CLEAR]);
      }
    });

    it('draws between steps, where world.pose says', async () => {
      const page = await site.openBlank(CANVAS);
      const species = { mover: {}, still: { radius: 2, speed: 0 } };
      await show(page, { renderer, scene: { species }, add: [['still', { x: 190, y: 50, speed: 2400 }]] });
      const pose = await page.evaluate(() => {
        world.advance(1.5 / 60);
        return world.pose(world.agents('still')[0]);
      });
      expect(pose.x).toBeCloseTo(10, 2);
      expect(await pixels(page, [20, 100], [60, 100])).toEqual([BLUE, BLACK]);
    });

    it('draws an agent whose y has been written on its way along x, across an edge', async () => {
      const page = await site.openBlank(CANVAS);
      const species = { mover: {}, still: { radius: 2, speed: 0 } };
      await show(page, { renderer, scene: { species }, add: [['still', { x: 170, y: 50, speed: 2400 }]] });
      await page.evaluate(() => {
        world.advance(1.5 / 60);
        world.agents('still')[0].y = 20;
      });
      expect(await pixels(page, [380, 40], [20, 40], [380, 100])).toEqual([BLUE, BLACK, BLACK]);
    });

    it('draws every agent of a crowd larger than one texture row', async () => {
      const page = await site.openBlank(CANVAS);
      const spots = Array.from({ length: 5000 }, (_, i) => ({ x: (i % 100) * 2 + 1, y: Math.floor(i / 100) * 2 + 1 }));
      const species = { mover: {}, still: { radius: 0.75 } };
      await show(page, { renderer, scene: { species }, add: spots.map((spot) => ['still', spot]) });
      const found = await pixels(page, ...spots.map(({ x, y }) => [x * 2, y * 2]));
      expect(found.filter(([, , blue]) => blue < 200)).toEqual([]);
    });

    it('draws circles, rects and concave polygons beside the agents, as they come and go', async () => {
      const page = await site.openBlank(CANVAS);
      const cup = [
        [100, 10],
        [110, 10],
        [110, 40],
        [130, 40],
        [130, 10],
        [140, 10],
        [140, 50],
        [100, 50],
      ];
      const obstacles = [
        { shape: 'circle', x: 30, y: 30, radius: 20 },
        { shape: 'polygon', points: cup.map(([x, y]) => ({ x, y })) },
      ];
      await show(page, { renderer, scene: { obstacles }, add: [['still', { x: 170, y: 20 }]] });
      expect(await pixels(page, [97, 60], [102, 60], [92, 92], [340, 40])).toEqual([GREEN, BLACK, BLACK, BLUE]);
      expect(await pixels(page, [210, 40], [240, 40], [270, 40], [240, 90])).toEqual([GREEN, BLACK, GREEN, GREEN]);
      await page.evaluate(() => {
        world.removeObstacle(world.obstacles[0]);
        world.addObstacle({ shape: 'rect', x: 10, y: 70, width: 50, height: 10 });
      });
      const found = await pixels(page, [60, 60], [20, 140], [119, 159], [120, 159], [119, 160]);
      expect(found).toEqual([BLACK, GREEN, GREEN, BLACK, BLACK]);
      await page.evaluate(() => Object.assign(canvas.style, { width: '200px', height: '100px' }) && undefined);
      expect(await pixels(page, [10, 70], [60, 70])).toEqual([GREEN, BLACK]);
    });

    it('shows an obstacle across wrapped edges, wherever it was put, but not between walls, nor in the bars', async () => {
      for (const [edges, far] of [
        ['wrap', GREEN],
        ['wall', BLACK],
      ]) {
        const page = await site.openBlank('<canvas style="width: 400px; height: 300px"></canvas>');
        const obstacles = [
          { shape: 'circle', x: 1, y: 1, radius: 10 },
          { shape: 'rect', x: -310, y: 240, width: 20, height: 20 },
        ];
        await show(page, { renderer, scene: { edges, obstacles } });
        const found = await pixels(page, [2, 52], [397, 52], [2, 247], [397, 247], [200, 150], [2, 47], [2, 252]);
        expect(found).toEqual([GREEN, far, far, far, far, CLEAR, CLEAR]);
      }
    });

    it('shades overlapping obstacles as one, whichever way their points run', async () => {
      const page = await site.openBlank(CANVAS);
      const points = [
        { x: 20, y: 20 },
        { x: 20, y: 80 },
        { x: 120, y: 50 },
      ];
      const obstacles = [
        { shape: 'polygon', points },
        { shape: 'circle', x: 100, y: 50, radius: 30 },
      ];
      await show(page, { renderer, scene: { obstacles }, wall: 'rgb(0 255 0 / 0.4)' });
      const shade = [0, 102, 0, 255];
      expect(await pixels(page, [60, 100], [180, 100], [200, 140])).toEqual([shade, shade, shade]);
    });

    it('follows an update of species, size and obstacles, though its options name a species that has gone', async () => {
      const page = await site.openBlank(CANVAS);
      await show(page, { renderer, add: [['still', { x: 50, y: 50 }]] });
      await page.evaluate(() => {
        const species = { still: { radius: 40 }, fresh: { radius: 10, agents: [{ x: 300, y: 50 }] } };
        const obstacles = [{ shape: 'rect', x: 200, y: 150, width: 20, height: 20 }];
        world.setScene({ width: 400, height: 200, edges: 'wall', species, obstacles });
      });
      const [rim, past, fresh, wall] = await pixels(page, [87, 50], [93, 50], [300, 50], [210, 160]);
      expect([rim, past, wall]).toEqual([BLUE, BLACK, GREEN]);
      expect(fresh).not.toEqual(BLACK);
    });

    it('zooms on a wrapped corner, and follows an agent across it', async () => {
      const page = await site.openBlank(CANVAS);
      const obstacles = [{ shape: 'rect', x: 20, y: 80, width: 10, height: 10 }];
      const add = [
        ['still', { x: 170, y: 10 }],
        ['mover', { x: 195, y: 0 }],
      ];
      await show(page, { renderer, scene: { obstacles }, add });
      await page.evaluate(() => void Object.assign(view.camera, { x: 0, y: 0, zoom: 2 }));
      expect(await pixels(page, [80, 140], [117, 140], [123, 140], [300, 40])).toEqual([BLUE, BLUE, BLACK, GREEN]);
      await page.evaluate(() => {
        view.camera.follow = world.agents('mover')[0];
        world.step();
      });
      expect(await pixels(page, [200, 100], [60, 140], [280, 40])).toEqual([RED, BLUE, GREEN]);
      const found = await page.evaluate(() => [view.toClient({ x: 170, y: 10 }), view.toWorld({ x: 280, y: 40 })]);
      const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
      expect(found).toEqual([near(60, 140), near(25, 85)]);
    });

    it('gives every default colour a contrast of 3 or more on white', async () => {
      const page = await site.openBlank(CANVAS);
      await page.evaluate((renderer) => {
        const at = (index, y) => ({ x: 12 + index * 24, y, heading: (index * Math.PI) / 4 });
        const eight = [...Array(8).keys()];
        const species = Object.fromEntries(eight.map((i) => [`s${i}`, { radius: 8, agents: [at(i, 25)] }]));
        species.turned = { radius: 8, agents: eight.map((i) => at(i, 75)) };
        window.canvas = document.querySelector('canvas');
        const world = turnwise.createWorld({ width: 200, height: 100, species });
        const options = { renderer, background: 'white', species: { turned: { color: 'heading' } } };
        window.view = turnwise.createView(canvas, world, options);
      }, renderer);
      const spots = [50, 150].flatMap((y) => Array.from({ length: 8 }, (_, i) => [24 + i * 48, y]));
      for (const pixel of await pixels(page, ...spots)) {
        const [red, green, blue] = pixel.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
        expect(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)).toBeGreaterThan(3);
      }
    });

    it('keeps the agents of an open world in the picture', async () => {
      const page = await site.openBlank(CANVAS);
      const spots = [
        { x: -700, y: 300 },
        { x: -300, y: 500 },
      ];
      await show(page, { renderer, scene: { edges: 'open' }, add: spots.map((spot) => ['still', spot]) });
      const drawn = await page.evaluate((spots) => spots.map((spot) => view.toClient(spot)), spots);
      expect(await pixels(page, ...drawn.map(({ x, y }) => [x, y]))).toEqual([BLUE, BLUE]);
    });
  });

  it.each([0.001, 1, 10_000])('fits and follows an open group whose unit is %d', async (unit) => {
    const page = await site.openBlank(CANVAS);
    const species = { mover: { speed: unit }, still: {} };
    const add = [0, 10].map((y) => ['mover', { x: 0, y: y * unit }]);
    await show(page, { renderer: 'canvas2d', scene: { edges: 'open', species }, add });
    const [top, bottom] = await page.evaluate(() => {
      for (let step = 1; step <= 3000; step++) {
        world.step();
        if (step % 10 === 0) view.draw();
      }
      return world.agents('mover').map((agent) => view.toClient(agent));
    });
    expect(Math.abs(top.x - 200)).toBeLessThan(10);
    expect(top.y).toBeGreaterThan(0);
    expect(bottom.y).toBeLessThan(200);
    expect(bottom.y - top.y).toBeGreaterThan(100);
  });

  it('stops the camera at a wall, refuses bad writes, and resets it', async () => {
    const page = await site.openBlank(CANVAS);
    await show(page, { renderer: 'canvas2d', scene: { edges: 'wall' } });
    const write = (values) => page.evaluate((values) => ({ ...Object.assign(view.camera, values), reset: 0 }), values);
    expect(await write({ zoom: 4, x: -50, y: 60 })).toMatchObject({ x: 25, y: 60, zoom: 4, scale: 8 });
    await expect(write({ zoom: 0 })).rejects.toThrow(/camera\.zoom must be a number from .*, not 0/);
    await expect(write({ x: Number.NaN })).rejects.toThrow(/camera\.x must be .*, not NaN/);
    await expect(write({ follow: { id: 0 } })).rejects.toThrow(/camera\.follow must be an agent of this world/);
    expect(await write({})).toMatchObject({ x: 25, y: 60, zoom: 4 });
    await page.evaluate(() => view.camera.reset());
    expect(await write({})).toMatchObject({ x: 100, y: 50, zoom: 1, scale: 2 });
  });

  it.each(['wrap', 'wall', 'open'])('keeps the camera through any resize, with %s edges', async (edges) => {
    const page = await site.openBlank(CANVAS);
    await show(page, { renderer: 'canvas2d', scene: { edges }, add: [['still', { x: 50, y: 50 }]] });
    const resize = (width, height, writes = {}) =>
      page.evaluate(
        ([width, height, writes]) => {
          Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
          Object.assign(view.camera, writes);
          view.draw();
          return [view.camera.zoom, view.toWorld({ x: width / 2, y: height / 2 })];
        },
        [width, height, writes],
      );
    const at = (x, y) => [8, { x: expect.closeTo(x), y: expect.closeTo(y) }];
    // A picture of this shape is 50 units wide, so a wall holds its middle 25 away.
    const x = edges === 'wall' ? 25 : 3;
    expect(await resize(800, 200, { x: 3, y: 40, zoom: 8 })).toEqual(at(x, 40));
    expect(await resize(400, 200)).toEqual(at(x, 40));
    expect(await resize(100, 200)).toEqual(at(x, 40));
    for (const [width, height] of [
      [800, 5],
      [1, 400],
      [0, 0],
    ]) {
      await resize(width, height);
    }
    expect(await resize(800, 200)).toEqual(at(x, 40));
    expect(await resize(400, 200, { y: 60 })).toEqual(at(x, 60));
  });

  it('falls back to Canvas 2D when WebGL2 cannot be had, and says so if it was demanded', async () => {
    const page = await site.openBlank(CANVAS);
    await page.evaluate(() => void document.querySelector('canvas').getContext('2d'));
    await expect(show(page, { renderer: 'webgl2' })).rejects.toThrow(/options\.renderer is "webgl2"/);
    expect(await show(page, {})).toBe('canvas2d');
  });

  it.each([
    ['<canvas></canvas>', 800, 400],
    ['<canvas width="320" height="240"></canvas>', 320, 240],
    ['<canvas style="width: 50%"></canvas>', 420, 210],
    ['<canvas style="height: 100px"></canvas>', 200, 100],
    ['<canvas style="max-width: 500px"></canvas>', 500, 250],
  ])('holds %s at a steady size on a dense screen', async (body, width, height) => {
    const page = await site.openBlank(body, { deviceScaleFactor: 2 });
    await show(page, { renderer: 'canvas2d' });
    const size = await page.evaluate(() => {
      for (let i = 0; i < 5; i++) view.draw();
      return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
    });
    expect(size).toEqual([width, height, width * 2, height * 2]);
  });

  it('follows the CSS size, and converts coordinates past margins, borders, padding and bars', async () => {
    const page = await site.openBlank(CANVAS);
    await show(page, {});
    const found = await page.evaluate(() => {
      Object.assign(canvas.style, {
        width: '600px',
        height: '400px',
        margin: '7px',
        border: '2px solid',
        padding: '1px',
      });
      view.draw();
      return [
        canvas.width,
        view.toClient({ x: 100, y: 10 }),
        view.toWorld(new MouseEvent('click', { clientX: 40, clientY: 360 })),
      ];
    });
    expect(found).toEqual([600, { x: 310, y: 90 }, { x: 10, y: 100 }]);
  });

  it('plays with no options until paused, even from its own callback, and is dead once disposed', async () => {
    const page = await site.openBlank('<canvas></canvas>');
    await page.evaluate(() => {
      const { createWorld, createView, flock } = turnwise;
      window.world = createWorld({ species: { bird: { count: 50, speed: 100, steer: [flock()] } } });
      window.first = world.hash();
      window.view = createView(document.querySelector('canvas'), world).play(() => {
        if (world.hash() === first) return;
        view.pause();
        window.paused = world.hash();
      });
    });
    await until(() => page.evaluate(() => window.paused)).toBeTruthy();
    const stayed = await page.evaluate(async () => {
      const before = world.hash();
      for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame);
      view.dispose();
      view.dispose();
      return world.hash() === before;
    });
    expect(stayed).toBe(true);
    await expect(page.evaluate(() => view.draw())).rejects.toThrow(/disposed/);
  });

  it('refuses bad arguments by name, and leaves the canvas alone', async () => {
    const page = await site.openBlank('<canvas></canvas>');
    const create = (options) =>
      page.evaluate((options) => {
        const world = turnwise.createWorld({ species: { fish: {} } });
        turnwise.createView(options ? document.querySelector('canvas') : null, world, options);
      }, options);
    for (const [options, message] of [
      [undefined, /canvas must be a <canvas> element, not null/],
      [{ backgrund: 'red' }, /options\.backgrund is unknown.*background/],
      [{ renderer: 'svg' }, /options\.renderer must be one of .*"canvas2d", not "svg"/],
      [{ background: 'bleu' }, /options\.background must be a CSS colour, not "bleu"/],
      [{ obstacles: 'red' }, /options\.obstacles must be an object, not "red"/],
      [{ obstacles: { color: 'heading' } }, /options\.obstacles\.color must be a CSS colour, not "heading"/],
      [{ species: { fsh: {} } }, /options\.species\.fsh is unknown.*fish/],
      [{ species: { fish: { color: 7 } } }, /fish\.color must be .*, not 7/],
      [{ species: { fish: { shape: 'star' } } }, /fish\.shape must be .*"dart".*, not "star"/],
      [{ species: { fish: { size: Number.NaN } } }, /fish\.size must be a finite number above 0, not NaN/],
    ]) {
      await expect(create(options)).rejects.toThrow(message);
    }
    expect(await page.evaluate(() => document.querySelector('canvas').outerHTML)).toBe('<canvas></canvas>');
  });
});
