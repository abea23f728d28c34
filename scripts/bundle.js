// Builds the file that package.json names in `unpkg`, for pages with no modules.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('..', import.meta.url);

/** @param {string} path @returns {string} */
function read(path) {
  return readFileSync(new URL(path, root), 'utf8');
}

const { name, version, license, unpkg } = JSON.parse(read('package.json'));
const notices = [
  ['Valibot', new URL('../LICENSE.md', import.meta.resolve('valibot'))],
  ['jsonc-parser', new URL('LICENSE.md', import.meta.resolve('jsonc-parser/package.json'))],
  ['@scure/base', new URL('LICENSE', import.meta.resolve('@scure/base'))],
  ['flatbush', new URL('LICENSE', import.meta.resolve('flatbush'))],
  ['flatqueue', new URL('LICENSE', import.meta.resolve('flatqueue'))],
  ['crc', new URL('../LICENSE', import.meta.resolve('crc'))],
].map(([library, licence]) => `/*! Includes ${library}.\n\n${readFileSync(licence, 'utf8')}*/`);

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
  footer: { js: notices.join('\n') },
});
