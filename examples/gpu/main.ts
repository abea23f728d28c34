import { createGpuWorld, type GpuWorld } from 'turnwise/gpu';
import { createView } from 'turnwise/view';
import { flock, repel } from 'turnwise/world';

const status = document.querySelector('p') as HTMLElement;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;

async function start(): Promise<GpuWorld<'bird' | 'hawk'>> {
  // With no graphics card, a browser may run WebGPU in software, which is far slower.
  const adapter = await navigator.gpu?.requestAdapter();
  const count = adapter?.info.isFallbackAdapter ? 10_000 : 1_000_000;
  const height = 10 * Math.sqrt(count);
  const fear = repel('hawk', { range: height / 10, weight: 3 });
  const world = await createGpuWorld({
    width: height * 1.6,
    height,
    species: {
      bird: { count, speed: 150, turnRate: '360deg', steer: [flock({ spacing: 8 }), fear] },
      hawk: {},
    },
  });
  const [id] = world.add('hawk', [{ x: 0.8 * height, y: 0.5 * height }]);

  const view = createView(canvas, world, { species: { bird: { color: 'heading' }, hawk: { color: 'white' } } }).play();
  canvas.addEventListener('pointermove', (event) => world.write('hawk', [{ id, ...view.toWorld(event) }]));
  status.textContent = `${count.toLocaleString('en')} birds flee your pointer. Colour shows which way they fly.`;
  return world;
}

// A lost device stops `play` with an error.
addEventListener('error', ({ error }) => (status.textContent = error.message));
export const world = await start().catch((error: Error) => {
  status.textContent = `This example cannot run here. ${error.message}`;
  canvas.hidden = true;
});
