import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { QUICK_CHROMIUM } from '../../scripts/find-program.ts';
import { describeWith, launchChromium, PATIENCE } from './engines.ts';

export { PATIENCE };

/** The smallest that keeps the playground's panel beside its picture. Every pixel is drawn in software. */
const VIEWPORT = { width: 840, height: 480 };
const BLANK_HEAD = '<!doctype html><link rel="icon" href="data:,">';

export type Site = {
  /** Opens a playground address, such as `?scene=flock`, or a whole URL. */
  open(address: string, options?: BrowserContextOptions): Promise<Page>;
  /** A page with this body, and the public entries in the global `turnwise`. Tests share its globals, to load less. */
  openBlank(body: string, options?: BrowserContextOptions): Promise<Page>;
};

/**
 * A suite with one Chromium. Playground pages close after each test,
 * which fails if any page threw, logged an error or could not load a file. It has a WebGPU adapter only with `webGpu`.
 */
export function describeInBrowser(name: string, define: (site: Site) => void, { webGpu = false } = {}) {
  describeWith(QUICK_CHROMIUM, name, (path) => {
    let browser: Browser;
    const blankPages = new Map<string, Page>();
    const openPages: Page[] = [];
    const errors: string[] = [];

    beforeAll(async () => {
      browser = await launchChromium(path, { webGpu });
    });
    afterEach(async () => {
      await Promise.all(openPages.splice(0).map((page) => page.context().close()));
      expect(errors.splice(0)).toEqual([]);
    });
    afterAll(async () => {
      await browser?.close();
    });

    async function newPage(options?: BrowserContextOptions) {
      const baseURL = inject('pagesAddress');
      const context = await browser.newContext({ baseURL, viewport: VIEWPORT, ...options });
      context.setDefaultTimeout(PATIENCE);
      // Also for the tabs that a test opens beside its page.
      context.on('page', (page) => {
        page.on('pageerror', (error) => errors.push(error.message));
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      });
      return context.newPage();
    }

    define({
      async open(address, options) {
        const page = await newPage(options);
        openPages.push(page);
        await page.goto(URL.canParse(address) ? address : `/${address}`);
        return page;
      },
      async openBlank(body, options) {
        const key = JSON.stringify(options ?? {});
        let page = blankPages.get(key);
        if (!page) {
          page = await newPage(options);
          blankPages.set(key, page);
          await page.goto('/blank.html');
        }
        await page.setContent(`${BLANK_HEAD}<body style="margin: 0">${body}`);
        return page;
      },
    });
  });
}

/** The same with WebGPU, on the software adapter. Its blank pages also have `turnwise.createGpuWorld`. */
export function describeWithWebGpu(name: string, define: (site: Site) => void) {
  describeInBrowser(name, define, { webGpu: true });
}
