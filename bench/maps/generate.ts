import { type Random, seeded } from '../random.ts';
import { distancesFrom, reachedTiles } from './distances.ts';
import { centreOf, type Grid, type TileMap, type Trip } from './map.ts';

/** In tiles. */
const SIDE = 256;
const ROOM = 32;
const WIDEST_DOOR = 6;
const LARGEST_ROCK = 5;

const ROCKS = 350;
const STARTS = 40;
const GOALS_A_START = 10;

function whole(random: Random, low: number, high: number): number {
  return Math.floor(random(low, high));
}

function addRocks({ open }: Grid, random: Random): void {
  for (let rock = 0; rock < ROCKS; rock++) {
    const [x, y, radius] = [random(0, SIDE), random(0, SIDE), random(0.5, LARGEST_ROCK)];
    for (let row = Math.max(Math.ceil(y - radius), 0); row < Math.min(y + radius, SIDE); row++) {
      for (let column = Math.max(Math.ceil(x - radius), 0); column < Math.min(x + radius, SIDE); column++) {
        if (Math.hypot(column - x, row - y) < radius) open[row * SIDE + column] = 0;
      }
    }
  }
}

/** Each wall between two rooms has one door. */
function addWalls({ open }: Grid, random: Random): void {
  for (const [along, across] of [
    [1, SIDE],
    [SIDE, 1],
  ]) {
    for (let line = ROOM; line < SIDE; line += ROOM) {
      for (let start = 0; start < SIDE; start += ROOM) {
        const door = whole(random, 1, ROOM - WIDEST_DOOR);
        const end = door + whole(random, 1, WIDEST_DOOR + 1);
        for (let place = 0; place < ROOM; place++) {
          if (place < door || place >= end) open[line * across + (start + place) * along] = 0;
        }
      }
    }
  }
}

/** Rooms strewn with round rocks, and trips between random tiles. It is the same on every run. */
export function generateMap(): TileMap {
  const random = seeded(1);
  const grid = { width: SIDE, height: SIDE, open: new Uint8Array(SIDE * SIDE).fill(1) };
  addRocks(grid, random);
  addWalls(grid, random);
  const pick = (tiles: number[]): number => tiles[whole(random, 0, tiles.length)];
  const open = [...grid.open.keys()].filter((tile) => grid.open[tile] === 1);
  const trips = Array.from({ length: STARTS }, (): Trip[] => {
    const from = centreOf(grid, pick(open));
    const distances = distancesFrom(grid, from);
    const reached = reachedTiles(distances);
    const goals = Array.from({ length: GOALS_A_START }, () => pick(reached));
    return goals.map((goal) => ({ from, to: centreOf(grid, goal), length: distances[goal] }));
  });
  return { ...grid, name: 'Generated rooms', trips: trips.flat().filter(({ length }) => length > 0) };
}
