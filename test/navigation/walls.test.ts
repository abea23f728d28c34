import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { run, worldOf } from '../world/support.ts';
import { eventsOf, rect, walker } from './grounds.ts';

const ROOM = { width: 600, height: 400, edges: 'wall' };

/** A wall down the room from x 300, open between two heights. */
const partition = (thickness, top, bottom, height = 400) => [
  rect(300, 0, thickness, top),
  rect(300, bottom, thickness, height - bottom),
];

function disc(world, count, { x, y, radius }, fields, seed = 1) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const [away, angle] = [radius * Math.sqrt(random(0, 1)), random(0, 2 * Math.PI)];
    return world.add('a', { x: x + away * Math.cos(angle), y: y + away * Math.sin(angle), ...fields });
  });
}

describe('a narrow door', () => {
  test.each([12, 14.4, 18])('%s wide lets a whole crowd of bodies 12 wide through', (width) => {
    for (const seed of [1, 2, 3]) {
      const obstacles = partition(32, 200 - width / 2, 200 + width / 2);
      const world = worldOf({ ...ROOM, obstacles, species: { a: walker({ solid: true }) } });
      const crowd = disc(world, 60, { x: 150, y: 200, radius: 90 }, { target: { x: 520, y: 200 } }, seed);
      while (world.steps < 3600 && crowd.some(({ journey }) => journey !== 'arrived')) world.step();
      expect(crowd.filter(({ x, journey }) => x > 332 && journey === 'arrived').length, `seed ${seed}`).toBe(60);
    }
  });

  const gaps = {
    'two rects': (width) => ({ obstacles: partition(32, 200 - width / 2, 200 + width / 2) }),
    'a rect and the border': (width) => ({ obstacles: [rect(300, width, 32, 400)] }),
    'two circles': (width) => ({
      obstacles: [-1, 1].map((side) => ({ shape: 'circle', x: 300, y: 200 + side * (110 + width / 2), radius: 110 })),
    }),
    tiles: (size) => ({
      tiles: { size, rows: Array.from({ length: 34 }, (_, row) => '.'.repeat(25) + (row === 9 ? '..' : '##')) },
    }),
  };

  test.each(Object.keys(gaps))('between %s passes a body exactly as wide, and no wider one', (kind) => {
    const species = { a: walker({ radius: 6 }), b: walker({ radius: 6.06 }) };
    const world = worldOf({ ...ROOM, ...gaps[kind](12), species });
    const journey = { x: 60, y: 330, target: { x: 540, y: 60 } };
    const agents = [world.add('a', journey), world.add('b', journey)];
    run(world, 900);
    expect(agents.map(({ journey }) => journey)).toEqual(['arrived', 'stuck']);
  });
});

describe('a wall between a unit and its goal', () => {
  test.each([
    [340, 285],
    [326, 240],
  ])('keeps a crowd sent to (%i, %i) from arriving on the near side', (x, y) => {
    const obstacles = partition(16, 270, 300, 600);
    const world = worldOf({ ...ROOM, height: 600, obstacles, species: { a: walker({ solid: true }) } });
    const { arrived } = eventsOf(world);
    disc(world, 200, { x: 150, y: 300, radius: 130 }, { target: { x, y } });
    while (world.steps < 5400 && arrived.length < 200) world.step();
    expect(arrived.filter((each) => each.x < 300).length).toBe(0);
    expect(arrived.length).toBe(200);
  });

  test.each([
    ['a rect', (world) => world.addObstacle(rect(236, 200, 64, 64))],
    ['a circle', (world) => world.addObstacle({ shape: 'circle', x: 280, y: 232, radius: 50 })],
    ['tiles', (world) => [0, 1, 2, 3].map((at) => world.setTile(4 - (at & 1), 3 + (at >> 1), '#'))],
  ])('is not jumped when the unit is built over with %s', (_, build) => {
    const tiles = { size: 60, rows: Array(10).fill('.'.repeat(10)) };
    const world = worldOf({ edges: 'wall', tiles, obstacles: [rect(300, 0, 16, 600)], species: { a: walker() } });
    const unit = world.add('a', { x: 294, y: 232 });
    build(world);
    world.step();
    expect(unit.x).toBeLessThan(300);
    expect(world.raycast(unit, unit, { radius: 5.9 })).toBeUndefined();
  });

  test('is walked up to, with partial, and the unit goes on when it opens', () => {
    const species = { a: walker({}, { partial: true }), b: walker() };
    const world = worldOf({ ...ROOM, obstacles: [rect(150, 100, 20, 200)], species });
    const wall = world.addObstacle(rect(300, 0, 16, 400));
    const { arrived, stuck } = eventsOf(world);
    const journey = { x: 50, y: 200, target: { x: 500, y: 120 } };
    const [keen, other] = [world.add('a', journey), world.add('b', journey)];
    run(world, 600);
    expect([keen.journey, stuck.length, arrived.length]).toEqual(['stuck', 1, 0]);
    expect(Math.hypot(keen.x - 294, keen.y - 120)).toBeLessThan(0.1);
    expect([other.journey, other.x, other.distanceLeft]).toEqual(['stuck', 50, undefined]);
    world.removeObstacle(wall);
    run(world, 600);
    expect([keen.journey, other.journey, stuck.length, arrived.length]).toEqual(['arrived', 'arrived', 1, 1]);
  });
});

describe('a goal inside a building', () => {
  const hall = Array.from({ length: 10 }, (_, row) => (row === 4 || row === 5 ? '....##....' : '.'.repeat(10)));

  test.each([
    ['a rect', { obstacles: [rect(160, 160, 80, 80)] }],
    ['a circle', { obstacles: [{ shape: 'circle', x: 200, y: 200, radius: 40 }] }],
    ['tiles', { tiles: { size: 40, rows: hall } }],
  ])('that is %s brings each unit to its own side', (_, ground) => {
    const world = worldOf({ ...ROOM, ...ground, species: { a: walker() } });
    const sides = [0, 1, 2, 3].map((side) => [Math.cos((side * Math.PI) / 2), Math.sin((side * Math.PI) / 2)]);
    const target = { x: 200, y: 200 };
    const units = sides.map(([dx, dy]) => world.add('a', { x: 200 + dx * 150, y: 200 + dy * 150, target }));
    run(world, 300);
    units.forEach(({ x, y, journey }, side) => {
      expect(journey).toBe('arrived');
      expect((x - 200) * sides[side][0] + (y - 200) * sides[side][1]).toBeGreaterThan(40);
    });
  });
});
