import { readFileSync } from 'node:fs';
import { intersects, minVersion, subset } from 'semver';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const range = JSON.parse(read('package.json')).engines.node;
const { '': own, ...dependencies } = JSON.parse(read('package-lock.json')).packages;

test.each([
  ['process.getBuiltinModule, which starts threads', '<20.16 || 21 || >=22 <22.3'],
  ['require() of an ES module', '<20.19 || 21 || >=22 <22.12'],
])('engines admits no Node that lacks %s', (_, lacking) => expect(intersects(range, lacking)).toBe(false));

test('every package that runs with the command, or builds it on an install from git, admits all that engines does', () => {
  const builders = ['assemblyscript', 'esbuild', 'rolldown', 'typescript', 'vite'].map(
    (name) => `node_modules/${name}`,
  );
  const needed = Object.keys(dependencies).filter((path) => !dependencies[path].dev);
  expect(needed).toContain('node_modules/tinypool');
  expect([...needed, ...builders].filter((path) => !subset(range, dependencies[path].engines?.node ?? '*'))).toEqual(
    [],
  );
});

test('the lock file and the README name the same versions', () => {
  expect(own.engines.node).toBe(range);
  for (const { major, minor } of range.split('||').map((part) => minVersion(part))) {
    expect(read('README.md')).toContain(`${major}.${minor}`);
  }
});
