import { deflateSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { createWorld, fromTiled } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { group, mapOf, objectLayer, properties, tileLayer, tileset } from './maps.ts';

/** Two rows of three. */
const grid = (...ids: number[]) => [ids.slice(0, 3), ids.slice(3)];
const WALLS = { layers: { Walls: true } };
const walls = (more = {}) => tileLayer('Walls', grid(5, 0, 0, 0, 0, 9), more);
const CORNERS = grid(1, 0, 0, 0, 0, 1);
const bytes = (ids: number[]) => Buffer.from(Uint32Array.from(ids).buffer);
const marked = (id: number, values) => ({ id, properties: properties(values) });

test('a named layer becomes walls, in a scene that a world takes', () => {
  const scene = fromTiled(mapOf([tileLayer('Floor', grid(1, 1, 1, 1, 1, 1)), walls({ visible: false })]), WALLS);
  const tiles = { size: 16, rows: CORNERS, legend: {} };
  expect(scene).toEqual({ width: 48, height: 32, edges: 'wall', tiles, obstacles: [] });
  expect(createWorld(scene).scene.tiles).toEqual(tiles);
});

test.each([
  ['', (data) => data],
  ['zlib', deflateSync],
  ['gzip', gzipSync],
])('reads base64 with the compression "%s"', (compression, compress) => {
  const data = compress(bytes([0x8000_0100, 0, 0x1000_0000, 0, 0, 0x100])).toString('base64');
  const map = mapOf([walls({ encoding: 'base64', compression, data })]);
  expect(fromTiled(map, { legend: { 256: true } }).tiles.rows).toEqual(CORNERS);
});

test('custom properties mark tiles, whatever their flips and tileset', () => {
  const tilesets = [
    tileset([
      marked(0, { collides: true }),
      marked(1, { collides: false }),
      marked(2, { collides: false, speed: 0.5 }),
    ]),
    tileset(
      [marked(1, { layer: 'water', opaque: false }), { id: 0, objectgroup: { objects: [{ width: 4, height: 4 }] } }],
      {
        firstgid: 10,
      },
    ),
  ];
  const ground = tileLayer('Ground', grid(0xf000_0001, 2, 0x2000_0003, 0x4000_000b, 10, 4));
  expect(fromTiled(mapOf([ground], { tilesets })).tiles).toEqual({
    size: 16,
    rows: grid(1, 0, 2, 3, 1, 0),
    legend: { 2: { speed: 0.5 }, 3: { layer: 'water', opaque: false } },
  });
});

test('the highest marked tile decides, and the options number their kinds first', () => {
  const layers = [
    tileLayer('Water', grid(1, 1, 1, 1, 1, 1)),
    tileLayer('Top', grid(2, 3, 4, 5, 0, 0)),
    tileLayer('Roof', grid(0, 0, 0, 0, 5, 0)),
  ];
  const tilesets = [tileset([marked(1, { speed: 1 }), { id: 3, type: 'swamp' }, marked(4, { collides: true })])];
  const options = { layers: { Roof: false, Water: { layer: 'water' } }, legend: { swamp: { speed: 0.25 } } };
  const { rows, legend } = fromTiled(mapOf(layers, { tilesets }), options).tiles;
  expect(rows).toEqual(grid(0, 2, 3, 1, 2, 2));
  expect(legend).toEqual({ 2: { layer: 'water' }, 3: { speed: 0.25 } });
});

test("a tile's properties refine its layer's entry, and an entry of the legend replaces both", () => {
  const tilesets = [tileset([marked(0, { collides: false }), marked(1, { opaque: false }), marked(2, { speed: 0.5 })])];
  const map = mapOf([tileLayer('Walls', grid(1, 2, 3, 4, 0, 0))], { tilesets });
  const { rows, legend } = fromTiled(map, { layers: { Walls: { layer: 'low' } }, legend: { 3: true, 4: false } }).tiles;
  expect(rows).toEqual(grid(2, 3, 1, 0, 0, 0));
  expect(legend).toEqual({ 2: { layer: 'low' }, 3: { layer: 'low', opaque: false } });
});

test('groups hand down their marks and offsets', () => {
  const inner = group('Inner', [tileLayer('A', grid(1, 0, 1, 0, 0, 0), { offsety: 16 })], { offsetx: 32 });
  const outer = group('Outer', [inner, { type: 'imagelayer' }], { offsetx: -16 });
  const other = tileLayer('A', grid(1, 0, 0, 0, 0, 0));
  const moved = grid(0, 0, 0, 0, 1, 0);
  for (const name of ['Outer', 'Inner/A', 'Outer/Inner/A'])
    expect(fromTiled(mapOf([outer, other]), { layers: { [name]: true } }).tiles.rows).toEqual(moved);
  expect(fromTiled(mapOf([{ ...outer, properties: properties({ collides: true }) }, other])).tiles.rows).toEqual(moved);
  expect(fromTiled(mapOf([outer, other]), { layers: { A: true, 'Inner/A': false } }).tiles.rows).toEqual(
    grid(1, 0, 0, 0, 0, 0),
  );
});

test('an infinite map reaches as far as its tiles, and says which offset it needs', () => {
  const chunk = (x: number, y: number, data: number[]) => ({ x, y, width: 2, height: 2, data });
  const chunks = [chunk(-2, -2, [0, 0, 0, 7]), chunk(0, 0, [0, 7, 0, 0])];
  const layers = [{ type: 'tilelayer', name: 'Walls', chunks }, objectLayer('Walls', [{ width: 4, height: 4 }])];
  const map = mapOf(layers, { infinite: true, width: 30, height: 20 });
  expect(() => fromTiled(map, WALLS)).toThrow('offset: { x: 16, y: 16 }');
  const { tiles, obstacles, width } = fromTiled(map, { ...WALLS, offset: { x: 16, y: 16 } });
  expect([tiles.rows, width]).toEqual([CORNERS, 48]);
  expect(obstacles).toEqual([{ shape: 'rect', x: 16, y: 16, width: 4, height: 4 }]);
});

test('an external tileset is needed only for its properties', () => {
  const map = mapOf([walls()], { tilesets: [{ firstgid: 5, source: '../art/cave.tsj' }] });
  expect(fromTiled(map, WALLS).tiles.rows).toEqual(CORNERS);
  expect(() => fromTiled(map)).toThrow(/"..\/art\/cave.tsj".*Embed tilesets/);
  const tilesets = { 'cave.tsj': { tiles: [marked(4, { collides: true })] } };
  expect(fromTiled(map, { tilesets }).tiles.rows).toEqual(grid(0, 0, 0, 0, 0, 1));
});

test('a map with no walls passes if the options say so', () => {
  expect(fromTiled(mapOf([walls()]), { layers: {} }).tiles.rows).toEqual(grid(0, 0, 0, 0, 0, 0));
});

describe('refuses', () => {
  const loop = group('Loop', []);
  loop.layers.push(loop);
  const zipped = (ids: number[]) => ({ compression: 'zlib', data: deflateSync(bytes(ids)).toString('base64') });
  const withTile = (values) => mapOf([walls()], { tilesets: [tileset([marked(4, values)])] });
  const huge = { width: 60_000, height: 60_000 };

  test.each([
    ['<?xml version="1.0"?>', WALLS, /parsed JSON of a Tiled map.*\.tmx/],
    [{ format: 1, data: mapOf([]) }, WALLS, /Phaser's cache/],
    [mapOf([walls()]), undefined, /Nothing in the map is marked.*Its layers: "Walls"/],
    [mapOf([walls()]), { layers: { walls: true } }, /Unknown layer "walls".*Did you mean "Walls"/],
    [mapOf([walls()]), { layers: ['Walls'] }, /options.layers must be an object by name of layer/],
    [mapOf([walls()]), { layers: { Walls: { speed: 2 } } }, /options.layers.Walls.speed must be/],
    [mapOf([walls()]), { legend: { swamp: true } }, /Unknown class "swamp"/],
    [mapOf([walls()]), { tilesets: { 'a.tsj': {} } }, /Unknown external tileset "a.tsj"/],
    [mapOf([walls()]), { ...WALLS, offset: { x: 3, y: 0 } }, /options.offset must be whole tiles/],
    [mapOf([walls()], { orientation: 'isometric' }), WALLS, /map.orientation must be "orthogonal".*"isometric"/],
    [mapOf([walls()], { tileheight: 8 }), WALLS, /map.tileheight must be 16.*square/],
    [mapOf([walls()], huge), WALLS, /The map is 60000 × 60000 tiles/],
    [mapOf([walls({ ...huge, ...zipped([1]) })]), WALLS, /tiles in all the map's layers/],
    [mapOf([walls({ offsetx: 5 })]), WALLS, /offset of the layer "Walls".*whole tiles/],
    [mapOf([walls({ data: [1, 2] })]), WALLS, /tiles in map.layers\[0\].data must be 3 × 2; got 2/],
    [mapOf([walls({ data: [0, 0, -1, 0, 0, 0] })]), WALLS, /data\[2\] must be a global tile ID/],
    [mapOf([walls(zipped(Array(999).fill(1)))]), WALLS, /must be 3 × 2/],
    [mapOf([walls({ compression: 'gzip', data: 'AAAA' })]), WALLS, /data is damaged/],
    [mapOf([walls({ compression: 'zstd', data: 'AAAA' })]), WALLS, /Tile Layer Format to CSV.*"zstd"/],
    [withTile({ collides: 'true' }), {}, /"collides" of the tile with global ID 5 must be a bool/],
    [withTile({ speed: 2 }), {}, /speed of the tile with global ID 5 in the layer "Walls"/],
    [mapOf([loop]), {}, /depth of the map's groups/],
  ])('case %#', (map, options, message) => {
    expect(() => fromTiled(map, options)).toThrow(message);
  });
});

test('a bundle holds it only if it is used', async () => {
  async function filesFor(name: string) {
    const stdin = { contents: `export { ${name} } from './src/world/index.ts';`, resolveDir: '.' };
    const { metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true });
    return Object.keys(Object.values(metafile.outputs)[0].inputs).filter((file) => /src\/tiled|fflate/.test(file));
  }
  expect(await filesFor('createWorld')).toEqual([]);
  expect(await filesFor('fromTiled')).toContain('src/tiled/decode.ts');
});
