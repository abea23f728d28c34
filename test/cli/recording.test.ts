// What run can add to a recording, and to its measures.
import { createWorld } from 'turnwise/3d';
import { MEASURES, watch } from 'turnwise/lab';
import { expect, test } from 'vitest';
import { readCsv } from '../../src/cli/csv.ts';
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
