// The package as a user gets it: from a tarball, or with `npm run check-install` from a git URL.
// It is one file, so that one build serves it all.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { checkPackage, Package } from '@arethetypeswrong/core';
import { build as esbuild } from 'esbuild';
import { PNG } from 'pngjs';
import { publint } from 'publint';
import * as spatial from 'turnwise/3d';
import { polarization } from 'turnwise/lab';
import { createWorld, parseScene } from 'turnwise/world';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { reportsOf } from '../../scripts/api/reports.ts';
import { QUICK_CHROMIUM } from '../../scripts/find-program.ts';
import { describeWith, launchChromium, PATIENCE } from '../browser/engines.ts';
import { installFromGit, installFromTarball, manifest, root, run, withThree } from './install.ts';

const WORLD_LIBRARIES = ['@scure/base', 'crc', 'flatbush', 'flatqueue', 'jsonc-parser', 'valibot'];
/** Vitest's projects take no mode or flag from its command line, so the script's name says which. */
const SOURCE = process.env.npm_lifecycle_event === 'check-install' ? 'git+file:' : 'file:';
/** A little above its size, so that a library or a folder packed by mistake shows. */
const MOST_UNPACKED_BYTES = 6.8e6;
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const THREE_EXAMPLES = ['three-murmuration', 'three-units'];

const base = realpathSync(mkdtempSync(join(tmpdir(), 'turnwise-package-')));
let project: string;
let projectWithThree: string;
let installed: string;
let files: string[];

beforeAll(async () => {
  project = await (SOURCE === 'git+file:' ? installFromGit : installFromTarball)(base);
  projectWithThree = withThree(project, THREE_EXAMPLES);
  installed = join(project, 'node_modules/turnwise');
  files = readdirSync(installed, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(installed, file)).isFile())
    .map((file) => file.replaceAll(sep, '/'));
}, 10 * PATIENCE);
afterAll(() => rmSync(base, { recursive: true }));

const read = (...path) => readFileSync(join(...path), 'utf8');
const node = (...args) => run(project, process.execPath, ...args);

/** What the source gives for the scene that the programs in app/ run. */
const world = createWorld(parseScene(read(root, 'test/package/app/scene.json')));
for (let step = 0; step < 10; step++) world.step();
const PLAIN = { turned: 0.25, hash: world.hash() };
const THREADED = { ...PLAIN, threads: 2, polarization: polarization(world.columns('bird')) };

describe('the files', () => {
  test(`came from a ${SOURCE} address`, () => {
    expect(new URL(JSON.parse(read(project, 'package.json')).dependencies.turnwise).protocol).toBe(SOURCE);
  });

  test('are the built ones and their data, and are small', () => {
    const expected =
      /^(dist\/.*(?<!(?<!\.d)\.ts|\.map)|scenes(-3d)?\/.*|slurm\/.*|(scene(-3d)?\.schema|package)\.json|README\.md|LICENSE)$/;
    expect(files.filter((file) => !expected.test(file))).toEqual([]);
    const bytes = files.reduce((sum, file) => sum + statSync(join(installed, file)).size, 0);
    expect(bytes).toBeLessThan(MOST_UNPACKED_BYTES);
  });

  test.each([
    ['dist/playground/licenses.md', [...WORLD_LIBRARIES, 'preact', 'three', 'uplot']],
    ['dist/turnwise.min.js', [...WORLD_LIBRARIES, 'fflate']],
    ['dist/text/jsonc.js', ['jsonc-parser']],
  ])('%s has the licences of the libraries in the bundle', (file, libraries) => {
    for (const library of libraries) {
      const folder = join(root, 'node_modules', library);
      const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      expect(read(installed, file).includes(read(folder, licence).trim()), library).toBe(true);
    }
  });

  test('have a script that reads the same in any charset', () => {
    const [code] = read(installed, 'dist/turnwise.min.js').split('/*! Includes');
    expect(code.length).toBeGreaterThan(100_000);
    expect(code.match(/.{0,20}\P{ASCII}/u)).toBeNull();
  });

  test('pass publint', async () => {
    expect((await publint({ pkgDir: installed, pack: false, strict: true })).messages).toEqual([]);
  });

  test('pass attw, as ES modules only', async () => {
    const contents = files.map((file) => [`/node_modules/turnwise/${file}`, readFileSync(join(installed, file))]);
    const { types, problems } = await checkPackage(
      new Package(Object.fromEntries(contents), 'turnwise', manifest.version),
    );
    expect(types).toEqual({ kind: 'included' });
    // As its profile `esm-only` does.
    expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
  });

  test('promise what api/ says', () => {
    const committed = readdirSync(join(root, 'api')).map((file) => [file, read(root, 'api', file)]);
    expect(reportsOf(installed), 'If the change is meant, run: npm run api').toEqual(Object.fromEntries(committed));
  });
});

