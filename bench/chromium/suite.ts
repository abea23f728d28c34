import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { CHROMIUM, findProgram, notFound } from '../../scripts/find-program.ts';
import type { Suite } from '../suite.ts';

const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
/** Threads need an isolated page, which also has a finer clock. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const PAGE = '<!doctype html><link rel="icon" href="data:,">';

export const run: Suite = async ({ quick }) => {
  const executablePath = findProgram(CHROMIUM);
  if (!executablePath) {
    console.log(`\nSkipped. ${notFound(CHROMIUM)}`);
    return;
  }
  const entryPoints = [fileURLToPath(new URL('page.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const server = createServer(({ url }, response) => {
    const isScript = url === '/page.js';
    response.writeHead(200, { ...ISOLATION, 'Content-Type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? outputFiles[0].text : PAGE);
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await browser.newPage();
    page.on('console', (message) => console.log(message.text()));
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    console.log(`\nTargets in Chromium ${browser.version()}: median (quartiles)\n`);
    await page.evaluate(`import('/page.js').then(({ run }) => run(${quick}))`);
  } finally {
    await browser.close();
    server.close();
  }
};
