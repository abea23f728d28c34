// A program pays only for the dimension and the entries that it uses.

import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { BUNDLES, PARTS, shareOf, zippedSize } from '../../scripts/sizes/bundles.ts';

/** The source files that have any code in an entry's bundle. */
async function filesIn(folder) {
  const entryPoints = [`src/${folder}/index.ts`];
  const { metafile } = await build({ entryPoints, bundle: true, format: 'esm', write: false, metafile: true });
  const [{ inputs }] = Object.values(metafile.outputs);
  return Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
}

test.each(['steer', 'world', 'view', 'lab'])('the bundle of src/%s holds no 3D code', async (folder) => {
  const files = await filesIn(folder);
  expect(files.some((file) => file.startsWith(`src/${folder}/`))).toBe(true);
  expect(files.filter((file) => /\/(spatial|3d)\//.test(file))).toEqual([]);
});

test('the view draws GPU worlds with none of their code but the flags of WebGPU', async () => {
  const files = await filesIn('view');
  expect(files).toContain('src/view/gpu/renderer.ts');
  expect(files.filter((file) => /^src\/(gpu|emit\/wgsl)\//.test(file))).toEqual(['src/gpu/flags.ts']);
});

test('the 3D bundle holds its own kernel, and no routes, maps or 2D world', async () => {
  const files = await filesIn('3d');
  expect(files).toContain('src/world/kernel/spatial/generated.ts');
  expect(files.filter((file) => /planar|roadmap|world\/.*tile|tiled|escort|flow|polygon/.test(file))).toEqual([]);
});

test.each(['view', 'lab', 'gpu', 'three'])('the bundle of src/%s holds no engine', async (folder) => {
  expect(
    (await filesIn(folder)).filter((file) => /^src\/world\/(.*\/)?(world|engine|store|heap)\.ts/.test(file)),
  ).toEqual([]);
});

// A size far below its ceiling is a ceiling to lower, or a measure that has stopped measuring.
function expectNear(size, ceiling) {
  expect(size).toBeLessThanOrEqual(ceiling);
  expect(size).toBeGreaterThan(0.7 * ceiling);
}

test.each(BUNDLES)('$title zips to at most $ceiling kB', async (bundle) => {
  expectNear(await zippedSize(bundle), bundle.ceiling);
});

test.each(PARTS)("$title: at most $ceiling kB of a flock's page", async (part) => {
  expectNear(await shareOf(part), part.ceiling);
});
