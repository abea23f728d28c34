import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { init } from 'recast-navigation';
import { describe, expect, it } from 'vitest';
import { distancesFrom } from '../../bench/maps/distances.ts';
import { floodOf } from '../../bench/maps/flood.ts';
import { depthInWalls, joins } from '../../bench/maps/judge.ts';
import { distance, lengthOf } from '../../bench/maps/lines.ts';
import { parseMap, parseTrips, readMap } from '../../bench/maps/read.ts';
import { recastOf } from '../../bench/maps/recast.ts';
import { walkFrom } from '../../bench/maps/walks.ts';
import { seeded } from '../../bench/random.ts';

const MAP = 'type octile\nheight 3\nwidth 5\nmap\n.GS@.\n.T.O.\n...W.\n';
const SCENARIO = 'version 1\n0\tmy maps/a.map\t5\t3\t0\t1\t2\t1\t4\n';
const GRID = parseMap(MAP, 'a.map');
const TRIP = { from: { x: 8, y: 24 }, to: { x: 40, y: 24 }, length: 64 };

const line = (...places: number[][]) => places.map(([x, y]) => ({ x, y }));

describe('reading', () => {
  it.each([
    ['as published', (text: string) => text],
    ['with CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
    ['with a byte order mark', (text: string) => `\uFEFF${text}`],
    ['with blank lines at the end', (text: string) => `${text}\n \r\n`],
    ['with no last newline', (text: string) => text.trimEnd()],
    ['with spaces for tabs, and after each line', (text: string) => text.replaceAll('\t', ' ').replaceAll('\n', ' \n')],
  ])('takes files %s', (_, save) => {
    const open = Uint8Array.from('111011010111101', Number);
    expect(parseMap(save(MAP), 'a.map')).toEqual({ width: 5, height: 3, open });
    expect(parseTrips(save(SCENARIO), 'a.scen', GRID)).toEqual([TRIP]);
  });

  it.each([
    ['', 'line 1: a Moving AI map starts with "type octile"'],
    ['type octile', 'line 2: expected "height"'],
    [MAP.replace('width 5', 'width five'), 'line 3: expected "width"'],
    [MAP.replace('map\n', ''), 'line 4: expected "map"'],
    [MAP.replace('height 3', 'height 4'), 'line 2: the height is 4, but 3 rows follow'],
    [MAP.replace('.T.O.', '.T.O'), 'line 6: the row has 4 tiles, not 5'],
    [MAP.replace('W', '#'), 'line 7: "#" is neither open'],
  ])('refuses a bad map: %#', (text, message) => {
    expect(() => parseMap(text, 'a.map')).toThrow(`a.map, ${message}`);
  });

  it.each([
    [MAP, 'line 1: a Moving AI scenario starts with "version 1"'],
    ['version 1\n', 'lists no routes'],
    ['version 1\n0 a.map 5 3 0 1 2 1', 'line 2: expected bucket'],
    ['version 1\n0 a.map 5 3 0 1 2 1 4,5', 'line 2: expected bucket'],
    ['version 1\n0 a.map 3 5 0 1 2 1 4', 'line 2: it is for a map of 3 × 5, not 5 × 3'],
    [`${SCENARIO}0 a.map 5 3 1 1 2 1 4`, 'line 3: column 1, row 1 is not an open tile'],
    [`${SCENARIO}0 a.map 5 3 0 1 5 0 4`, 'line 3: column 5, row 0 is not an open tile'],
  ])('refuses a bad scenario: %#', (text, message) => {
    expect(() => parseTrips(text, 'a.scen', GRID)).toThrow(message);
  });

  it('leaves out a line with no length', () => {
    expect(parseTrips(`${SCENARIO}0 a.map 5 3 0 0 4 0 0`, 'a.scen', GRID)).toEqual([TRIP]);
  });

  it.for(['a.map.scen', 'a.scen'])('finds %s beside the map, and names what is missing', (name, { onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'turnwise-maps-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'a.map');
    expect(() => readMap(path)).toThrow('a.map: there is no such file');
    writeFileSync(path, MAP);
    expect(() => readMap(path)).toThrow(`${path}.scen`);
    writeFileSync(join(folder, name), SCENARIO);
    expect(readMap(path)).toEqual({ ...GRID, name: 'a.map', trips: [TRIP] });
  });
});

describe('the judge', () => {
  // The lone wall spans 16 to 32 on both axes.
  it.each([
    ['round the wall', '8,24 8,8 40,8 40,24', 0],
    ['touching its side', '8,12 40,12', 0],
    ['grazing its side', '8,12.05 40,12.05', 0.05],
    ['cutting its corner between two clear points', '6,22 22,6', 4 - 2 * Math.SQRT2],
    ['through it', '8,24 40,24', 4],
    ['that ends too near it', '8,24 13,24', 1],
    ['of one point by the border', '1,8', 3],
    ['that leaves the map', '8,8 8,-20', 4],
    ['with a point that is not a number', '8,8 NaN,8', 4],
  ])('measures a route %s', (_, text, depth) => {
    const points = line(...text.split(' ').map((place) => place.split(',').map(Number)));
    expect(depthInWalls(GRID, points, 4)).toBeCloseTo(depth, 9);
    expect(depthInWalls(GRID, points.toReversed(), 4)).toBeCloseTo(depth, 9);
  });

  it('takes a route as complete only if it has both ends', () => {
    expect(joins([TRIP.from, TRIP.to], TRIP.from, TRIP.to)).toBe(true);
    expect(joins(line([8, 24], [39, 24]), TRIP.from, TRIP.to)).toBe(false);
    expect(joins([TRIP.to], TRIP.from, TRIP.to)).toBe(false);
    expect(joins([], TRIP.from, TRIP.to)).toBe(false);
  });

  it('adds up the length', () => {
    expect(lengthOf(line([0, 0], [3, 4], [3, 6]))).toBe(7);
  });
});

it('distances on the grid cut no corner', () => {
  const distances = distancesFrom(GRID, TRIP.from);
  expect([distances[7], distances[9]]).toEqual([TRIP.length, Infinity]);
  const square = { width: 2, height: 2, open: new Uint8Array(4).fill(1) };
  expect(distancesFrom(square, { x: 8, y: 8 })[3]).toBe(16 * Math.SQRT2);
});

it('the flood reaches all joined tiles each time', () => {
  const flood = floodOf(GRID, TRIP.from);
  expect([flood(), flood()]).toEqual([8, 8]);
});

it('a goal keeps walking on open ground', () => {
  const walk = walkFrom(GRID, TRIP.from, 600, seeded(1));
  expect(depthInWalls(GRID, walk, 4)).toBe(0);
  expect(walk).toHaveLength(600);
  for (let step = 1; step < walk.length; step++) expect(distance(walk[step - 1], walk[step])).toBeCloseTo(1);
});

it('recast-navigation has the same body: it passes a gap of one tile, and keeps its radius from the sides', async () => {
  await init();
  const router = recastOf(parseMap('type octile\nheight 3\nwidth 5\nmap\n@@@@@\n.....\n@@@@@', 'a.map'))();
  const points = router.route({ x: 8, y: 24 }, { x: 72, y: 17 });
  router.dispose();
  expect(points.at(-1)).toEqual({ x: 72, y: 20 });
});
