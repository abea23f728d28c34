import { describe, expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { BLUE, CANVAS, GREEN, pixels, RED } from './view-page.ts';

/** Makes the globals of view-page.ts, with discs coloured by `heat`, a wall, and a plain disc drawn after them. */
function show(page, renderer, agents, colorBy, radius = 8) {
  return page.evaluate(
    ([renderer, agents, colorBy, radius]) => {
      const species = {
        cell: { radius, traits: { heat: 0 }, agents },
        plain: { radius: 4, agents: [{ x: 100, y: 90 }] },
      };
      const obstacles = [{ shape: 'rect', x: 150, y: 85, width: 10, height: 10 }];
      window.canvas = document.querySelector('canvas');
      window.world = turnwise.createWorld({ width: 200, height: 100, obstacles, species });
      const styles = { cell: { colorBy }, plain: { color: 'lime' } };
      window.view = turnwise.createView(canvas, world, { renderer, obstacles: { color: 'lime' }, species: styles });
    },
    [renderer, agents, colorBy, radius],
  );
}

const HEAT = { trait: 'heat', values: [10, 30], colors: ['blue', 'red'] };

describeInBrowser('colour by trait', (site) => {
  describe.each(['webgl2', 'canvas2d'])('with %s', (renderer) => {
    it('blends between two values, holds beyond them, and follows writes and changes of scene', async () => {
      const page = await site.openBlank(CANVAS);
      const agents = [-3e38, 10, 15, 30, 3e38].map((heat, index) => ({ x: 199 - 30 * index, y: 30, traits: { heat } }));
      await show(page, renderer, agents, HEAT);
      const spots = agents.map(({ x }) => [2 * x, 60]);
      const quarter = [expect.closeTo(64, -1), 0, expect.closeTo(191, -1), 255];
      expect(await pixels(page, ...spots, [200, 180], [310, 180])).toEqual([
        BLUE,
        BLUE,
        quarter,
        RED,
        RED,
        GREEN,
        GREEN,
      ]);
      await page.evaluate(() => Object.assign(world.get(0).traits, { heat: 30 }));
      expect(await pixels(page, spots[0], [4, 60])).toEqual([RED, RED]);
      await page.evaluate(() =>
        world.setScene({ ...world.scene, species: { cell: { radius: 8, agents: [{ x: 50, y: 50 }] } } }),
      );
      expect(await pixels(page, [100, 100])).toEqual([BLUE]);
    });

    it('colours every agent of a crowd larger than one texture row, on a scale that runs down', async () => {
      const page = await site.openBlank(CANVAS);
      const agents = Array.from({ length: 4000 }, (_, index) => ({
        x: (index % 100) * 2 + 1,
        y: Math.floor(index / 100) * 2 + 1,
        traits: { heat: Number(index % 7 === 0) },
      }));
      await show(page, renderer, agents, { ...HEAT, values: [1, 0] }, 0.75);
      const found = await pixels(page, ...agents.map(({ x, y }) => [x * 2, y * 2]));
      expect(found.map(([red, , blue]) => Number(blue > red))).toEqual(agents.map(({ traits }) => traits.heat));
    });
  });

  it('refuses a bad option by name', async () => {
    const page = await site.openBlank(CANVAS);
    for (const [colorBy, message] of [
      [{ trait: 'heet' }, `colorBy.trait must be one of the species' traits ("heat"), not "heet"`],
      [{ ...HEAT, range: [0, 1] }, 'colorBy.range is unknown'],
      [{ ...HEAT, values: [1] }, 'colorBy.values must be a list of two numbers'],
      [{ ...HEAT, values: [1, 1] }, 'colorBy.values[1] must be different'],
      [{ ...HEAT, values: [Number.NaN, 1] }, 'colorBy.values[0] must be a finite number'],
      [{ ...HEAT, colors: ['red', 'heading'] }, 'colorBy.colors[1] must be a CSS colour'],
    ]) {
      await expect(show(page, 'auto', [], colorBy)).rejects.toThrow(message);
    }
  });
});
