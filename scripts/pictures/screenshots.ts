// Draws the manual's still pictures: those named, or all.
import { writeFileSync } from 'node:fs';
import { drawPlot } from './plots.ts';
import { drawExample, drawSnippet } from './programs.ts';
import { shrink } from './shrink.ts';
import { goTo, type Moment, pathOf, VIEWPORT, withPlayground } from './site.ts';

/** Frames on the real clock, in which the page times its steps. */
const TIMED_FRAMES = 60;

function drawPlayground(scene: string, moment: Moment): Promise<Uint8Array> {
  return withPlayground(async (open) => {
    const page = await open(scene);
    await goTo(page, moment);
    const height = await page.evaluate((frames) => {
      Reflect.deleteProperty(performance, 'now');
      for (let frame = 0; frame < frames; frame++) nextFrame(1000 * playground.world.scene.dt);
      return document.getElementById('gallery')?.offsetTop ?? innerHeight;
    }, TIMED_FRAMES);
    return shrink(await page.screenshot({ clip: { x: 0, y: 0, width: VIEWPORT.width, height } }));
  });
}

const ITEMS: Moment['clicks'] = [
  { x: 850, y: 330 },
  { x: 330, y: 480, button: 'right' },
];

const PICTURES: Record<string, (name: string) => Uint8Array | Promise<Uint8Array>> = {
  'flock.png': () => drawPlayground('flock', { steps: 300, frames: 4, clicks: ITEMS }),
  'map.png': (name) => drawSnippet('README.md', name, 420),
  'formula.png': (name) => drawSnippet('README.md', name, 900),
  'tutorial.png': (name) => drawSnippet('docs/tutorial.md', name, 2780),
  'murmuration.jpg': () => drawExample('three-murmuration', 1800),
  'sweep.svg': () =>
    drawPlot(
      'sweep vicsek --vary species.particle.noise.uniform=0..6:0.5 --vary species.particle.count=40,100,400 --seeds 5 --steps 400',
    ),
  'tracks.svg': () =>
    drawPlot(
      'run couzin-parallel --steps 800 --out school.csv --metadata',
      'run couzin-mill --steps 800 --out mill.csv --metadata',
      'measure school.csv mill.csv --from 40',
    ),
};

const known = Object.keys(PICTURES);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) throw new Error(`No picture is called "${unknown}". There are: ${known.join(', ')}.`);

for (const name of names) {
  const picture = await PICTURES[name](name);
  writeFileSync(pathOf(`docs/images/${name}`), picture);
  console.log(`${name}: ${picture.length} bytes`);
}
