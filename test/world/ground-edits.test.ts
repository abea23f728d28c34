import { createWorld, keep, restoreWorld, wander } from 'turnwise/world';
import { describe, expect, test, vi } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { runnerOf } from '../../src/world/api/runner-of.ts';
import { tilesOf } from '../../src/world/inspect/index.ts';
import { run, worldOf } from './support.ts';
import { randomObstacles } from './terrain.ts';

const ROOM = {
  edges: 'wall',
  tiles: { size: 10, rows: ['....', '.~#.', '....'], legend: { '~': { layer: 'water' } } },
  species: { a: { radius: 2, steer: [keep()], agents: [{ x: 6, y: 5 }] } },
};
const withRows = (scene, rows) => ({ ...scene, tiles: { ...scene.tiles, rows } });
const terrainOf = (world, name) => {
  const { ground, store } = runnerOf(world).engine;
  return ground.terrainOf(store.find(name));
};

describe('setTile', () => {
  test('shows in tile, the scene and snapshots, and moves who is in the way', () => {
    const world = worldOf(ROOM);
    const before = world.scene;
    world.setTile(0, 0, '~');
    expect([world.tile(0, 0), world.tile(2, 1), world.tile(4, 0), world.tile(0, -1)]).toEqual([
      '~',
      '#',
      undefined,
      undefined,
    ]);
    expect(world.agents('a')[0].x).toBeCloseTo(12, 3);
    expect([before.tiles.rows[0], world.scene.tiles.rows[0]]).toEqual(['....', '~...']);
    expect(world.scene).toBe(world.scene);
    expect(Object.isFrozen(world.scene.tiles.rows)).toBe(true);
    expect(createWorld(JSON.parse(JSON.stringify(world.scene))).tile(0, 0)).toBe('~');
    expect(restoreWorld(world.snapshot()).scene.tiles).toEqual(world.scene.tiles);
  });

  test('keeps tile numbers and emoji, and writes a tile in the form of its row', () => {
    const world = worldOf({ tiles: { size: 1, rows: [[0, 7, 9], '🌲..'], legend: { '🌲': {}, 12: { speed: 0.5 } } } });
    world.setTile(0, 0, '#');
    world.setTile(1, 0, 8);
    world.setTile(1, 1, 5);
    expect([world.tile(2, 0), world.tile(0, 1)]).toEqual([9, '🌲']);
    expect(world.scene.tiles.rows).toEqual([[1, 8, 9], '🌲#.']);
    expect(world.tile(1, 1)).toBe('#');
    expect(() => world.setTile(2, 1, 12)).toThrow(/like the rest of row 1/);
  });

  test.each([
    [[4, 0, '#'], /column must be a whole number from 0 to 3/],
    [[0, 0.5, '#'], /row must be a whole number from 0 to 2/],
    [[NaN, 0, '#'], /column must be/],
    [[0, 0, 'x'], /tile must be one of "#", ".", " ", "~"/],
    [[0, 0, '##'], /tile must be/],
    [[0, 0, undefined], /tile must be/],
  ])('refuses %j and changes nothing', (given, message) => {
    const world = worldOf(ROOM);
    const before = world.snapshot();
    expect(() => world.setTile(...given)).toThrow(message);
    expect(world.snapshot()).toEqual(before);
  });

  test('refuses to take the last room, and a world with no map', () => {
    const world = worldOf(withRows(ROOM, ['.#']));
    const before = world.snapshot();
    expect(() => world.setTile(0, 0, '#')).toThrow('The tiles leave no room for an agent of "a", whose radius is 2.');
    expect(() => world.setScene(withRows(ROOM, ['##']))).toThrow(/no room/);
    expect([world.snapshot(), tilesOf(world).revision, tilesOf(world).cells[0]]).toEqual([before, 0, 0]);
    expect(() => worldOf({}).setTile(0, 0, '#')).toThrow('Cannot set a tile: the scene has no tiles.');
  });

  test('moves no memory and keeps the sort', () => {
    const world = worldOf(ROOM);
    const { store } = runnerOf(world).engine;
    const [{ table }] = store.populations;
    table.sort();
    const { resizes } = store;
    world.setTile(3, 2, '#');
    expect([store.resizes, table.isSorted]).toEqual([resizes, true]);
  });

  test('a renderer learns what changed, or that it must draw everything', () => {
    const world = worldOf(ROOM);
    const tiles = tilesOf(world);
    world.setTile(3, 0, '#');
    const { revision } = tiles;
    world.setTile(3, 0, '#');
    world.setTile(1, 2, '#');
    expect([tiles.changedSince(0), tiles.changedSince(revision)]).toEqual([[3, 9], [9]]);
    for (let edit = 0; edit < 8200; edit++) world.setTile(3, 2, edit % 2 ? '.' : '#');
    expect([tiles.changedSince(revision), tiles.changedSince(tiles.revision - 1)]).toEqual([undefined, [11]]);
  });
});