describe('the library', () => {
  test('runs in Node, on two threads', async () => {
    expect(JSON.parse(await node('node.js'))).toEqual({
      ...THREADED,
      view: 'function',
      required: true,
      schema: expect.arrayContaining(['species']),
    });
  });

  test('runs a 3D world in Node, on two threads, where three.js is not installed', async () => {
    const sky = spatial.createWorld({
      seed: 5,
      species: { bird: { count: 1200, speed: 100, steer: [spatial.flock()] } },
    });
    for (let step = 0; step < 10; step++) sky.step();
    expect(JSON.parse(await node('space.js'))).toEqual({
      turned: expect.closeTo(Math.sin(0.25), 9),
      hash: sky.hash(),
      threads: 2,
      schema: expect.arrayContaining(['depth']),
      three: expect.stringContaining("Cannot find package 'three'"),
    });
  });

  test.each([
    ['esm', 'bundle.mjs'],
    ['cjs', 'bundle.cjs'],
  ])('runs in Node, on two threads, once esbuild has bundled it as %s', async (format, file) => {
    // Outside the project, where it can load nothing that the bundle lacks.
    const outfile = join(base, file);
    const entryPoints = [join(project, 'bundled.js')];
    const { warnings } = await esbuild({ entryPoints, outfile, format, bundle: true, platform: 'node' });
    expect(warnings).toEqual([]);
    expect(JSON.parse(await node(outfile))).toEqual(THREADED);
  });

  test.each([
    ['page.ts', 'nodenext', 'nodenext', 'es2022,dom'],
    ['page.ts', 'esnext', 'bundler', 'es2022,dom'],
    ['server.ts', 'nodenext', 'nodenext', 'es2022'],
  ])('has types for %s with module %s, resolution %s and lib %s', async (file, module, resolution, lib) => {
    const flags = `--noEmit --declaration --strict --skipDefaultLibCheck --module ${module} --moduleResolution ${resolution} --lib ${lib}`;
    expect(await node(join(root, 'node_modules/typescript/bin/tsc'), ...flags.split(' '), file)).toBe('');
  });

  test("has types for the view that need none of WebGPU's, which TypeScript 5 lacks", () => {
    const files = new Set([join(installed, 'dist/view/index.d.ts')]);
    for (const file of files) {
      const text = readFileSync(file, 'utf8');
      expect(text, file).not.toMatch(/\bGPU[A-Z]/);
      for (const [, path] of text.matchAll(/['"](\.[^'"]*)\.ts['"]/g)) files.add(join(file, '..', `${path}.d.ts`));
    }
    expect(files).toContain(join(installed, 'dist/view/worlds.d.ts'));
  });

  test('has types for three.js', async () => {
    // three's own types take long to check, and ours have been checked above or are used here.
    const flags = '--noEmit --declaration --strict --skipLibCheck --module nodenext --lib es2022,dom meshes.ts';
    const compiler = join(root, 'node_modules/typescript/bin/tsc');
    expect(await run(projectWithThree, process.execPath, compiler, ...flags.split(' '))).toBe('');
  });

  test('gives turnwise/three with no part of a world', async () => {
    const entryPoints = [join(installed, 'dist/three/index.js')];
    const options = { entryPoints, absWorkingDir: installed, external: ['three'], bundle: true, write: false };
    const { metafile } = await esbuild({ ...options, metafile: true });
    const others = Object.keys(metafile.inputs).filter((file) => !file.startsWith('dist/three/'));
    // Only what words its errors.
    expect(others.filter((file) => !/\/(check|errors|limits)\.js$/.test(file))).toEqual([]);
    expect(others).toContain('dist/scene/errors.js');
  });

  test('gives turnToward with no kernel, nor anything else', async () => {
    const loaded = [];
    const { output } = await build({
      root: project,
      logLevel: 'error',
      plugins: [{ name: 'list', moduleParsed: ({ id }) => void loaded.push(id) }],
      build: { write: false, rolldownOptions: { input: join(project, 'turn.js') } },
    });
    // What a bundler parses, before it shakes any out, is what Node loads.
    const others = loaded.filter((id) => !id.includes('/node_modules/turnwise/dist/steer/'));
    expect(others).toEqual([expect.stringMatching(/turn\.js$/)]);
    expect(output[0].code.length).toBeLessThan(1500);
    expect(await node('--input-type=module', '-e', output[0].code)).toBe('0.25\n');
  });
});

