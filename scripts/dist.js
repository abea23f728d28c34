// Fills dist/ from the source and a compiled kernel.

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** @param {string} path @returns {string} */
const pathOf = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// The output of a source file that has gone would otherwise be packed for ever.
rmSync(pathOf('dist'), { recursive: true, force: true });
const compiler = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
execFileSync(process.execPath, [compiler, '-p', pathOf('tsconfig.build.json')], { stdio: 'inherit' });
await import('./bundle.js');
await build({
  configFile: pathOf('playground/vite.config.ts'),
  logLevel: 'warn',
  // The licences of the libraries in the bundle ask to go with it.
  build: { outDir: pathOf('dist/playground'), emptyOutDir: true, license: { fileName: 'licenses.md' } },
});
