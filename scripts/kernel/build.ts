// Compiles kernel/ into one TypeScript module, so that the package needs no .wasm file and can start synchronously.
// `--names` keeps function names, for profiling.
// It runs from the package's root, bundled by esbuild: a loader such as tsx takes ten seconds over the compiler.

import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { describeExports, describeShared } from './bindings.ts';
import { compile } from './compile.ts';

const target = 'src/world/kernel/generated.ts';

const { binary, declarations } = await compile(process.argv.includes('--names'));
// The import of the memory: its two names, each after its length, and its kind. Its flags come next.
const memoryImport = Buffer.from('\x03env\x06memory\x02');
const flagsAt = Buffer.from(binary).indexOf(memoryImport) + memoryImport.length;
const sources = readdirSync('kernel', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => readFileSync(`kernel/${name}`, 'utf8'));
const module = [
  '// Generated from kernel/ by `npm run kernel`.',
  describeShared(sources.join('\n')),
  describeExports(declarations),
  `export const MEMORY_FLAGS_AT = ${flagsAt};`,
  `export const KERNEL_BASE64: string = '${Buffer.from(binary).toString('base64')}';\n`,
];
// A running dev server must never read half a file.
writeFileSync(`${target}.part`, module.join('\n\n'));
renameSync(`${target}.part`, target);