test('the navigator is told the boxes that changed, and no others', () => {
  const world = worldOf(ROOM);
  const told = vi.spyOn(Object.getPrototypeOf(runnerOf(world).engine.navigator), 'groundChanged');
  const boxesOf = (change) => {
    told.mockClear();
    change();
    return told.mock.calls.flatMap(([boxes]) =>
      boxes.map(({ left, top, right, bottom }) => [left, top, right, bottom]),
    );
  };
  const faster = (speed) => ({ ...world.scene, species: { a: { ...ROOM.species.a, speed } } });
  expect(boxesOf(() => world.setTile(3, 2, '#'))).toEqual([[30, 20, 40, 30]]);
  expect(boxesOf(() => world.setTile(0, 0, ' '))).toEqual([]);
  expect(boxesOf(() => world.addObstacle({ shape: 'circle', x: 30, y: 5, radius: 2 }))).toEqual([[28, 3, 32, 7]]);
  expect(boxesOf(() => world.setScene(faster(5)))).toEqual([]);
  expect(boxesOf(() => world.setScene(withRows(faster(5), ROOM.tiles.rows)))).toEqual([[30, 20, 40, 30]]);
  expect(boxesOf(() => world.setScene(withRows(faster(6), ['....', '..#.', '....'])))).toEqual([[10, 10, 20, 20]]);
  expect(boxesOf(() => world.removeObstacle(world.obstacles[0]))).toEqual([[28, 3, 32, 7]]);
  told.mockRestore();
});

describe('the nearest free spot is never on the far side of a wall', () => {
  const wall = { shape: 'rect', x: 300, y: 0, width: 16, height: 600 };
  const building = { shape: 'rect', x: 236, y: 200, width: 64, height: 64 };
  const species = (speed) => ({ a: { radius: 5, speed, agents: [{ x: 294, y: 232 }] } });
  const scene = { edges: 'wall', obstacles: [wall], species: species(1) };

  test.each([
    ['addObstacle', (world) => world.addObstacle(building)],
    ['setScene', (world) => world.setScene({ ...scene, obstacles: [wall, building] })],
    [
      'setScene with new settings',
      (world) => world.setScene({ ...scene, obstacles: [wall, building], species: species(2) }),
    ],
  ])('%s', (_, build) => {
    const world = worldOf(scene);
    build(world);
    const [{ x, y }] = world.agents('a');
    expect([x, Math.abs(y - 232)]).toEqual([294, expect.closeTo(37, 2)]);
  });

  test('setTile, at the end of a passage', () => {
    const rows = ['.......', '#####..', '....#..', '#####..'];
    const world = worldOf({ edges: 'wall', tiles: { size: 16, rows }, species: { a: { radius: 2 } } });
    const agent = world.add('a', { x: 61, y: 35 });
    world.addObstacle({ shape: 'rect', x: 0, y: 32, width: 8, height: 16 });
    for (const column of [3, 2]) world.setTile(column, 2, '#');
    expect([agent.x, agent.y]).toEqual([expect.closeTo(30, 2), 35]);
  });

  test('setScene, when the way out goes round two corners', () => {
    const rows = ['.........', '#####.###', '#.....#..', '#.#####..', '#.....#..', '#######..'];
    const scene = { edges: 'wall', tiles: { size: 16, rows }, species: { a: { radius: 3 } } };
    const world = worldOf(scene);
    const agent = world.add('a', { x: 90, y: 72 });
    world.setScene(withRows(scene, rows.with(4, '#######..').with(3, '#######..').with(2, '###...#..')));
    expect([Math.floor(agent.x / 16), Math.floor(agent.y / 16)]).toEqual([3, 2]);
  });

  test('add, in a slot that is too narrow', () => {
    const world = worldOf({ ...scene, obstacles: [wall, { ...building, width: 60 }] });
    expect(world.add('a', { x: 298, y: 232 }).x).toBeLessThan(300);
  });

  test('unless its own side has no room left', () => {
    const world = worldOf({ edges: 'wall', tiles: { size: 16, rows: ['.#.'] }, species: { a: { radius: 2 } } });
    const agent = world.add('a', { x: 8, y: 8 });
    world.setTile(0, 0, '#');
    expect(agent.x).toBeCloseTo(34, 2);
  });
});

