import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const USERS = ['playground', 'examples', 'bench', 'validate'];
/** A folder imports only from itself and from the rows below its own. docs/architecture.md says what each holds. */
const LAYERS = [
  USERS,
  ['src/cli'],
  ['src/lab', 'src/view'],
  ['src/world'],
  ['src/text', 'src/plan'],
  ['src/scene'],
  ['src/steer', 'src/math', 'kernel'],
  ['scenes', 'scene.schema.json'],
];
/** What a user of the public entries may borrow besides: tools that are no part of what it shows or measures. */
const TOOLS = [
  /^(playground|examples)\/vite\.config\.ts -> scripts\/aliases\.ts$/,
  /^bench\/.* -> scripts\/find-program\.ts$/,
  /^(bench|validate)\/.* -> src\/cli\/plot\.ts$/,
];

const { name, exports, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const ENTRIES = Object.keys(exports).map((path) => posix.join(name, path));

const folderOf = (path) => LAYERS.flat().find((folder) => `${path}/`.startsWith(`${folder}/`));
const rowOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)));

function allowsPackage(file, specifier) {
  if (specifier.split('/')[0] === name) return rowOf(file) === 0 && ENTRIES.includes(specifier);
  if (rowOf(file) === 0) return true;
  if (specifier.startsWith('node:')) return folderOf(file) === 'src/cli';
  return specifier in dependencies && !['src/steer', 'kernel'].includes(folderOf(file));
}

function allows(file, specifier) {
  if (!specifier.startsWith('.')) return allowsPackage(file, specifier);
  const target = posix.join(posix.dirname(file), specifier);
  if (folderOf(target) === folderOf(file) || TOOLS.some((tool) => tool.test(`${file} -> ${target}`))) return true;
  if (rowOf(file) === 0) return rowOf(target) === LAYERS.length - 1;
  return rowOf(target) > rowOf(file);
}

const sources = ['src', 'kernel', ...USERS]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file.replaceAll(sep, '/')}`))
  .filter((file) => /\.[jt]s$/.test(file) && !/\/(dist|node_modules)\//.test(file));

test('every source file is in a layer, and every layer exists', () => {
  expect(sources.filter((file) => !folderOf(file))).toEqual([]);
  expect(LAYERS.flat().filter((folder) => !existsSync(folder))).toEqual([]);
});

test('imports run down the layers, and the top one uses only the public entries', () => {
  const imports = sources.flatMap((file) =>
    // `typeof import(…)` is only a type, by which the world describes Node's threads without loading them.
    ts
      .preProcessFile(readFileSync(file, 'utf8').replaceAll('typeof import(', '('))
      .importedFiles.map(({ fileName }) => [file, fileName]),
  );
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(imports.filter(([file, specifier]) => !allows(file, specifier))).toEqual([]);
});

test.each([
  ['src/scene/a.ts', '../world/index.ts'],
  ['src/lab/a.ts', '../view/index.ts'],
  ['src/world/a.ts', '../../scripts/aliases.ts'],
  ['src/world/a.ts', 'node:fs'],
  ['src/view/a.ts', 'turnwise/world'],
  ['src/view/a.ts', 'preact'],
  ['src/steer/a.ts', 'valibot'],
  ['playground/a.ts', '../src/world/index.ts'],
  ['examples/a.ts', '../playground/dom.ts'],
  ['bench/a.ts', 'turnwise/dist/world/engine.js'],
])('%s may not import %s', (file, specifier) => {
  expect(allows(file, specifier)).toBe(false);
});
