// Reads the maps and scenarios of the Moving AI benchmarks (Sturtevant 2012).

import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { centreOf, type Grid, isOpen, TILE, type TileMap, type Trip } from './map.ts';

const OPEN = '.GS';
const BLOCKED = '@OTW';
const HEADER_LINES = 4;
const TRIP_FIELDS = 'bucket, map, width, height, start column and row, goal column and row, and length';

/** A fault in a file, which is for its user to mend. */
export class MapFileError extends Error {}

/** Trimming also drops a byte order mark. */
function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
}

function refuse(file: string, index: number, problem: string): never {
  throw new MapFileError(`${file}, line ${index + 1}: ${problem}.`);
}

export function parseMap(text: string, file: string): Grid {
  const lines = linesOf(text);
  if (!/^type\s+octile$/.test(lines[0])) refuse(file, 0, 'a Moving AI map starts with "type octile"');
  const [height, width] = ['height', 'width'].map((name, index) => {
    const size = new RegExp(`^${name}\\s+([1-9]\\d*)$`).exec(lines[index + 1] ?? '');
    return size ? Number(size[1]) : refuse(file, index + 1, `expected "${name}" and a number of tiles`);
  });
  if (lines[HEADER_LINES - 1] !== 'map') refuse(file, HEADER_LINES - 1, 'expected "map"');
  const rows = lines.slice(HEADER_LINES);
  if (rows.length !== height) refuse(file, 1, `the height is ${height}, but ${rows.length} rows follow`);
  const ragged = rows.findIndex((row) => row.length !== width);
  if (ragged >= 0) refuse(file, HEADER_LINES + ragged, `the row has ${rows[ragged].length} tiles, not ${width}`);
  const open = Uint8Array.from(rows.join(''), (character, tile) => {
    if (OPEN.includes(character)) return 1;
    if (BLOCKED.includes(character)) return 0;
    const problem = `${JSON.stringify(character)} is neither open (${OPEN}) nor blocked (${BLOCKED})`;
    return refuse(file, HEADER_LINES + Math.floor(tile / width), problem);
  });
  return { width, height, open };
}

/** Lines with a length of 0 have no route to compare with, and are left out. */
export function parseTrips(text: string, file: string, grid: Grid): Trip[] {
  const lines = linesOf(text);
  if (!/^version\s+1(\.0)?$/.test(lines[0])) refuse(file, 0, 'a Moving AI scenario starts with "version 1"');
  const trips = lines.flatMap((line, index): Trip[] => {
    if (index === 0 || line === '') return [];
    const fields = line.split(/\s+/);
    // Counted from the end, because the map's name may hold spaces.
    const numbers = fields.slice(-7).map(Number);
    if (fields.length < 9 || !numbers.every((value) => value >= 0 && value < Infinity)) {
      refuse(file, index, `expected ${TRIP_FIELDS}`);
    }
    const [width, height, fromColumn, fromRow, toColumn, toRow, length] = numbers;
    if (width !== grid.width || height !== grid.height) {
      refuse(file, index, `it is for a map of ${width} × ${height}, not ${grid.width} × ${grid.height}`);
    }
    if (length === 0) return [];
    const [from, to] = [
      [fromColumn, fromRow],
      [toColumn, toRow],
    ].map(([column, row]) => {
      if (![column, row].every(Number.isInteger) || !isOpen(grid, column, row)) {
        refuse(file, index, `column ${column}, row ${row} is not an open tile`);
      }
      return centreOf(grid, row * width + column);
    });
    return [{ from, to, length: length * TILE }];
  });
  if (trips.length === 0) throw new MapFileError(`${file} lists no routes.`);
  return trips;
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new MapFileError(`Cannot read ${path}: ${code === 'ENOENT' ? 'there is no such file' : message}.`);
  }
}

/** Reads `x.map`, and the routes in `x.map.scen` or `x.scen`. */
export function readMap(path: string): TileMap {
  const grid = parseMap(readText(path), path);
  const candidates = [`${path}.scen`, path.replace(/(\.map)?$/i, '.scen')];
  const scenario = candidates.find((candidate) => existsSync(candidate));
  if (scenario === undefined) throw new MapFileError(`${path} needs its routes beside it, in ${candidates[0]}.`);
  return { ...grid, name: basename(path), trips: parseTrips(readText(scenario), scenario, grid) };
}
