import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { isBadPort } from '../../src/cli/bad-ports.ts';
import { packageFolder, scratch, start, turnwise } from './support.ts';

const site = join(packageFolder, 'dist/playground');
mkdirSync(join(site, 'assets'), { recursive: true });
writeFileSync(join(site, 'index.html'), 'page');
writeFileSync(join(site, 'assets/main.js'), 'script');

async function play(args, cwd = undefined) {
  const { child, done } = start(['play', ...args], cwd);
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  const url = new URL((await once(child.stdout, 'data'))[0]);
  // Unlike fetch, this sends the path as it is written.
  const get = async (path, options = {}) => {
    const [response] = await once(request({ host: url.hostname, port: url.port, path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { url, get };
}

test('it serves the playground on loopback, isolated for threads, and nothing else', async () => {
  const { url, get } = await play(['reef']);
  expect([url.hostname, url.search]).toEqual(['127.0.0.1', '?scene=reef']);
  expect(await get('/?scene=reef')).toMatchObject({
    body: 'page',
    headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  });
  expect((await get('/assets/main.js')).headers['content-type']).toMatch(/^text\/javascript/);
  expect((await get('/')).headers['content-type']).toBe('text/html; charset=utf-8');
  expect((await get('/scene.json')).headers['content-type']).toBe('application/json');
  for (const path of [
    '/../../package.json',
    '/%2e%2e/cli/main.js',
    '/..\\cli\\main.js',
    '/assets',
    '/%',
    '/reef.json',
  ]) {
    expect((await get(path)).status, path).toBe(404);
  }
  expect((await get('/', { headers: { host: 'elsewhere.invalid' } })).status).toBe(403);
  expect((await get('/', { method: 'POST' })).status).toBe(405);
  expect(JSON.parse((await get('/scene.json')).body)).toHaveProperty('obstacles');
  const second = await turnwise(['play', '--port', url.port]);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`port ${url.port}: it is in use`) });
});

test('a file is served as plain JSON, and read again for each request', async () => {
  const file = join(scratch(), 'mine.json');
  writeFileSync(file, '{"seed": 1, /* Mine. */}', 'utf16le');
  const { url, get } = await play([file]);
  expect(url.search).toBe('?scene=file');
  expect((await get('/scene.json')).body).toBe('{"seed":1}');
  writeFileSync(file, '{"seed": }');
  expect(await get('/scene.json')).toMatchObject({ status: 500, body: expect.stringContaining('mine.json:1:10') });
});

test.each([
  [10080, /^warning: Browsers block port 10080/],
  [0, /^Open that address/],
])('on port %i it says %s', async (port, message) => {
  const { child, done } = start(['play', '--port', `${port}`]);
  await once(child.stderr, 'data');
  child.kill();
  expect(await done).toMatchObject({
    stdout: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/\n$/),
    stderr: expect.stringMatching(message),
  });
});

test("the bad ports are those that Node's own fetch blocks", async () => {
  // Every request that is allowed ends here, so nothing is sent.
  const dispatcher = {
    dispatch() {
      throw new Error('allowed');
    },
  };
  const ports = Array.from({ length: 10_100 }, (_, index) => index + 1);
  const blocked = [];
  for (const port of ports) {
    const { cause } = await fetch(`http://127.0.0.1:${port}/`, { dispatcher }).catch((error) => error);
    if (cause.message !== 'allowed') blocked.push(port);
  }
  expect(ports.filter(isBadPort)).toEqual(blocked);
});

test('it stops if nobody can read its address', async () => {
  const { child, done } = start(['play']);
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  expect((await done).status).toBe(0);
});
