// Takes the manual's pictures of the playground's pages.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { loadGifenc } from '../../src/cli/render/gifenc.ts';
import { goTo, type Moment, pathOf, VIEWPORT, withPlayground } from './site.ts';

const MOMENTS: Record<string, Moment> = {
  flock: {
    steps: 300,
    frames: 4,
    clicks: [
      { x: 850, y: 330 },
      { x: 330, y: 480, button: 'right' },
    ],
  },
  reef: { steps: 700, frames: 8, follow: 'shark' },
  crowd: { steps: 1000, frames: 4 },
  asteroids: { steps: 0, frames: 4, keys: ['Space', 'ArrowLeft'] },
};

const COLORS = 256;
/** Frames on the real clock, in which the page times its steps. */
const TIMED_FRAMES = 60;

/** With fewer colours, the file is about half the size. */
function shrink(file: Buffer): Buffer {
  const gifenc = loadGifenc();
  const png = PNG.sync.read(file);
  const rgba = new Uint8Array(png.data);
  const palette = gifenc.quantize(rgba, COLORS);
  for (const [pixel, color] of gifenc.applyPalette(rgba, palette).entries()) png.data.set(palette[color], 4 * pixel);
  return PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 });
}

await withPlayground(async (open) => {
  for (const [name, moment] of Object.entries(MOMENTS)) {
    const page = await open(name);
    await goTo(page, moment);
    const height = await page.evaluate((frames) => {
      Reflect.deleteProperty(performance, 'now');
      for (let frame = 0; frame < frames; frame++) nextFrame(1000 * playground.world.scene.dt);
      return document.getElementById('gallery')?.offsetTop ?? innerHeight;
    }, TIMED_FRAMES);
    const picture = shrink(await page.screenshot({ clip: { x: 0, y: 0, width: VIEWPORT.width, height } }));
    writeFileSync(pathOf(`docs/images/${name}.png`), picture);
    console.log(`${name}.png: ${picture.length} bytes`);
  }
});
