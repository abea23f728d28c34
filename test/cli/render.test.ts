import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { DEFAULT_BACKGROUND } from '../../src/view/color.ts';
import { createWorld } from '../../src/world/index.ts';
import { scratch, turnwise } from './support.ts';

const SIZE = 200;
const runner = { count: 1, speed: 300, radius: 4, steer: [{ rule: 'head', heading: 0 }] };

async function render(scene, out, ...args) {
  const folder = scratch();
  writeFileSync(join(folder, 'scene.json'), JSON.stringify({ width: SIZE, height: SIZE, ...scene }));
  const outcome = await turnwise(['render', 'scene.json', '--size', `${SIZE}`, '--out', out, ...args], folder);
  expect(outcome).toMatchObject({ status: 0, stderr: '' });
  return readFileSync(join(folder, out));
}

function colorsOf(png) {
  const { width, height, data } = PNG.sync.read(png);
  expect([width, height]).toEqual([SIZE, SIZE]);
  return (x, y) =>
    `#${data
      .readUIntBE(4 * (Math.floor(y) * SIZE + Math.floor(x)), 3)
      .toString(16)
      .padStart(6, '0')}`;
}

/** Tells whether a pixel of a PNG differs from the background. */
function inkOf(png) {
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([SIZE, SIZE]);
  const at = png.indexOf('IDAT');
  const rows = inflateSync(png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4)));
  return (x, y) => rows[Math.floor(y) * (SIZE + 1) + 1 + Math.floor(x)] > 0;
}

test('a PNG shows obstacles where they are, across a wrapped edge too', async () => {
  const corners = [
    [100, 20],
    [160, 20],
    [100, 80],
  ];
  const obstacles = [
    { shape: 'circle', x: 5, y: 150, radius: 20 },
    { shape: 'rect', x: 20, y: 20, width: 40, height: 10 },
    { shape: 'polygon', points: corners.map(([x, y]) => ({ x, y })) },
  ];
  const isInked = inkOf(await render({ edges: 'wrap', obstacles }, 'a.png', '--steps', '0'));
  expect([isInked(20, 150), isInked(190, 150), isInked(55, 25), isInked(110, 30)]).not.toContain(false);
  expect([isInked(22, 167), isInked(180, 150), isInked(55, 35), isInked(150, 70)]).not.toContain(true);
});

test('obstacles that touch show no seam, and those that overlap show no hole', async () => {
  const anticlockwise = [
    { x: 20, y: 20 },
    { x: 20, y: 120 },
    { x: 120, y: 20 },
  ];
  const obstacles = [
    { shape: 'rect', x: 10, y: 150, width: 40.5, height: 20 },
    { shape: 'rect', x: 50.5, y: 150, width: 40, height: 20 },
    { shape: 'polygon', points: anticlockwise },
    { shape: 'circle', x: 30, y: 80, radius: 15 },
    { shape: 'rect', x: 60, y: 10, width: 20, height: 30 },
  ];
  const colorAt = colorsOf(await render({ obstacles }, 'a.png', '--steps', '0'));
  expect(colorAt(20, 160)).not.toBe(DEFAULT_BACKGROUND);
  expect([colorAt(50, 160), colorAt(30, 80), colorAt(70, 30)]).toEqual(Array(3).fill(colorAt(20, 160)));
});

test('a crowd that heads west by north is blue', async () => {
  const agents = [{ x: 100, y: 100, heading: '195deg' }];
  const png = await render({ species: { a: { speed: 1, radius: 30, agents } } }, 'a.png', '--steps', '0');
  const [red, green, blue] = Buffer.from(colorsOf(png)(95, 99).slice(1), 'hex');
  expect(blue).toBeGreaterThan(Math.max(red, green));
});

test('a drawing too large for one pass keeps what was drawn first', async () => {
  const species = { a: { count: 300_000, speed: 1, start: { x: 150, y: 150, radius: 30 } } };
  const obstacles = [{ shape: 'rect', x: 20, y: 20, width: 40, height: 10 }];
  const isInked = inkOf(await render({ obstacles, species }, 'a.png', '--steps', '0'));
  expect([isInked(20, 20), isInked(59, 29), isInked(150, 150)]).not.toContain(false);
  expect([isInked(19, 20), isInked(60, 29), isInked(100, 100)]).not.toContain(true);
});

