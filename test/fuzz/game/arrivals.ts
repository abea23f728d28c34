// The end of a game on a map: every unit is sent to a tile, and a flood fill says which of them can get there.

import assert from 'node:assert';
import type { World } from 'turnwise/world';
import type { Dice } from '../dice.ts';
import { withSpecies } from './scene.ts';

/** Steps: 100 seconds, for a map that takes about three to cross. */
const PATIENCE = 6000;
/** In radii: a unit stops short of a goal that others stand on. */
const SHORT = 6;
const GLIDING_STEPS = 60;

/** For each tile, a number that it shares with those that a body up to a tile wide can reach from it. 0 for a wall. */
function regionsOf({ edges, width, tiles: { rows, size } }, passesWater: boolean): (column, row) => number {
  // The ground round the map is open, and two tiles of it stand for the rest of an endless plane.
  const [first, count] = edges === 'open' ? [-1, rows.length + 2] : [0, Math.round(width / size)];
  const isWall = (column, row) => rows[row]?.[column] === '#' || (rows[row]?.[column] === '~' && !passesWater);
  const regions = new Map<string, number>();
  for (let start = 0; start < count * count; start++) {
    const pending = [[first + (start % count), first + Math.floor(start / count)]];
    for (const place of pending) {
      const [column, row] = edges === 'wrap' ? place.map((each) => (each + count) % count) : place;
      const isOutside = Math.min(column, row) < first || Math.max(column, row) >= first + count;
      if (isOutside || isWall(column, row) || regions.has(`${column} ${row}`)) continue;
      regions.set(`${column} ${row}`, start + 1);
      pending.push([column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]);
    }
  }
  const onPlane = (index) => Math.min(Math.max(index, first), first + count - 1);
  return (column, row) => regions.get(`${onPlane(column)} ${onPlane(row)}`) ?? 0;
}

/** `scene` must have a map that fills it. */
export function expectArrivals(world: World, scene, { below }: Dice, note: (outcome: string) => void): void {
  // Those that will not step aside can close a passage for good.
  for (const name of ['hero', 'brute', 'wing', 'spark']) for (const agent of world.agents(name)) world.remove(agent);
  world.setScene(withSpecies(scene, 'unit', { count: world.scene.species.unit.count }));
  for (const obstacle of world.obstacles) world.removeObstacle(obstacle);
  // One tile is walled in, so that there is always a goal with no way to it.
  const cell = 1 + below(scene.tiles.rows.length - 2);
  for (const across of [-1, 0, 1])
    for (const down of [-1, 0, 1]) world.setTile(cell + across, cell + down, across || down ? '#' : '.');
  const { tiles, edges, width, species } = world.scene;
  const { size, rows } = tiles;
  const regionAt = regionsOf(world.scene, species.unit.passes?.includes('water'));
  const regionOf = ({ x, y }) => regionAt(Math.floor(x / size), Math.floor(y / size));
  const units = world.agents('unit');
  for (const unit of units) {
    unit.mode = '';
    do unit.target = { x: (below(rows.length) + 0.5) * size, y: (below(rows.length) + 0.5) * size };
    while (regionOf(unit.target) === 0);
  }
  units[0].target = { x: (cell + 0.5) * size, y: (cell + 0.5) * size };

  const along = (offset) => Math.min(Math.abs(offset), edges === 'wrap' ? width - Math.abs(offset) : Infinity);
  const goals = units.map(({ target }) => target);
  const closest = new Map(units.map((unit) => [unit, Infinity]));
  function takeStep(): void {
    world.step();
    for (const [index, unit] of units.entries()) {
      const gap = Math.hypot(along(unit.x - goals[index].x), along(unit.y - goals[index].y));
      closest.set(unit, Math.min(closest.get(unit), gap));
    }
  }
  // Every other goal glides there, through walls and all.
  const gliding = units.filter((_, index) => index % 2 === 1).map((unit) => [unit, unit.target] as const);
  for (let left = GLIDING_STEPS; left >= 0; left--) {
    for (const [unit, { x, y }] of gliding) unit.target = { x: x + left, y: y - left };
    takeStep();
  }

  const waiting = new Set(units.filter((unit) => regionOf(unit) === regionOf(unit.target)));
  const cutOff = units.filter((unit) => !waiting.has(unit));
  for (
    let step = 0;
    step < PATIENCE && (waiting.size > 0 || cutOff.some(({ journey }) => journey !== 'stuck'));
    step++
  ) {
    takeStep();
    for (const unit of waiting) {
      if (unit.journey !== 'arrived') continue;
      const gap = closest.get(unit);
      assert(gap <= SHORT * species.unit.radius, `Unit ${unit.id} arrived ${gap} from its goal.`);
      waiting.delete(unit);
      note('a reachable goal reached');
    }
    for (const { id, journey } of cutOff) assert.notEqual(journey, 'arrived', `Unit ${id} has no way to its goal.`);
  }
  assert.deepEqual(
    [...waiting].map(({ id, x, y, target, journey }) => ({ id, x, y, target, journey })),
    [],
    'Some never arrived.',
  );
  for (const { id, journey } of cutOff) {
    assert.equal(journey, 'stuck', `Unit ${id} has no way to its goal.`);
    note('an unreachable goal given up');
  }
}