describe('the command', () => {
  const turnwise = (line) => node(join(installed, manifest.bin.turnwise), ...line.split(' '));

  test('runs a scene, by way of npx', async () => {
    const printed = await run(project, 'npx', ...'--offline --no turnwise run scene.json --steps 10 --json'.split(' '));
    expect(JSON.parse(printed).polarization).toBeCloseTo(THREADED.polarization, 4);
  });

  test('renders a scene of the catalogue', async () => {
    await turnwise('render reef --steps 6 --size 64 --out reef.gif');
    expect(read(project, 'reef.gif').slice(0, 6)).toBe('GIF89a');
  });

  test('sweeps, on workers', async () => {
    const table = await turnwise('sweep vicsek --vary species.particle.count=10,20 --seeds 2 --steps 20 --jobs 2');
    expect(table.trim().split('\n')).toHaveLength(5);
  });
});

// Each of these passed on the release that its folder names, and is never changed to suit a later one.
describe('a program written against 0.1', () => {
  beforeAll(() => cpSync(join(root, 'test/package/v1'), join(project, 'v1'), { recursive: true }));
  const inFolder = (...args) => run(join(project, 'v1'), process.execPath, ...args);

  test('still compiles', async () => {
    const flags = '--noEmit --declaration --strict --skipDefaultLibCheck --module nodenext --lib es2022,dom types.ts';
    expect(await inFolder(join(root, 'node_modules/typescript/bin/tsc'), ...flags.split(' '))).toBe('');
  });

  test.each([
    ['game.js', 'won\n'],
    ['study.js', 'done\n'],
  ])('still runs: %s', async (file, printed) => expect(await inFolder(file)).toBe(printed));
});

