import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import * as view from 'turnwise/view';
import * as world from 'turnwise/world';
import { expect, onTestFinished, test } from 'vitest';
import { RULE_NAMES } from '../../playground/editor/schema.ts';
import { toTypeScript } from '../../playground/share/code.ts';
import { CASES } from '../determinism/scenes.ts';
import { typeErrorsIn } from '../docs/type-errors.ts';
import { AWKWARD, CATALOGUE, hashesOf, ownHashes } from './scenes.ts';

const plainCases = Object.entries(CASES).flatMap(([name, { scene, rules }]) =>
  rules ? [] : [[name.replace('/', '-'), scene]],
);
const SCENES = [...Object.entries({ ...CATALOGUE, ...AWKWARD }), ...plainCases];

test.each(SCENES)('the code of %s runs, and gives its hashes', (_, scene) => {
  const source = toTypeScript(scene);
  expect(source).not.toMatch(/<\/|rule:|[^\P{C}\n]/u);
  const module = { exports: {} };
  const entries = { 'turnwise/world': world, 'turnwise/view': view };
  new Function('module', 'require', transformSync(source, { loader: 'ts', format: 'cjs' }).code)(
    module,
    (name) => entries[name],
  );
  expect(module.exports.world.scene).toEqual(world.createWorld(scene).scene);
  expect(hashesOf(module.exports.world)).toEqual(ownHashes(scene));
  expect(globalThis).not.toHaveProperty('hacked');
});

test('between them the scenes call every builder', () => {
  const source = SCENES.map(([, scene]) => toTypeScript(scene)).join();
  expect(RULE_NAMES.filter((name) => !new RegExp(`\\b${name}\\(`).test(source))).toEqual([]);
});

test('the code of every scene compiles as strict TypeScript', () => {
  const folder = mkdtempSync(join(tmpdir(), 'turnwise-code-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = SCENES.map(([name]) => join(folder, `${name}.mts`));
  for (const [index, [, scene]] of SCENES.entries()) writeFileSync(paths[index], toTypeScript(scene));
  const planted = join(folder, 'planted.mts');
  writeFileSync(planted, toTypeScript({ species: { a: { speed: 1 } } }).replace('speed', 'sped'));
  expect(typeErrorsIn([...paths, planted]).flat()).toEqual([expect.stringContaining("'sped' does not exist")]);
});

test('it reads as a person would write it', () => {
  const steer = [{ rule: 'flock' }, { rule: 'attract', of: 'food', pick: 'nearest' }];
  expect(
    toTypeScript({
      seed: 3,
      species: { fish: { count: 300, speed: 100, turnRate: '270deg', steer }, food: { count: 20 } },
    }),
  ).toContain(
    `import { attract, createWorld, flock } from 'turnwise/world';

export const world = createWorld({
  seed: 3,
  species: {
    fish: {
      count: 300,
      speed: 100,
      turnRate: '270deg',
      steer: [flock(), attract('food', { pick: 'nearest' })],
    },
    food: { count: 20 },
  },
});`,
  );
});

test('a formula comes first in its builder, as it was typed', () => {
  const steer = [{ rule: 'formula', of: 'a', pull: 'sum(distance < 9 ? toward : 0)' }];
  expect(toTypeScript({ species: { a: { steer } } })).toContain(
    "formula('sum(distance < 9 ? toward : 0)', { of: 'a' })",
  );
});
