// The command, given 3D scenes.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { createWorld } from 'turnwise/3d';
import { watch } from 'turnwise/lab';
import { describe, expect, test } from 'vitest';
import { fish, workspace } from './workspace.ts';

const scene = { width: 200, height: 200, depth: 150, species: { fish } };

function withScene(given = scene) {
  const place = workspace();
  place.write('3d.json', JSON.stringify(given));
  return place;
}

function measured(given, steps) {
  const world = createWorld(given);
  const watcher = watch(world);
  while (world.steps < steps) {
    world.step();
    watcher.update();
  }
  return watcher.read();
}

test('--set depth makes a 2D scene 3D, and the measures are those of the library', async () => {
  const sets = ['--set', 'species.fish.maxPitch=20deg', '--set', 'depth=150'];
  const { stdout } = await workspace().run('run', 'scene.json', '--steps', '20', '--seed', '5', ...sets, '--json');
  const expected = measured({ ...scene, seed: 5, species: { fish: { ...fish, maxPitch: '20deg' } } }, 20);
  expect(JSON.parse(stdout)).toEqual(expected);
});

test('a file that names the 3D schema is 3D without a depth, in a run, after --set and in a sweep', async () => {
  const given = { $schema: './node_modules/turnwise/scene-3d.schema.json', width: 200, species: { fish } };
  const { run, read, refused } = withScene(given);
  const plain = await run('run', '3d.json', '--steps', '9', '--json');
  expect(JSON.parse(plain.stdout)).toEqual(measured(given, 9));

  const expected = measured({ ...given, species: { fish: { ...fish, maxPitch: 0.2 } } }, 9);
  const set = await run('run', '3d.json', '--steps', '9', '--set', 'species.fish.maxPitch=0.2', '--json');
  expect(JSON.parse(set.stdout)).toEqual(expected);
  const grid = ['--vary', 'species.fish.maxPitch=0.2,1', '--steps', '9', '--average', '1', '--jobs', '1'];
  await run('sweep', '3d.json', ...grid, '--out', 'a.csv');
  const [header, row] = read('a.csv')
    .split('\n')
    .map((line) => line.split(','));
  expect(+row[header.indexOf('nearestDistance')]).toBeCloseTo(expected.nearestDistance, 4);
  await refused(['run', '3d.json', '--set', 'species.fish.steer[0].rule=flow'], /2D only.*the 3D "\$schema"/);
});

test('recordings hold z, and a CSV the direction too', async () => {
  const { run, read, path } = withScene();
  for (const out of ['a.csv', 'a.npy']) await run('run', '3d.json', '--steps', '4', '--every', '2', '--out', out);
  const world = createWorld(scene);
  const expected = [0, 2, 4].flatMap((step) => {
    while (world.steps < step) world.step();
    return world.agents('fish').map(({ x, y, z, direction }) => [x, y, z, direction.x, direction.y, direction.z]);
  });
  const [header, ...lines] = read('a.csv').trimEnd().split('\n');
  expect(header).toBe('frame,time,species,id,x,y,z,hx,hy,hz');
  const rows = lines.map((line) => line.split(',').slice(4).map(Math.fround));
  expect(rows).toEqual(expected.map((row) => row.map((value) => expect.closeTo(value, 6))));

  const npy = readFileSync(path('a.npy'));
  const start = 10 + npy.readUInt16LE(8);
  expect(npy.toString('latin1', 0, start)).toContain("'shape': (3, 40, 3)");
  const floats = new Float32Array(Uint8Array.from(npy.subarray(start)).buffer);
  expect([...floats]).toEqual(expected.flatMap((row) => row.slice(0, 3)));
});

test('a sweep varies 3D fields on workers, its shards merge, and another depth is another scene', async () => {
  const { run, read, refused } = withScene();
  const grid = [
    '--vary',
    'depth=50,150',
    '--vary',
    'species.fish.maxPitch=10deg,80deg',
    '--steps',
    '9',
    '--average',
    '1',
  ];
  await run('sweep', '3d.json', ...grid, '--jobs', '2', '--out', 'all.csv');
  const [header, ...rows] = read('all.csv')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  expect(rows).toHaveLength(4);
  for (const row of rows) {
    const { nearestDistance } = measured(
      { ...scene, depth: +row[1], species: { fish: { ...fish, maxPitch: `${row[2]}deg` } } },
      9,
    );
    expect(+row[header.indexOf('nearestDistance')]).toBeCloseTo(nearestDistance, 4);
  }
  for (const k of [1, 2])
    await run('sweep', '3d.json', ...grid, '--jobs', '1', '--shard', `${k}/2`, '--out', `${k}.csv`);
  expect((await run('merge', '2.csv', '1.csv')).stdout).toBe(read('all.csv'));
  await refused(['sweep', '3d.json', ...grid, '--set', 'depth=151', '--out', 'all.csv'], /a different scene/);
});