describeWith(QUICK_CHROMIUM, 'in Chromium', (path) => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium(path);
  });
  afterAll(() => browser?.close());

  /** The first truthy value of an expression on a page. */
  async function visit(address, expression = 'window.result') {
    const page = await browser.newPage({ viewport: { width: 840, height: 480 } });
    onTestFinished(() => page.close());
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    const value = page.goto(address).then(() => page.waitForFunction(expression, null, { timeout: PATIENCE }));
    return (await Promise.race([value, failed])).jsonValue();
  }

  async function serve(starting) {
    const server = await starting;
    onTestFinished(() => server.close());
    await server.listen?.();
    return server.resolvedUrls.local[0];
  }
  const local = { host: '127.0.0.1', port: 0, headers: ISOLATION };

  test("it works under Vite's dev server", async () => {
    const address = await serve(createServer({ root: project, logLevel: 'error', server: { ...local, watch: null } }));
    expect(await visit(address)).toEqual({ ...THREADED, isDrawn: true });
  });

  test("it works in Vite's build, and on one thread where the page is not isolated", async () => {
    await node(join(root, 'node_modules/vite/bin/vite.js'), 'build');
    const address = await serve(preview({ root: project, logLevel: 'error', preview: local }));
    expect(await visit(address)).toEqual({ ...THREADED, isDrawn: true });

    const notIsolated = await serve(preview({ root: project, logLevel: 'error', preview: { ...local, headers: {} } }));
    expect(await visit(notIsolated)).toEqual({ ...THREADED, threads: 1, isDrawn: true });
  });

  test("it works in webpack's build", async () => {
    // webpack would need a loader for TypeScript, which is no part of what is tested.
    await esbuild({ entryPoints: [join(project, 'page.ts')], outfile: join(project, 'src/index.js') });
    const outDir = join(project, 'webpack');
    const stats = await promisify(webpack)({
      context: project,
      mode: 'production',
      output: { path: outDir },
      // Its advice on the size of any bundle over 250 kB.
      performance: false,
    });
    expect(stats.toJson('errors-warnings')).toMatchObject({ errors: [], warnings: [] });
    copyFileSync(join(project, 'webpack.html'), join(outDir, 'index.html'));
    const address = await serve(preview({ root: project, logLevel: 'error', build: { outDir }, preview: local }));
    expect(await visit(address)).toEqual({ ...THREADED, isDrawn: true });
  });

  test.each([
    // Dark against the sky, which fills the upper two thirds.
    ['three-murmuration', (red, _green, _blue, down) => down < 2 / 3 && red < 70],
    // Turquoise, as nothing on the map is.
    ['three-units', (red, green, blue) => green > 160 && blue > green && red < 0.6 * green],
  ])("the example %s draws agents that move, in Vite's build", async (name, isAgent) => {
    const [page, outDir] = [`examples/${name}/index.html`, join(base, name)];
    const input = join(projectWithThree, page);
    await build({ root: projectWithThree, logLevel: 'error', build: { outDir, rolldownOptions: { input } } });
    const tab = await browser.newPage({ viewport: { width: 840, height: 620 } });
    onTestFinished(() => tab.close());
    const errors = [];
    tab.on('pageerror', ({ message }) => errors.push(message));
    tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await tab.goto((await serve(preview({ root: base, logLevel: 'error', build: { outDir }, preview: local }))) + page);

    const clip = await tab.locator('canvas').boundingBox();
    async function agentPixels() {
      const { data, width, height } = PNG.sync.read(await tab.screenshot({ clip, timeout: PATIENCE }));
      const pixels = Array.from({ length: width * height }, (_, pixel) => pixel);
      const found = pixels.filter((at) =>
        isAgent(data[4 * at], data[4 * at + 1], data[4 * at + 2], at / pixels.length),
      );
      expect(errors).toEqual([]);
      // An empty page is dark all over.
      return new Set(found.length < pixels.length / 10 ? found : []);
    }
    async function expectNewPixels(old) {
      const count = async () => [...(await agentPixels())].filter((pixel) => !old.has(pixel)).length;
      await expect.poll(count, { timeout: PATIENCE }).toBeGreaterThan(300);
    }
    await expectNewPixels(new Set());
    await expectNewPixels(await agentPixels());
  });

  test('it works from a script tag, in a page opened from a file', async () => {
    expect(await visit(pathToFileURL(join(project, 'tag.html')).href)).toEqual(PLAIN);
  });

  test("the script tag's pure functions work where a policy blocks WebAssembly", async () => {
    const headers = { 'Content-Security-Policy': "script-src 'self'" };
    const address = await serve(preview({ root: base, build: { outDir: project }, preview: { ...local, headers } }));
    expect(await visit(`${address}tag.html`)).toEqual({
      turned: 0.25,
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    });
  });

  test('the command plays a file in the playground', async () => {
    const child = spawn(process.execPath, [join(installed, manifest.bin.turnwise), 'play', 'scene.json'], {
      cwd: project,
    });
    const closed = once(child, 'close');
    onTestFinished(async () => {
      child.kill();
      await closed;
    });
    const [address] = await once(child.stdout.setEncoding('utf8'), 'data');
    expect(await visit(address, 'window.playground?.world.steps > 0 && playground.world.scene.seed')).toBe(5);
  });
});
