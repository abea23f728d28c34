import { head, keep, restoreWorld, wander } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { run, worldOf } from './support.ts';

const FRAME = { width: 400, height: 400, edges: 'wall' };
const RECT = { shape: 'rect', x: 200, y: 0, width: 200, height: 400 };
/** Each has a wall whose face is at x = 200. */
const GROUNDS = {
  tiles: { ...FRAME, tiles: { size: 100, rows: Array(4).fill('..##') } },
  obstacle: { ...FRAME, obstacles: [RECT] },
  border: { ...FRAME, width: 200 },
};
const BALL = { radius: 10, speed: 60 * Math.SQRT2, steer: [keep()] };

function listen(world) {
  const hits = [];
  world.on('hit', 'a', (agent, hit) => hits.push({ id: agent.id, step: world.steps, ...hit }));
  return hits;
}

describe.each(Object.keys(GROUNDS))('against %s', (kind) => {
  const start = (onWall) => {
    const world = worldOf({ ...GROUNDS[kind], species: { a: { ...BALL, onWall } } });
    return { world, agent: world.add('a', { x: 169.5, y: 100, heading: Math.PI / 4 }), hits: listen(world) };
  };

  test.each([
    ['slide', [190, 160], 1],
    ['stop', [190, 120.5], 1],
    ['bounce', [150.5, 160], 3],
  ])('a body can %s, and it hits once', (onWall, [x, y], eighths) => {
    const { world, agent, hits } = start(onWall);
    run(world, 60);
    expect([agent.x, agent.y, agent.heading]).toEqual(
      [x, y, (eighths * Math.PI) / 4].map((value) => expect.closeTo(value, 2)),
    );
    expect(hits).toEqual([
      {
        ...{ id: agent.id, step: 21, x: expect.closeTo(190, 2), y: expect.closeTo(120.5, 2) },
        ...{ distance: expect.closeTo(Math.SQRT1_2, 2), normal: { x: -1, y: 0 } },
        ...{ tiles: { tile: { column: 2, row: 1 } }, obstacle: { obstacle: RECT }, border: {} }[kind],
      },
    ]);
  });

  test('it hits again at the next wall, and when it comes back, but not after a rest or a restore', () => {
    const { world, agent, hits } = start('slide');
    run(world, 40);
    const restored = restoreWorld(world.snapshot());
    const restoredHits = listen(restored);
    run(restored, 30);
    expect(restoredHits).toEqual([]);
    agent.speed = 0;
    run(world, 5);
    agent.speed = BALL.speed;
    run(world, 300);
    expect(hits.map(({ normal }) => normal)).toEqual([
      { x: -1, y: 0 },
      { x: 0, y: -1 },
    ]);
    agent.heading = -2.5;
    run(world, 5);
    agent.heading = 0;
    run(world, 20);
    expect(hits).toHaveLength(3);
  });

  test('listening changes no result', () => {
    const scene = { ...GROUNDS[kind], species: { a: { count: 50, radius: 3, speed: 300, steer: [wander()] } } };
    const world = worldOf(scene);
    const hits = listen(world);
    expect(run(world, 60).hash()).toBe(run(worldOf(scene), 60).hash());
    expect(hits.length).toBeGreaterThan(20);
  });
});

test('following a curve is one hit, on the obstacle whose handle the world gave', () => {
  const world = worldOf({ species: { a: { radius: 5, speed: 90, steer: [head(0)] } } });
  const rock = world.addObstacle({ shape: 'circle', x: 200, y: 200, radius: 40 });
  const agent = world.add('a', { x: 100, y: 190 });
  const hits = listen(world);
  run(world, 200);
  expect(agent.x).toBeGreaterThan(260);
  expect(hits).toHaveLength(1);
  expect(hits[0].obstacle).toBe(rock);
});

