// A small world on a canvas, and its pixels.

export const RED = [255, 0, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const GREEN = [0, 255, 0, 255];
export const BLACK = [0, 0, 0, 255];
export const CLEAR = [0, 0, 0, 0];
export const CANVAS = '<canvas style="width: 400px; height: 200px"></canvas>';

/** Makes the globals `canvas`, `world` and `view`: 200 × 100 units, with red darts and blue discs and green obstacles on black. */
export function show(page, { renderer, scene, add = [], wall = 'lime', size }) {
  return page.evaluate(
    ([renderer, scene, add, wall, size]) => {
      const species = { mover: { speed: 600, radius: 10 }, still: { radius: 10 } };
      window.canvas = document.querySelector('canvas');
      window.world = turnwise.createWorld({ width: 200, height: 100, species, ...scene });
      for (const [name, state] of add) world.add(name, state);
      const styles = { mover: { color: 'red' }, still: { color: '#00f', size } };
      window.view = turnwise.createView(canvas, world, {
        renderer,
        background: 'black',
        obstacles: { color: wall },
        species: styles,
      });
      return view.renderer;
    },
    [renderer, scene, add, wall, size],
  );
}

/** Draws, and gives the bytes of these canvas pixels. */
export function pixels(page, ...points) {
  return page.evaluate((points) => {
    view.draw();
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
    context.drawImage(canvas, 0, 0);
    return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data]);
  }, points);
}
