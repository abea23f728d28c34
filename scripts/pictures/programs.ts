// Pictures of running programs: the manual's own code, and an example.
import { readFileSync } from 'node:fs';
import { marked, type Tokens } from 'marked';
import type { Page } from 'playwright-core';
import { createServer } from 'vite';
import { shrink } from './shrink.ts';
import { pathOf, withBrowser } from './site.ts';

const FRAME_MS = 20;
const JPEG_QUALITY = 85;

/** Takes the steps, and gives the place of the canvas that shows them. */
async function runFor(page: Page, module: string, steps: number): Promise<{ clip: DOMRect }> {
  await page.evaluate(`import('${module}').then(({ world }) => { while (world.steps < ${steps}) world.step(); })`);
  const clip = await page.evaluate((milliseconds) => {
    nextFrame(milliseconds);
    return document.querySelector('canvas')?.getBoundingClientRect().toJSON();
  }, FRAME_MS);
  return { clip };
}

/** Opens a path of the clone, where `files` stand in for those on disk. */
async function withPage<T>(path: string, files: Record<string, string>, work: (page: Page) => Promise<T>): Promise<T> {
  const server = await createServer({
    configFile: pathOf('examples/vite.config.ts'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
    plugins: [{ name: 'files', resolveId: (id) => (id in files ? id : undefined), load: (id) => files[id] }],
  });
  try {
    await server.listen();
    return await withBrowser(async (context) => {
      const page = await context.newPage();
      await page.goto(`${server.resolvedUrls?.local[0]}${path}`);
      return work(page);
    });
  } finally {
    await server.close();
  }
}

/** What the last block of code before a picture draws, on that page of the manual. */
export function drawSnippet(manualPage: string, picture: string, steps: number): Promise<Uint8Array> {
  const [before] = readFileSync(pathOf(manualPage), 'utf8').split(`images/${picture}`);
  const [{ text: code }] = marked
    .lexer(before)
    .filter((token): token is Tokens.Code => token.type === 'code')
    .reverse();
  const module = '/snippet.ts';
  return withPage('examples/', { [module]: `${code}\nexport { world };` }, async (page) => {
    await page.setContent(code.includes("createElement('canvas')") ? '' : '<canvas width="800" height="600"></canvas>');
    return shrink(await page.screenshot(await runFor(page, module, steps)));
  });
}

/** As a JPEG. The example must export its `world`. */
export function drawExample(name: string, steps: number): Promise<Uint8Array> {
  return withPage(`examples/${name}/`, {}, async (page) => {
    const place = await runFor(page, `/examples/${name}/main.ts`, steps);
    return page.screenshot({ ...place, type: 'jpeg', quality: JPEG_QUALITY });
  });
}