test.each([
  ['run flat.json', /flat\.json:1:\d+: .*"sphere".*add "depth"/, 1],
  [
    'run scene.json --set species.fish.steer[0]={"rule":"follow","path":[[0,0,0],[1,1,1]]}',
    /--set .*a point.*add "depth"/,
    1,
  ],
  [
    'run scene.json --set species.fish.steer[0]={"rule":"formula","pull":"mean(cross(self.direction,toward))"}',
    /rate \* dt\)\.\n$/,
    1,
  ],
  ['run scene.json --set species.fish.steer[0]={"rule":"formula","pull":"vec(0,0,1)"}', /add "depth"/, 1],
  ['run scene.json --set species.fish.speed=-1', /got -1\.\n$/, 1],
  ['sweep scene.json --vary species.fish.maxPitch=0,1', /At species\.fish\.maxPitch=0: .*add "depth"/, 1],
  ['run 3d.json --set species.fish.steer[0].rule=flow', /"flow".*2D only.*because it has "depth"/, 1],
  ['render scene.json --view y --out a.svg', /--view is for a 3D scene/, 1],
  ['render 3d.json --view 30,20 --out a.svg', /elevation from -90deg to 90deg/, 2],
])('%s is refused', async (line, message, code) => {
  const { write, refused } = withScene();
  write('flat.json', JSON.stringify({ obstacles: [{ shape: 'sphere', x: 1, y: 1, z: 1, radius: 1 }] }));
  await refused(line.split(' '), message, code);
});

describe('render', () => {
  const cube = { width: 100, height: 100, depth: 100, edges: 'wall' };
  /** From along an axis, a picture of 106 pixels has one for each unit, and a margin of 3. */
  async function render(given, out, ...args) {
    const { run, path } = withScene({ ...cube, ...given });
    await run('render', '3d.json', '--size', '106', '--steps', '0', '--out', out, ...args);
    return readFileSync(path(out));
  }
  const still = (radius, ...points) => ({ radius, agents: points.map(([x, y, z]) => ({ x, y, z })) });
  const circlesOf = (svg) =>
    [...String(svg).matchAll(/<circle cx="(.+?)" cy="(.+?)" r=".+?" fill="#(.+?)"/g)].map(([, x, y, color]) => ({
      at: [x - 3, y - 3],
      light: Buffer.from(color, 'hex').reduce((a, b) => a + b),
    }));

  test.each([
    ['y', { x: 0, y: 1, z: 0 }, [10, 40]],
    ['90deg,0', { x: 0, y: 1, z: 0 }, [60, 80]],
    ['0,0', { x: 0, y: 0, z: 1 }, [10, 60]],
    ['z', { x: 1, y: 0, z: 0 }, [80, 90]],
  ])('from %s, with %j up, the point (10, 20, 40) is at %j', async (view, up, at) => {
    const svg = await render({ up, species: { a: still(2, [10, 20, 40]) } }, 'a.svg', '--view', view);
    expect(circlesOf(svg).map((circle) => circle.at)).toEqual([at]);
  });

  test('what is farther is drawn first, and dimmer', async () => {
    const species = { a: still(2, [10, 50, 90], [20, 50, 10], [30, 50, 50]) };
    const circles = circlesOf(await render({ species }, 'a.svg', '--view', 'z'));
    expect(circles.map(({ at }) => at[0])).toEqual([20, 30, 10]);
    expect(circles[0].light).toBeLessThan(circles[1].light);
    expect(circles[1].light).toBeLessThan(circles[2].light);
  });

  test('a PNG hides the agent behind a sphere, and shows the one before it', async () => {
    const obstacles = [{ shape: 'sphere', x: 50, y: 50, z: 50, radius: 30 }];
    const pictures = await Promise.all(
      [{}, { a: still(4, [40, 50, 8], [60, 50, 92]) }].map((species) =>
        render({ obstacles, species }, 'a.png', '--view', 'z'),
      ),
    );
    const [empty, full] = pictures.map((png) => PNG.sync.read(png).data);
    const colorAt = (data, x) => data.readUInt32BE(4 * (53 * 106 + x + 3));
    expect([40, 60].map((x) => colorAt(full, x) === colorAt(empty, x))).toEqual([true, false]);
    expect([17, 23].map((x) => colorAt(empty, x) === colorAt(empty, 10))).toEqual([true, false]);
  });

  test('a trail leaves by a wrapped face, and does not streak across the picture', async () => {
    const agents = [{ x: 50, y: 50, z: 85, direction: { x: 0, y: 0, z: 1 } }];
    const given = { edges: 'wrap', dt: 1, species: { a: { speed: 10, agents } } };
    const svg = await render(given, 'a.svg', '--view', '-x', '--steps', '2', '--every', '1', '--trail', '2');
    expect(
      String(svg)
        .match(/M[\d-]+ 53 [\d-]+ 53/g)
        .sort(),
    ).toEqual(['M-2 53 8 53', 'M88 53 98 53', 'M98 53 108 53']);
  });

  test('an open world keeps every agent in view, however far they go', async () => {
    const svg = await render({ edges: 'open', species: { a: { count: 9, speed: 900 } } }, 'a.svg', '--steps', '99');
    const darts = [...String(svg).matchAll(/points="([^"]*)"/g)].map(([, points]) => points.split(' ').map(Number));
    expect(darts).toHaveLength(9);
    expect(darts.flat().every((value) => value > 0 && value < 106)).toBe(true);
    expect(Math.max(...darts.flat()) - Math.min(...darts.flat())).toBeGreaterThan(40);
  });
});
