import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { readCsv } from '../../src/cli/csv.ts';
import { loadPlugin } from '../../src/cli/plugin.ts';
import { chart, plottedMeasure } from '../../src/cli/sweep/chart.ts';
import { mergeShards } from '../../src/cli/sweep/merge.ts';
import { formatTable } from '../../src/cli/sweep/table.ts';
import { workspace } from './workspace.ts';

const NAME = '=<b>"x", mean';
const PLUGIN = `
export const rules = { 'my:east': (_, pull) => { pull.x = 1; } };
export const measures = { ${JSON.stringify(NAME)}: ({ x, count }) => x.reduce((a, b) => a + b) / count, none: () => null };
`;
/** Two agents that go east from x = 10 and 30, a length a step at a speed of 2. */
const agents = [10, 30].map((x) => ({ x, y: 50, heading: 0 }));
const scene = { dt: 0.5, species: { ant: { agents, speed: 2, steer: [{ rule: 'my:east' }] } } };
const SWEEP = ['sweep', 'scene.json', '--plugin', 'my.mjs', '--vary', 'species.ant.speed=2,4', '--steps', '10'];
const MEASURED = [...SWEEP, '--every', '2', '--measure', 'binderCumulant,speed'];

const { run, read, write, path, refused } = workspace();
write('scene.json', JSON.stringify(scene));
write('my.mjs', PLUGIN);

test("run and render take a plugin's rules, and run its measures", async () => {
  const args = ['scene.json', '--plugin', 'my.mjs', '--steps', '5'];
  const { stdout } = await run('run', ...args, '--json', '--measure', NAME);
  expect(JSON.parse(stdout)).toMatchObject({ polarization: 1, [NAME]: 25, none: null });
  await run('render', ...args, '--out', 'a.svg');
  expect(read('a.svg')).toContain('<svg');
});

test('a scene alone loads no code, and says what it needs', () =>
  refused(['run', 'scene.json'], /scene\.json:1:\d+: Unknown rule "my:east".*--plugin/));

describe('a sweep', () => {
  let whole: string;
  beforeAll(async () => {
    await run(...MEASURED, '--jobs', '2', '--out', 'whole.csv', '--metadata');
    whole = read('whole.csv');
  });

  test('takes rules and measures on its workers, in columns after the usual ones', () => {
    const [header, ...rows] = readCsv(whole.trimEnd());
    const from = header.indexOf('flips');
    expect(header.slice(from)).toEqual(['flips', 'speed', 'binderCumulant', `'${NAME}`, 'none', 'sweep']);
    // The readings are at steps 6, 8 and 10.
    expect(rows.map((row) => row.slice(from + 1, -1))).toEqual([
      ['2', '0.6666667', '28', ''],
      ['4', '0.6666667', '36', ''],
    ]);
  });

  test('says beside its CSV how it was made', () => {
    const sha256 = createHash('sha256').update(PLUGIN).digest('hex');
    const metadata = JSON.parse(read('whole.csv.json'));
    expect(metadata).toMatchObject({ scene, seeds: [1], plugin: { path: 'my.mjs', sha256 } });
    expect(whole).toContain(`,${metadata.sweep}\n`);
    expect(metadata.sweep.split('/')[0]).toBe(metadata.release);
  });

  test("merges and plots a plugin's columns, and refuses the work of an edited plugin", async () => {
    for (const index of [1, 2]) await run(...MEASURED, '--shard', `${index}/2`, '--out', `${index}.csv`);
    const table = mergeShards([path('2.csv'), path('1.csv')]);
    expect(formatTable(table)).toBe(whole);
    expect(await chart(table, NAME)).toContain('=&lt;b&gt;"x", mean');
    expect(() => plottedMeasure(table, ['sped'])).toThrow(/Did you mean "speed"/);
    const plotted = [undefined, ['all'], ['none, speed'], ['speed', NAME, 'all']].map((asked) =>
      plottedMeasure(table, asked),
    );
    expect(plotted).toEqual(['polarization', 'polarization', 'speed', NAME]);
    write('my.mjs', PLUGIN.replace('pull.x = 1', 'pull.x = -1'));
    await refused([...MEASURED, '--out', 'whole.csv'], /whole\.csv holds work from a different grid.*plugin/);
  });

  test('refuses a curve, and a measure with the name of another column', async () => {
    await refused([...SWEEP, '--measure', 'pairDistribution'], /must be a single number/, 2);
    await refused([...SWEEP, '--vary', 'none:width=100'], /cannot be named "none"/, 2);
  });
});

test.each(
  [
    ['export const rule = {};', /bad0\.mjs: It must export `rules`, `measures` or both/],
    ['export const measures = { milling: () => 1 };', /no built-in measure's; got "milling"/],
    ['export const measures = [() => 1];', /measures must be an object of functions/],
    ['export const measures = { "a\\nb": () => 1 };', /name must be one line/],
    ['export const rules = () => {};', /rules must be an object of functions/],
    ['throw new Error("oops");', /bad5\.mjs.*: oops/],
    ['export const rules = { hide() {} };', /--plugin .*bad6\.mjs: .*with a colon/],
  ].map((row, index) => [...row, index]),
)('the plugin %s is refused', async (text, message, index) => {
  write(`bad${index}.mjs`, text);
  await expect(loadPlugin(path(`bad${index}.mjs`))).rejects.toThrow(message);
});

test('a plugin that never finishes loading is refused with a message', () => {
  write('stalls.mjs', 'await new Promise(() => {});');
  return refused(['run', 'scene.json', '--plugin', 'stalls.mjs'], /stalls\.mjs: It never finished loading/);
});

test('a plugin that never finishes loading in a worker alone is refused too', () => {
  const stall = "import { isMainThread } from 'node:worker_threads'; if (!isMainThread) await new Promise(() => {});";
  write('worker.mjs', stall + PLUGIN);
  const args = ['sweep', 'scene.json', '--plugin', 'worker.mjs', '--seeds', '2', '--jobs', '2'];
  return refused(args, /worker\.mjs: It never finished loading/);
});

test('a measure that throws is named with its line', () => {
  write('throws.mjs', 'export const measures = {\n  phase: ({ traits }) => traits.phase[0],\n};');
  return refused(['run', 'vicsek', '--steps', '0', '--plugin', 'throws.mjs'], /"phase" threw: throws\.mjs:2: /);
});

test.each(['file', 'frame', 'time'])('measure keeps its own column %s from a plugin', (name) => {
  write(`${name}.mjs`, `export const measures = { ${name}: () => 1 };`);
  return refused(['measure', 'a.csv', '--plugin', `${name}.mjs`], RegExp(`cannot be named "${name}"`), 2);
});

test('the shards of release 0.1 merge to the bytes that it gave', () => {
  const saved = (name) => fileURLToPath(new URL(`../formats/v1/${name}.csv`, import.meta.url));
  expect(formatTable(mergeShards([saved('shard-2'), saved('shard-1')]))).toBe(readFileSync(saved('sweep'), 'utf8'));
});
