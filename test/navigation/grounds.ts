import { randomRows } from '../world/maps.ts';
import { randomObstacles } from '../world/terrain.ts';

export const EDGES = ['wall', 'wrap', 'open'];
/** More rounds than the suite has time for: `ROUNDS=50 npx vitest run test/navigation`. */
export const ROUNDS = Number(process.env.ROUNDS ?? 1);

/** A 400 by 300 scene. `size` is that of a tile, if it has any, and `tiles` are the characters besides open ground. */
export function randomGround(random, edges, { obstacles = 0, size = 0, density = 0.2, tiles = '#', legend = {} }) {
  const scene = { width: 400, height: 300, edges, obstacles: randomObstacles(random, obstacles, 45) };
  if (size === 0) return scene;
  return { ...scene, tiles: { size, rows: randomRows(random, 400 / size, 300 / size, density, tiles), legend } };
}

export const walker = (fields = {}, rule = {}) => ({
  radius: 6,
  speed: 80,
  steer: [{ rule: 'goTo', ...rule }],
  ...fields,
});
export const rect = (x, y, width, height) => ({ shape: 'rect', x, y, width, height });

/** Notes the events of a species as they come. */
export function eventsOf(world, species = 'a') {
  const events = { arrived: [], stuck: [] };
  for (const event of ['arrived', 'stuck'])
    world.on(event, species, ({ id, x, y }) => events[event].push({ id, x, y, step: world.steps }));
  return events;
}
