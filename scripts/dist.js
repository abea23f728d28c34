// Fills dist/ from the source and a compiled kernel.

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build as esbuild } from 'esbuild';
import { build } from 'vite';
import { NOTICES } from './notices.js';

/** @param {string} path @returns {string} */
const pathOf = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// The output of a source file that has gone would otherwise be packed for ever.
rmSync(pathOf('dist'), { recursive: true, force: true });
const compiler = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
execFileSync(process.execPath, [compiler, '-p', pathOf('tsconfig.build.json')], { stdio: 'inherit' });
// No build of jsonc-parser 3 suits every user: bundlers for Node cannot follow the requires of its UMD build, and Node
// cannot load its ES modules, whose imports have no extensions. Joined into one file, those modules suit both.
await esbuild({
  absWorkingDir: pathOf('.'),
  entryPoints: ['src/text/jsonc.ts'],
  outfile: 'dist/text/jsonc.js',
  bundle: true,
  format: 'esm',
  mainFields: ['module'],
  logLevel: 'warning',
  footer: { js: NOTICES['jsonc-parser'] },
});
await import('./bundle.js');
await build({
  configFile: pathOf('playground/vite.config.ts'),
  logLevel: 'warn',
  // The licences of the libraries in the bundle ask to go with it.
  build: { outDir: pathOf('dist/playground'), emptyOutDir: true, license: { fileName: 'licenses.md' } },
});
