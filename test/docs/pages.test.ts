import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWithWebGpu } from '../browser/harness.ts';
import { scratch } from '../cli/support.ts';
import { expectClaims, withClaims } from './claims.ts';
import { blocksIn, filesOf, root } from './manual.ts';
import { bundle, needsPage, programs } from './programs.ts';

const SCRIPT = 'main.ts';
const PLAIN_PAGE = `<!doctype html><script type="module" src="${SCRIPT}"></script>`;
const PROBE = `<link rel="icon" href="data:,"><script src="probe.js"></script>`;
const RECORDER = 'var claims = [], claim = (...pair) => claims.push(structuredClone(pair));';
const TYPES = { '': 'text/html; charset=utf-8', '.ts': 'text/javascript', '.js': 'text/javascript' };

describeWithWebGpu('the manual in a page', (site) => {
  const folder = scratch();
  const out = join(folder, 'out');
  const chosen = programs.filter(needsPage);
  let served: { files: Record<string, string>; headers: string[][] };

  const server = createServer(({ url }, response) => {
    const name = basename(url);
    const body = served.files[name] ?? (existsSync(join(out, name)) && readFileSync(join(out, name)));
    response.writeHead(body ? 200 : 404, [['Content-Type', TYPES[extname(name)] ?? 'text/plain'], ...served.headers]);
    response.end(body || '');
  });

  beforeAll(async () => {
    await bundle(folder, chosen, 'browser');
    const [entry, outfile] = [join(root, 'scripts/global.ts'), join(out, 'turnwise.min.js')];
    await build({ entryPoints: [entry], outfile, bundle: true, globalName: 'turnwise' });
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => void server.close());

  function open(from: string, html: string, script = '', headers = []) {
    const files = Object.fromEntries(filesOf(from).map(({ file, text }) => [basename(file), text]));
    const page = html.replace('<script', `${PROBE}$&`);
    served = { files: { ...files, '': page, [SCRIPT]: script, 'probe.js': RECORDER }, headers };
    return site.open(`http://127.0.0.1:${server.address().port}/`, { viewport: { width: 840, height: 640 } });
  }

  /** A page of the manual that prints a host for its code has that code run in it. */
  const hosts = blocksIn('page').filter(({ text }) => text.includes(SCRIPT));

  for (const { name, page: from, stem, text, output } of chosen) {
    it(`${name} runs, and gives what it says`, async () => {
      const host = hosts.find(({ page }) => page === from)?.text ?? PLAIN_PAGE;
      const page = await open(from, host, `import './${stem}.js';`);
      await page.evaluate(`import('./${SCRIPT}').then(() => {})`);
      expectClaims(await page.evaluate('claims'), withClaims(text).count);
      const printed = (await page.consoleMessages()).map((message) => message.text()).join('\n');
      for (const line of output) expect(printed).toContain(line);
      if (!/requestAnimationFrame|setAnimationLoop|\.play\(|Phaser\.Game\(/.test(text)) return;

      const canvas = page.locator('canvas').first();
      await canvas.click({ position: { x: 200, y: 100 }, force: true });
      const look = () => page.screenshot({ type: 'jpeg' });
      const before = await look();
      await expect.poll(async () => (await look()).equals(before), { timeout: 30_000 }).toBe(false);
    });
  }

  for (const block of blocksIn('page')) {
    it(`${block.name} opens`, async () => {
      if (hosts.includes(block)) expect(chosen.map(({ page }) => page)).toContain(block.page);
      else expect(await (await open(block.page, block.text)).pageErrors()).toEqual([]);
    });
  }

  for (const { name, page: from, text } of blocksIn('headers')) {
    it(`${name} lets a world run, on threads if it isolates the page`, async () => {
      const headers = text.split('\n').map((line) => line.split(/: (.*)/, 2));
      const script = `const world = turnwise.createWorld({}, { threads: 2 }); world.step();`;
      const html = `<!doctype html><script src="turnwise.min.js"></script><script src="${SCRIPT}"></script>`;
      const page = await open(from, html, `${script} claim(world.steps, world.threads);`, headers);
      expect(await page.evaluate('claims')).toEqual([[1, text.includes('Cross-Origin') ? 2 : 1]]);
    });
  }
});