test('a trail leaves by a wrapped edge, and does not streak across the picture', async () => {
  const species = { a: { ...runner, turnRate: 1000, start: { x: 170, y: 100, radius: 0.01 } } };
  const world = createWorld({ width: SIZE, height: SIZE, edges: 'wrap', species });
  while (world.steps < 14) world.step();
  const [{ x, y }] = world.agents('a');
  const isInked = inkOf(await render({ edges: 'wrap', species }, 'a.png', '--steps', '14'));
  expect([190, 199, 0, 20, x].map((at) => isInked(at, y))).not.toContain(false);
  expect([x + 10, 100, 160].map((at) => isInked(at, y))).not.toContain(true);
});

test('an SVG of an open world keeps every agent in view, however far they go', async () => {
  const svg = String(await render({ edges: 'open', species: { a: { count: 9, speed: 900 } } }, 'a.svg'));
  const darts = [...svg.matchAll(/points="([^"]*)"/g)].map(([, points]) => points.split(' ').map(Number));
  expect(darts).toHaveLength(9);
  expect(darts.flat().every((value) => value > 0 && value < SIZE)).toBe(true);
  expect(Math.max(...darts.flat()) - Math.min(...darts.flat())).toBeGreaterThan(SIZE / 2);
});

test('in an SVG, each agent that cannot move is a circle of its own', async () => {
  const agents = [
    { x: 30, y: 40 },
    { x: 150, y: 60 },
  ];
  const svg = String(await render({ species: { a: { radius: 5, agents } } }, 'a.svg', '--steps', '0'));
  expect(svg.match(/<circle cx="\d+" cy="\d+" r="\d+"/g)).toEqual([
    '<circle cx="30" cy="40" r="5"',
    '<circle cx="150" cy="60" r="5"',
  ]);
});

test('a trail in a still reaches back as far as --trail asks', async () => {
  const species = { a: { speed: 60, agents: [{ x: 10, y: 100, heading: 0 }] } };
  const svg = await render({ dt: 1 / 60, species }, 'a.svg', '--steps', '32', '--every', '4', '--trail', '12');
  expect(String(svg).match(/M[\d. ]+/g)).toEqual(['M30 100 34 100', 'M34 100 38 100', 'M38 100 42 100']);
});

test('a GIF loops, and has a different picture for each frame', async () => {
  const gif = await render({ species: { a: runner } }, 'a.gif', '--steps', '12', '--every', '3');
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual(['GIF89a', SIZE, SIZE]);
  expect(gif.includes('NETSCAPE2.0')).toBe(true);
  const frames = [];
  let at = 13 + 3 * (2 << (gif[10] & 7));
  while (at < gif.length - 1) {
    const begin = at;
    const isImage = gif[at] === 0x2c;
    at += isImage ? 11 : 2;
    while (gif[at] > 0) at += gif[at] + 1;
    at++;
    if (isImage) frames.push(gif.toString('hex', begin, at));
  }
  expect([gif[at], frames.length, new Set(frames).size]).toEqual([0x3b, 5, 5]);
});

test('listed agents with speeds of their own get trails as long as those of a counted crowd', async () => {
  const agents = Array.from({ length: 20 }, (_, index) => ({ x: 10 * index, y: 10 * index, heading: 0, speed: 60 }));
  const moves = async (a) => {
    const svg = await render({ edges: 'wall', width: 2000, species: { a } }, 'a.svg', '--steps', '600');
    return String(svg)
      .match(/stroke="rgb[^>]*>/g)
      .join()
      .match(/M/g).length;
  };
  const start = { x: 100, y: 100, radius: 100 };
  const counted = await moves({ count: 20, speed: 60, start, steer: runner.steer });
  expect(counted).toBeLessThan((20 * 300) / 2);
  expect(await moves({ agents })).toBe(counted);
});

test.each([1, 100])('a PNG tells the kinds of tile apart, with %i tiles to each square', async (times) => {
  const legend = { '~': { layer: 'water' }, m: { speed: 0.5 }, g: { opaque: false } };
  const row = [...'#.~mg'].map((tile) => tile.repeat(times)).join('');
  const tiles = { size: 40 / times, rows: Array(2 * times).fill(row), legend };
  const obstacles = [{ shape: 'rect', x: 80, y: 120, width: 40, height: 40, layer: 'water' }];
  const colorAt = colorsOf(await render({ tiles, obstacles }, 'a.png', '--steps', '0'));
  const kinds = [20, 60, 100, 140, 180].map((x) => colorAt(x, 40));
  expect(new Set(kinds).size).toBe(5);
  expect([colorAt(20, 100), kinds[1], colorAt(100, 140)]).toEqual([DEFAULT_BACKGROUND, DEFAULT_BACKGROUND, kinds[2]]);
});
