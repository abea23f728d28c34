// Compiles kernel/ once for each dimension into TypeScript modules, so that the package needs no .wasm file and can
// start synchronously. `--names` keeps function names, for profiling.
// It runs from the package's root, bundled by esbuild: a loader such as tsx takes ten seconds over the compiler.

import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeExports, describeShared } from './bindings.ts';
import { compile } from './compile.ts';

/**
 * In hex, where a sequence of bytes that comes again is the same text again. Base64 is shorter, but spells it in three
 * ways, and so comes to a fifth more once it is zipped.
 */
function describeBinary(name: string, binary: Uint8Array): string {
  const bytes = Buffer.from(binary);
  // The import of the memory: its two names, each after its length, and its kind. Its flags come next.
  const memoryImport = Buffer.from('\x03env\x06memory\x02');
  const flagsAt = bytes.indexOf(memoryImport) + memoryImport.length;
  const type = '{ readonly hex: string; readonly memoryFlagsAt: number }';
  return `export const ${name}: ${type} = { hex: '${bytes.toString('hex')}', memoryFlagsAt: ${flagsAt} };\n`;
}

function writeModule(target: string, ...parts: string[]): void {
  mkdirSync(dirname(target), { recursive: true });
  // A running dev server must never read half a file.
  writeFileSync(`${target}.part`, ['// Generated from kernel/ by `npm run kernel`.', ...parts].join('\n\n'));
  renameSync(`${target}.part`, target);
}

const keepsNames = process.argv.includes('--names');
const planar = await compile(2, keepsNames);
const spatial = await compile(3, keepsNames);
const sources = readdirSync('kernel', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => readFileSync(`kernel/${name}`, 'utf8'));

// The set-up goes by the age of the second, so it is written last.
writeModule('src/world/kernel/spatial/generated.ts', describeBinary('SPATIAL_KERNEL', spatial.binary));
writeModule(
  'src/world/kernel/generated.ts',
  describeShared(sources.join('\n')),
  describeExports(planar.declarations),
  describeBinary('PLANAR_KERNEL', planar.binary),
);
