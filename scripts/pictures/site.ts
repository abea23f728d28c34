// The real playground in Chromium, on a clock that only the script moves, so that a busy machine draws the same pictures.
import { fileURLToPath } from 'node:url';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { build, preview } from 'vite';
import type { Stage } from '../../playground/stage.ts';
import { CHROMIUM, findProgram, notFound } from '../find-program.ts';

declare global {
  const playground: Stage;
  /** Runs the page's next animation frame, this many milliseconds after the last. */
  function nextFrame(milliseconds: number): void;
}

/** When and where a scene shows its character best. */
export interface Moment {
  /** Steps to skip without drawing. */
  steps: number;
  /** Frames to play after that, in which trails grow and the camera settles. */
  frames: number;
  camera?: { x?: number; y?: number; zoom: number };
  /** A species whose first agent the camera follows. */
  follow?: string;
  /** A species whose first agent is inspected. */
  inspect?: string;
  /** Places in the world to click first. */
  clicks?: { x: number; y: number; button?: 'right' }[];
  /** Held down throughout. */
  keys?: string[];
}

export const VIEWPORT = { width: 1280, height: 760 };

/** Text, because tsx adds calls of its own helpers to named functions. */
const MANUAL_FRAMES = `{
  let [now, waiting] = [0, []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.nextFrame = (milliseconds) => {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
  };
}`;

export const pathOf = (relative: string): string => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

export async function withBrowser<T>(work: (context: BrowserContext) => Promise<T>): Promise<T> {
  const executablePath = findProgram(CHROMIUM);
  if (!executablePath) throw new Error(notFound(CHROMIUM));
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--enable-unsafe-swiftshader'] });
  try {
    const context = await browser.newContext({ viewport: VIEWPORT, colorScheme: 'dark', serviceWorkers: 'block' });
    await context.addInitScript(MANUAL_FRAMES);
    return await work(context);
  } finally {
    await browser.close();
  }
}

export async function withPlayground<T>(work: (open: (scene: string) => Promise<Page>) => Promise<T>): Promise<T> {
  const outDir = pathOf('node_modules/.cache/pictures');
  const config = { configFile: pathOf('playground/vite.config.ts'), logLevel: 'error' } as const;
  await build({ ...config, build: { outDir, emptyOutDir: true } });
  const server = await preview({ ...config, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  try {
    return await withBrowser((context) =>
      work(async (scene) => {
        await context.pages()[0]?.close();
        const page = await context.newPage();
        await page.goto(`${server.resolvedUrls?.local[0]}?scene=${scene}`);
        await page.waitForFunction(() => 'playground' in window, undefined, { polling: 50 });
        return page;
      }),
    );
  } finally {
    await server.close();
  }
}

export async function goTo(page: Page, moment: Moment): Promise<void> {
  for (const { button, ...place } of moment.clicks ?? []) {
    const { x, y } = await page.evaluate((place) => playground.view.toClient(place), place);
    await page.mouse.click(x, y, { button });
  }
  for (const key of moment.keys ?? []) await page.keyboard.down(key);
  await page.evaluate(({ steps, frames, camera, follow, inspect }) => {
    const { world, view } = playground;
    for (let step = 0; step < steps; step++) world.step();
    Object.assign(view.camera, camera);
    if (follow) [view.camera.follow] = world.agents(follow);
    if (inspect) [playground.selected] = world.agents(inspect);
    for (let frame = 0; frame < frames; frame++) nextFrame(100);
  }, moment);
}

/** The next frame with its overlay, as a WebP file or as RGBA bytes. */
export async function shoot(
  page: Page,
  shot: { width: number; height: number; after: number; as: 'webp' | 'rgba' },
): Promise<Buffer> {
  const address = await page.evaluate(async ({ width, height, after, as }) => {
    nextFrame(after);
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.fillStyle = getComputedStyle(playground.frame).getPropertyValue('--bg');
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = 'high';
    for (const layer of [playground.canvas, document.getElementById('overlay') as HTMLCanvasElement]) {
      const across = Math.min(layer.width, (layer.height * width) / height);
      const down = (across * height) / width;
      const [left, top] = [(layer.width - across) / 2, (layer.height - down) / 2];
      context.drawImage(layer, left, top, across, down, 0, 0, width, height);
    }
    const blob =
      as === 'rgba'
        ? new Blob([context.getImageData(0, 0, width, height).data])
        : await context.canvas.convertToBlob({ type: 'image/webp', quality: 0.8 });
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => reader.addEventListener('load', resolve));
    return reader.result as string;
  }, shot);
  return Buffer.from(address.split(',')[1], 'base64');
}
