import { describe, expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { BLACK, CANVAS, GREEN, pixels, show } from './view-page.ts';

const legend = { '~': { layer: 'water' }, m: { speed: 0.5 }, g: { opaque: false } };
/** 10 × 5 tiles, of 40 pixels each. */
const tiles = { size: 20, rows: ['#.~mg.....', ...Array(3).fill('..........'), '.........#'], legend };
const middleOf = (column: number, row: number) => [40 * column + 20, 40 * row + 20];

describeInBrowser('tiles in the view', (site) => {
  describe.each(['webgl2', 'canvas2d'])('with %s', (renderer) => {
    it('are sharp, tell their kinds apart as obstacles do, and follow edits', async () => {
      const page = await site.openBlank(CANVAS);
      const box = { shape: 'rect', y: 40, width: 20, height: 20 };
      const obstacles = [
        { ...box, x: 40, layer: 'water' },
        { ...box, x: 80, opaque: false },
      ];
      await show(page, { renderer, scene: { edges: 'wall', tiles, obstacles } });
      expect(await pixels(page, [39, 39], [40, 39], [39, 40], [399, 199])).toEqual([GREEN, BLACK, BLACK, GREEN]);
      const kinds = await pixels(page, ...[0, 1, 2, 3, 4].map((column) => middleOf(column, 0)));
      expect(new Set(kinds.map(String)).size).toBe(5);
      const alike = [kinds[2], kinds[4]].map((bytes) => bytes.map((byte) => expect.closeTo(byte, -0.7)));
      expect(await pixels(page, middleOf(2, 2), middleOf(4, 2))).toEqual(alike);

      await page.evaluate(() => {
        world.setTile(0, 0, '.');
        world.setTile(1, 0, '#');
      });
      expect(await pixels(page, middleOf(0, 0), middleOf(1, 0))).toEqual([BLACK, GREEN]);
      await page.evaluate(() => world.setScene({ ...world.scene, tiles: undefined }));
      expect(await pixels(page, middleOf(1, 0))).toEqual([BLACK]);
    });

    it('scroll round a wrapped world', async () => {
      const page = await site.openBlank(CANVAS);
      await show(page, { renderer, scene: { edges: 'wrap', tiles } });
      await page.evaluate(() => Object.assign(view.camera, { x: 0, y: 0 }));
      expect(await pixels(page, [220, 120], [180, 80], [180, 120])).toEqual([GREEN, GREEN, BLACK]);
    });

    it('show a large map with no seam, keep its thin walls, and repaint only the block that is edited', async () => {
      const page = await site.openBlank(CANVAS);
      const rows = Array(512).fill(`${'#'.repeat(700)}${'.'.repeat(100)}#${'.'.repeat(223)}`);
      await show(page, { renderer, scene: { edges: 'wall', tiles: { size: 200 / 1024, rows } } });
      const across = await pixels(page, ...Array.from({ length: 400 }, (_, x) => [x, 100]));
      expect(new Set(across.slice(0, 270).map(String))).toEqual(new Set([String(GREEN)]));
      expect(Math.max(...across.slice(305, 320).map(([, green]) => green))).toBeGreaterThan(40);
      const painted = await page.evaluate(() => {
        const usual = ImageData;
        let count = 0;
        window.ImageData = new Proxy(usual, { construct: (_, size) => ++count && new usual(...size) });
        world.setTile(900, 300, '#');
        view.draw();
        view.draw();
        window.ImageData = usual;
        return count;
      });
      expect(painted).toBe(1);
    });
  });

  it('take the colours that the options give', async () => {
    const page = await site.openBlank(CANVAS);
    await show(page, { renderer: 'canvas2d', scene: { tiles } });
    await page.evaluate(() => {
      view.dispose();
      const obstacles = { slow: 'red', layers: { water: 'lime' } };
      window.view = turnwise.createView(canvas, world, { background: 'black', obstacles });
    });
    expect(await pixels(page, middleOf(2, 0), middleOf(3, 0))).toEqual([GREEN, [159, 0, 0, 255]]);
    const misspelt = page.evaluate(() =>
      turnwise.createView(canvas, world, { obstacles: { layers: { water: 'blu' } } }),
    );
    await expect(misspelt).rejects.toThrow('options.obstacles.layers.water must be a CSS colour');
  });
});
