import { polygonArea } from 'd3-polygon';
import { fromTiled } from 'turnwise/world';
import { expect, test } from 'vitest';
import { group, mapOf, objectLayer, properties, tileset } from './maps.ts';

const AT = { id: 7, x: 100, y: 50, width: 20, height: 10 };
const rect = (x: number, y: number, width: number, height: number) => ({ shape: 'rect', x, y, width, height });
const points = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));
const areaOf = ({ points }) => Math.abs(polygonArea(points.map(({ x, y }) => [x, y])));

function obstaclesOf(object, tilesets = [tileset([])]) {
  const map = mapOf([objectLayer('Walls', [{ ...AT, ...object }])], { tilesets });
  return fromTiled(map, { layers: { Walls: true } }).obstacles;
}

test.each([
  ['a rectangle', {}, [rect(100, 50, 20, 10)]],
  ['one turned clockwise about its corner', { rotation: 90 }, [rect(90, 50, 10, 20)]],
  ['one turned the other way', { rotation: -90 }, [rect(100, 30, 10, 20)]],
  [
    'a circle',
    { ellipse: true, height: 20, rotation: 180 },
    [{ shape: 'circle', x: 90, y: 40, radius: expect.closeTo(10, 9) }],
  ],
  [
    'a polygon with a repeated point',
    { polygon: points([0, 0], [8, 0], [8, 0], [0, 4]), rotation: 90 },
    [{ shape: 'polygon', points: points([100, 50], [100, 58], [96, 50]) }],
  ],
  ['a polyline', { polyline: points([0, 0], [8, 0], [8, 4]) }, [rect(99.5, 49.5, 9, 1), rect(107.5, 49.5, 1, 5)]],
  ['a tile, which stands on its position', { gid: 0x8000_0001 }, [rect(100, 40, 20, 10)]],
  ['a tile with no size of its own', { gid: 1, width: 0, height: 0 }, [rect(100, 34, 16, 16)]],
  ['a point', { point: true }, []],
  ['text', { text: { text: 'Exit' } }, []],
  ['a rectangle with no size', { width: 0, height: 0 }, []],
  ['a monster', { properties: properties({ speed: 80 }) }, []],
])('reads %s', (_, object, expected) => {
  expect(obstaclesOf(object)).toEqual(expected);
});

test('a slanted rectangle, an ellipse and a capsule become polygons', () => {
  const [slanted] = obstaclesOf({ rotation: 30 });
  expect(slanted.points[1]).toEqual({ x: expect.closeTo(100 + 10 * Math.sqrt(3), 9), y: expect.closeTo(60, 9) });
  expect(areaOf(slanted)).toBeCloseTo(200);
  expect(areaOf(obstaclesOf({ ellipse: true, rotation: 17 })[0]) / (Math.PI * 50)).toBeCloseTo(0.99, 2);
  expect(areaOf(obstaclesOf({ capsule: true })[0]) / (100 + Math.PI * 25)).toBeCloseTo(0.995, 2);
});

test("a tile object follows its tileset's alignment and offset, and its tile's collision shapes", () => {
  const tree = { gid: 1, width: 32, height: 32 };
  const centred = tileset([], { objectalignment: 'center', tileoffset: { x: 1, y: 2 } });
  expect(obstaclesOf(tree, [centred])).toEqual([rect(86, 38, 32, 32)]);
  const withTrunk = [tileset([{ id: 0, objectgroup: { objects: [{ x: 2, y: 12, width: 4, height: 4 }] } }])];
  expect(obstaclesOf(tree, withTrunk)).toEqual([rect(104, 42, 8, 8)]);
  expect(obstaclesOf({ ...tree, gid: 0xc000_0001 }, withTrunk)).toEqual([rect(120, 18, 8, 8)]);
});

test('objects are marked by property, class or tile, and move with their groups', () => {
  const objects = [
    AT,
    { ...AT, properties: properties({ layer: 'water', opaque: false }) },
    { ...AT, class: 'rock' },
    { ...AT, gid: 1 },
    { ...AT, gid: 1, properties: properties({ collides: false }) },
    { id: 8, template: 'coin.tx' },
  ];
  const tilesets = [tileset([{ id: 0, properties: properties({ collides: true }) }])];
  const map = mapOf([group('All', [objectLayer('Things', objects, { offsetx: 0.5 })], { offsety: 3 })], { tilesets });
  const moved = rect(100.5, 53, 20, 10);
  expect(fromTiled(map, { legend: { rock: true } }).obstacles).toEqual([
    { ...moved, layer: 'water', opaque: false },
    moved,
    { ...moved, y: 43 },
  ]);
});

test.each([
  [{ polygon: points([0, 0], [4, 4], [4, 0], [0, 4]) }, /object 7 in the layer "Walls".*crosses/],
  [{ polygon: points([0, 0], [4, Number.NaN], [4, 0]) }, /object 7 in the layer "Walls": polygon\[1\].y must be/],
  [{ template: 'rock.tx' }, /"rock.tx" for object 7.*Detach templates/],
  [{ properties: properties({ speed: 0.5 }) }, /speed of object 7.*only the tiles/],
  [{ x: '3' }, /map.layers\[0\].objects\[0\].x must be a number/],
])('refuses %j', (object, message) => {
  expect(() => obstaclesOf(object)).toThrow(message);
});
