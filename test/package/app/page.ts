import { turnToward } from 'turnwise';
import { polarization } from 'turnwise/lab';
import { createView, type View } from 'turnwise/view';
import { createWorld, flock, parseScene, type World } from 'turnwise/world';

const text = '{ "seed": 5, "species": { "bird": { "count": 1200, "speed": 100, "steer": [{ "rule": "flock" }] } } }';
const world: World = createWorld(parseScene(text), { threads: 2 });
await new Promise((resolve) => setTimeout(resolve, 300));
for (let step = 0; step < 10; step++) world.step();

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
createView(canvas, world).draw();
const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
context.drawImage(canvas, 0, 0);
const colours = new Set(new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer));

Object.assign(window, {
  result: {
    turned: turnToward(0, 1, 0.25),
    hash: world.hash(),
    threads: world.threads,
    polarization: polarization(world.columns('bird')),
    isDrawn: colours.size > 10,
  },
});

/** The form for GPU worlds must not be taken for these. */
export function views(made: ReturnType<typeof createView>): View[] {
  return [made, createView(canvas, JSON.parse(text))];
}

/** Types that had decayed to `any` would accept these. */
export function mistakes(): void {
  // @ts-expect-error
  turnToward('north', 1, 0.25);
  // @ts-expect-error
  createWorld({ species: { bird: { steer: [flock()] } } }).agents('fish');
  // @ts-expect-error
  createView(world, canvas);
  // @ts-expect-error
  polarization('bird');
}