describe('a terrain', () => {
  const building = { shape: 'rect', x: 32, y: 32, width: 48, height: 48 };
  const rows = ['.......', '.......', '..###..', '..###..', '..###..', '.......', '.......'];

  test.each([{ obstacles: [building] }, { tiles: { size: 16, rows } }])(
    'gives a free spot on each side of a building',
    (ground) => {
      const terrain = terrainOf(worldOf({ ...ground, edges: 'open', species: { a: {} } }), 'a');
      const spots = Array.from(terrain.freeSpots(50, 54, 4), ({ x, y }) => [Math.round(x), Math.round(y)]);
      expect(spots).toEqual([
        [28, 54],
        [50, 28],
        [50, 84],
        [84, 54],
      ]);
      expect([...terrain.freeSpots(50, 54, 4, 25)]).toHaveLength(1);
      expect([...terrain.freeSpots(5, 5, 4)]).toEqual([{ x: 5, y: 5 }]);
    },
  );

  test('gives free spots all round a circle', () => {
    const world = worldOf({ obstacles: [{ shape: 'circle', x: 100, y: 100, radius: 30 }], species: { a: {} } });
    expect([...terrainOf(world, 'a').freeSpots(100, 100, 4)]).toHaveLength(8);
  });

  test('is shared by species that pass the same layers, and keeps the outlines of obstacles that stay', () => {
    const species = { a: { passes: ['x', 'y'] }, b: { passes: ['y', 'x'] }, c: {} };
    const world = worldOf({ obstacles: [building, { ...building, layer: 'x' }], species });
    const [a, b, c] = ['a', 'b', 'c'].map((name) => terrainOf(world, name));
    expect(a).toBe(b);
    expect([a.obstacles.length, c.obstacles.length]).toEqual([1, 2]);
    const tower = { shape: 'circle', x: 200, y: 200, radius: 9 };
    expect([a.withObstacles([tower]).isFree(200, 200, 1), a.isFree(200, 200, 1)]).toEqual([false, true]);
    world.addObstacle(tower);
    expect(terrainOf(world, 'c').outlines[0]).toBe(a.outlines[0]);
  });
});

test.each(['wrap', 'wall', 'open'])('after many edits, obstacles act as in a world built with them (%s)', (edges) => {
  const random = seeded(7);
  const a = { count: 40, radius: 1, speed: 400, steer: [wander()] };
  const world = worldOf({ width: 400, height: 300, edges, obstacles: randomObstacles(random, 150, 8), species: { a } });
  for (let edit = 0; edit < 120; edit++) {
    if (random(0, 1) < 0.55) world.addObstacle(randomObstacles(random, 1, 8)[0]);
    else world.removeObstacle(world.obstacles[Math.floor(random(0, world.obstacles.length))]);
  }
  const fresh = restoreWorld(world.snapshot());
  for (let ray = 0; ray < 300; ray++) {
    const [from, to] = [0, 1].map(() => ({ x: random(0, 400), y: random(0, 300) }));
    expect(world.raycast(from, to)).toEqual(fresh.raycast(from, to));
  }
  expect(run(world, 30).hash()).toBe(run(fresh, 30).hash());
});
