import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { expect, test } from 'vitest';
import { newPackage, root, scratch } from './support.ts';

const HEAVY = {
  plot: '/node_modules/@observablehq/',
  resvg: '/node_modules/@resvg/',
  '3D kernel': '/world/kernel/spatial/',
};

const keepModules: Plugin = {
  name: 'keep-modules',
  setup(builder) {
    builder.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: path.replace(/\.ts$/, '.js'), external: true },
    );
  },
};

// Each module in a file of its own, as they ship.
const outdir = join(newPackage(), 'dist');
await build({
  entryPoints: readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.d)\.ts$/.test(file))
    .map((file) => join(root, 'src', file)),
  outdir,
  outbase: join(root, 'src'),
  bundle: true,
  format: 'esm',
  platform: 'node',
  plugins: [keepModules],
});

test.each([
  ['run seeker --steps 1', []],
  ['render seeker --steps 1 --out a.svg', []],
  ['render seeker --steps 1 --out a.png', ['resvg']],
  ['sweep seeker --steps 1 --vary width=500', []],
  ['sweep seeker --steps 1 --vary width=500 --plot a.svg', ['plot']],
  ['run 3d/couzin-torus --steps 1', ['3D kernel']],
])('of the heavy modules, %s loads %j', (line, expected) => {
  // Node's report of coverage names every module that ran.
  const reports = scratch();
  const env = { ...process.env, NODE_V8_COVERAGE: reports };
  execFileSync(process.execPath, [join(outdir, 'cli/main.js'), ...line.split(' ')], { cwd: scratch(), env });
  const report = readFileSync(join(reports, readdirSync(reports)[0]), 'utf8');
  expect(Object.keys(HEAVY).filter((name) => report.includes(HEAVY[name]))).toEqual(expected);
});
