// Builds the file that package.json names in `unpkg`, for pages with no modules.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { NOTICES } from './notices.js';

const root = new URL('..', import.meta.url);
const { name, version, license, unpkg } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

await build({
  absWorkingDir: fileURLToPath(root),
  entryPoints: ['scripts/global.ts'],
  outfile: unpkg,
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: name,
  target: 'es2022',
  logLevel: 'warning',
  banner: { js: `/*! ${name} ${version}, ${license} licence */` },
  footer: { js: Object.values(NOTICES).join('\n') },
});
