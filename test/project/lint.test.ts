import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const project = mkdtempSync(join(tmpdir(), 'turnwise-lint-'));
for (const name of ['biome.json', '.gitignore', 'lint']) cpSync(name, join(project, name), { recursive: true });
afterAll(() => rmSync(project, { recursive: true }));

/** The lines that the rule against the host's maths objects to. */
function refused(folder, lines) {
  mkdirSync(join(project, folder), { recursive: true });
  writeFileSync(join(project, folder, 'sample.ts'), lines.join('\n'));
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const flags = ['--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', folder, ...flags], { cwd: project, encoding: 'utf8' });
  const numbers = [...stdout.matchAll(/title=plugin,.*?line=(\d+)/g)].map((match) => Number(match[1]));
  return lines.filter((_, index) => numbers.includes(index + 1));
}

const HOST = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'pow', 'exp', 'log', 'hypot', 'cbrt', 'random']
  .map((name) => `a = Math.${name}(a);`)
  .concat('a = a ** 3;', 'a **= 3;', 'a = [a].map(Math.sin)[0];');
const EXACT = ['export let a = 1;', 'a = Math.sqrt(a) * Math.PI;', 'a *= Math.floor(a);'];

test.each(['kernel', 'src/world', 'src/plan', 'src/scene', 'src/math'])(
  "the linter keeps the host's maths out of %s",
  (folder) => {
    expect(refused(folder, [...EXACT, ...HOST])).toEqual(HOST);
  },
);

test('the pure functions may use it', () => {
  expect(refused('src/steer', [...EXACT, ...HOST])).toEqual([]);
});
