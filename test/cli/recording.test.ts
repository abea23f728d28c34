// What run can add to a recording, and to its measures.
import { createWorld } from 'turnwise/3d';
import { watch } from 'turnwise/lab';
import { expect, test } from 'vitest';
import { readCsv } from '../../src/cli/csv.ts';
import { MEASURES } from '../../src/lab/measures.ts';
import { fish, workspace } from './workspace.ts';

const BOX = { width: 10, height: 20, depth: 30 };

test('--unwrap follows a straight line over many edges, however fast and however seldom it is recorded', async () => {
  const { run, read, write } = workspace();
  const direction = { x: -2 / 7, y: 3 / 7, z: 6 / 7 };
  const agents = [1, 2].map((at) => ({ x: at, y: at, z: at, direction }));
  write(
    'scene.json',
    JSON.stringify({ ...BOX, dt: 1, species: { a: { speed: 2, agents }, b: { speed: 21, agents } } }),
  );
  await run('run', 'scene.json', '--steps', '60', '--every', '20', '--out', 'a.csv', '--unwrap');
  const [, ...rows] = readCsv(read('a.csv').trimEnd());
  expect(rows).toHaveLength(16);
  for (const [, time, species, id, ...cells] of rows) {
    const expected = Object.values(direction).map((part) => 1 + (id % 2) + part * time * (species === 'a' ? 2 : 21));
    expect(cells.slice(0, 3).map(Number)).toEqual(expected.map((value) => expect.closeTo(value, 3)));
  }
});

test("--measure all gives a watcher's measures, and the metadata repeats the run and stays true", async () => {
  const { run, read, write, refused } = workspace();
  const scene = { width: 90, height: 90, depth: 90, species: { fish, rock: { count: 2 } } };
  write('scene.json', JSON.stringify(scene));
  const world = createWorld({ ...scene, seed: 4 });
  const watcher = watch(world, { measures: Object.keys(MEASURES), range: 30, bins: 6 });
  while (world.steps < 20) {
    world.step();
    watcher.update();
  }
  const args = ['--steps', '20', '--measure', 'all', '--range', '30', '--bins', '6', '--json', '--out', 'a.npy'];
  const { stdout } = await run('run', 'scene.json', '--seed', '4', ...args, '--metadata');
  expect(JSON.parse(stdout)).toEqual(watcher.read());

  const metadata = JSON.parse(read('a.npy.json'));
  expect(metadata).toMatchObject({ seeds: [4], recording: { dt: 1 / 60, species: { fish: 40, rock: 2 } } });
  write('again.json', JSON.stringify(metadata.scene));
  expect((await run('run', 'again.json', ...args)).stdout).toBe(stdout);
  expect(JSON.parse(read('a.npy.json')).command).toContain('again.json');

  write('b.npy.json', '{ "mine": 1 }');
  await refused(['run', 'scene.json', '--out', 'b.npy', '--metadata'], /b\.npy\.json exists and is not metadata/);
});

test('a CSV holds the traits, and measure gives a plugin those that everyone has', async () => {
  const { run, read, write } = workspace();
  const steer = [{ rule: 'formula', set: { x: 'self.x + 1' } }];
  const a = { speed: 1, steer, traits: { x: 0 }, agents: [3, 5].map((x) => ({ x, y: 1, traits: { x } })) };
  const b = { speed: 1, count: 1, traits: { time: 0.5, x: 10 } };
  write('scene.json', JSON.stringify({ species: { a, b } }));
  const measures =
    'total: ({ traits }) => traits.x.reduce((a, b) => a + b), own: ({ traits }) => traits.time?.[0] ?? null';
  write('my.mjs', `export const measures = { ${measures} };`);
  await run('run', 'scene.json', '--steps', '2', '--out', 'a.csv');
  const lines = readCsv(read('a.csv')).map((cells) => cells.slice(7).join());
  expect(lines.join(' ')).toBe('traits.x,traits.time 3, 5, 10,0.5 4, 6, 10,0.5 5, 7, 10,0.5');
  const measure = async (...flags) =>
    JSON.parse((await run('measure', 'a.csv', '--plugin', 'my.mjs', '--json', ...flags)).stdout);
  expect(await measure()).toMatchObject({ total: 20, own: null });
  expect(await measure('--species', 'b')).toMatchObject({ total: 10, own: 0.5 });
});

test.each([
  [['a,b'], 4],
  [['a, c'], 9],
  [['b', 'a,b', 'c,a'], 15],
])('--species %j means the same to sweep, run and measure', async (entries, count) => {
  const { run, write } = workspace();
  const species = Object.fromEntries(['a', 'b', 'a,b', 'c'].map((name, at) => [name, { count: 2 ** at, speed: 1 }]));
  write('scene.json', JSON.stringify({ species }));
  const flags = entries.flatMap((entry) => ['--species', entry]);
  const [header, row] = readCsv((await run('sweep', 'scene.json', '--steps', '1', ...flags)).stdout);
  const ran = JSON.parse((await run('run', 'scene.json', '--steps', '0', '--out', 'a.csv', '--json', ...flags)).stdout);
  const measured = JSON.parse((await run('measure', 'a.csv', '--json', ...flags)).stdout);
  expect([Number(row[header.indexOf('count')]), ran.count, measured.count]).toEqual([count, count, count]);
});

test('run links groups at --group-distance, and refuses a species that the scene lacks', async () => {
  const { run, refused, write } = workspace();
  const agents = [0, 10, 40].map((x) => ({ x, y: 0 }));
  write('scene.json', JSON.stringify({ species: { a: { speed: 1, agents } } }));
  const groupsAt = async (distance) =>
    JSON.parse((await run('run', 'scene.json', '--steps', '0', '--json', '--group-distance', distance)).stdout)
      .groupCount;
  expect([await groupsAt('5'), await groupsAt('20'), await groupsAt('35')]).toEqual([3, 2, 1]);
  await refused(['run', 'scene.json', '--species', 'b', '--out', 'a.csv'], /species must be one of a; got "b"/);
});

test.each(['a.csv', 'a.npy'])('%s is measured whole, whichever species its run measured', async (out) => {
  const { run, write } = workspace();
  const species = { a: { count: 3, speed: 1 }, b: { count: 5, speed: 1 }, rock: { count: 9 } };
  write('scene.json', JSON.stringify({ species }));
  await run('run', 'scene.json', '--steps', '3', '--species', 'a', '--out', out, '--metadata');
  expect(JSON.parse((await run('measure', out, '--json')).stdout).count).toBe(8);
});