test('a handler can break the wall and remove the agent, and goes on through growth and setScene until it is stopped', () => {
  const scene = {
    edges: 'open',
    tiles: { size: 10, rows: ['..####'] },
    species: { a: { speed: 6000, steer: [keep()] } },
  };
  const world = worldOf(scene);
  const stop = world.on('hit', 'a', (agent, { tile }) => {
    world.setTile(tile.column, tile.row, '.');
    world.remove(agent);
  });
  const shoot = (count) => {
    for (let shot = 0; shot < count; shot++) world.add('a', { x: 5, y: 5 });
    world.step();
    return [world.scene.tiles.rows[0], world.agents('a').length];
  };
  expect(shoot(1)).toEqual(['...###', 0]);
  expect(shoot(100)).toEqual(['....##', 0]);
  world.setScene({ ...world.scene, species: { a: { speed: 7000, steer: [keep()] } } });
  expect(shoot(1)).toEqual(['.....#', 0]);
  stop();
  expect(shoot(1)).toEqual(['.....#', 1]);
});

describe('raycast', () => {
  test('gives the place, the distance, the normal and the wall', () => {
    const world = worldOf({
      ...GROUNDS.tiles,
      obstacles: [{ shape: 'circle', x: 100, y: 50, radius: 10 }],
      species: { a: BALL },
    });
    const [from, to] = [
      { x: 20, y: 150 },
      { x: 380, y: 150 },
    ];
    const wall = { y: 150, normal: { x: -1, y: 0 }, tile: { column: 2, row: 1 } };
    expect(world.raycast(from, to)).toEqual({ ...wall, x: 200, distance: 180 });
    expect(world.raycast(from, to, { species: 'a' })).toEqual({ ...wall, x: 190, distance: 170 });
    expect(world.raycast(from, to, { species: 'a', radius: 0 })).toEqual({ ...wall, x: 200, distance: 180 });
    expect(world.raycast({ x: 100, y: 160 }, { x: 100, y: 0 }).obstacle).toBe(world.obstacles[0]);
    expect(world.raycast(from, { x: -20, y: 150 })).toEqual({ x: 0, y: 150, distance: 20, normal: { x: 1, y: 0 } });
    for (const end of [from, { x: 199, y: 300 }, { x: 200, y: 150 }]) expect(world.raycast(from, end)).toBeUndefined();
  });

  test('leaves a wall that it starts in, passes a gap of its own width, and goes on across a wrapped edge', () => {
    const world = worldOf({ tiles: { size: 16, rows: ['.##..', '.....', '.##..'] } });
    expect(world.raycast({ x: 24, y: 8 }, { x: 70, y: 8 })).toBeUndefined();
    expect(world.raycast({ x: 2, y: 24 }, { x: 70, y: 24 }, { radius: 8 })).toBeUndefined();
    expect(world.raycast({ x: 60, y: 8 }, { x: 160, y: 8 })).toMatchObject({ x: 16, distance: 36 });
  });

  test('refuses bad input by name', () => {
    const world = worldOf({ species: { a: {} } });
    const at = { x: 1, y: 1 };
    expect(() => world.raycast({ x: NaN, y: 0 }, at)).toThrow(/from\.x/);
    expect(() => world.raycast(at, undefined)).toThrow(/to must be/);
    expect(() => world.raycast(at, at, { radius: -1 })).toThrow(/radius must be/);
    expect(() => world.raycast(at, at, { species: 'b' })).toThrow(/Unknown species "b"/);
    expect(() => world.raycast(at, at, { range: 1 })).toThrow(/Unknown field "range"/);
    expect(() => world.raycast(at, { x: 1e6, y: 0 })).toThrow(/4 times the size of a wrapped world/);
  });
});

test('a restored world fires the hits that the saved one does, whichever step it was saved in', () => {
  const rock = { shape: 'circle', x: 200, y: 200, radius: 60 };
  const a = { radius: 5, speed: 200, count: 12, steer: [wander()] };
  const world = worldOf({ ...FRAME, obstacles: [rock], species: { a } });
  const hits = listen(world);
  const copies = [];
  while (world.steps < 150) {
    // Saved twice over, since a game may save again before it has stepped or listened.
    const unheard = restoreWorld(world.snapshot());
    const copy = restoreWorld(unheard.snapshot());
    const heard = listen(copy);
    for (const each of [world, copy]) each.step();
    copies.push(...heard);
    for (const each of [unheard, copy]) each.dispose();
  }
  expect(hits.length).toBeGreaterThan(10);
  expect(copies).toEqual(hits);
});
