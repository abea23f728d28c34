// Records the README's moving picture from the real playground.
import { writeFileSync } from 'node:fs';
import { loadGifenc } from '../../src/cli/render/gifenc.ts';
import { goTo, type Moment, pathOf, shoot, withPlayground } from './site.ts';

const SCENE = 'reef';
const SIZE = { width: 720, height: 432 };
const START: Moment = { steps: 400, frames: 8, camera: { zoom: 1.15 } };
/** How far ahead of the shark to look for the fish to inspect, so that the two meet. */
const AHEAD = 170;
/** The picture starts once that place and that fish are this near the middle. */
const ENTRANCE = 80;
const MOST_STEPS = 20_000;
const FRAMES = 50;
const FRAME_MS = 50;
const COLORS = 40;
/** The palette is chosen from one frame in this many. */
const PALETTE_STRIDE = 20;
const MOST_BYTES = 1e6;

const frames: Uint8Array[] = [];
await withPlayground(async (open) => {
  const page = await open(SCENE);
  await goTo(page, START);
  await page.evaluate(
    ([entrance, ahead, mostSteps]) => {
      const { world } = playground;
      const [shark] = world.agents('shark');
      const middle = { x: world.scene.width / 2, y: world.scene.height / 2 };
      for (let step = 0; step < mostSteps; step++) {
        const [x, y] = [shark.x + ahead * Math.cos(shark.heading), shark.y + ahead * Math.sin(shark.heading)];
        playground.selected = world.nearest('fish', { x, y });
        const { x: fishX, y: fishY } = playground.selected ?? shark;
        if (Math.max(Math.hypot(x - middle.x, y - middle.y), Math.hypot(fishX - middle.x, fishY - middle.y)) < entrance)
          break;
        // By the page's own button, so that the ring round each catch fades as it does in play.
        document.getElementById('step')?.click();
      }
      playground.paused = false;
    },
    [ENTRANCE, AHEAD, MOST_STEPS],
  );
  while (frames.length < FRAMES) {
    frames.push(new Uint8Array(await shoot(page, { ...SIZE, after: FRAME_MS, as: 'rgba' })));
  }
});

const gifenc = loadGifenc();
const samples = Buffer.concat(frames.filter((_, index) => index % PALETTE_STRIDE === 0));
const palette = gifenc.quantize(new Uint8Array(samples), COLORS);
const encoder = gifenc.GIFEncoder();
for (const [index, frame] of frames.entries()) {
  const options = { palette: index === 0 ? palette : undefined, delay: FRAME_MS };
  encoder.writeFrame(gifenc.applyPalette(frame, palette), SIZE.width, SIZE.height, options);
}
encoder.finish();
const gif = encoder.bytes();
if (gif.length > MOST_BYTES)
  throw new Error(`The picture has ${gif.length} bytes, and the most is ${MOST_BYTES}. Use fewer frames.`);
writeFileSync(pathOf('docs/images/hero.gif'), gif);
console.log(`hero.gif: ${gif.length} bytes`);
