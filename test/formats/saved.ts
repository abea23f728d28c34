// The worlds that releases have saved. Each is a scene file, with a link and a snapshot of the same name beside it.
import { readdirSync, readFileSync } from 'node:fs';
import * as spatial from 'turnwise/3d';
import * as planar from 'turnwise/world';
import { unpack } from '../snapshot/support.ts';

export { townRules as rules } from '../snapshot/town.ts';

export const read = (path: string) => readFileSync(new URL(path, import.meta.url));

/** Their paths without that ending, such as "v1/town". */
export function filesEnding(ending: string): string[] {
  const files = readdirSync(new URL('.', import.meta.url), { recursive: true, encoding: 'utf8' });
  return files.filter((file) => file.endsWith(ending)).map((file) => file.slice(0, -ending.length));
}

export const libraryOf = (name: string) =>
  'depth' in unpack(read(`${name}.snapshot`)).header.scene ? spatial : planar;

export const asJson = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (each === Infinity ? 'unlimited' : each)));

const VALUES = 'id species x y z heading direction vx vy vz intensity speed turnRate target journey mode traits';

/** What the public API shows of a world's present, as JSON. */
export function factsOf(world) {
  const { steps, obstacles, scene } = world;
  const agents = Object.keys(scene.species)
    .flatMap((name) => world.agents(name))
    .map((agent) => ({
      ...Object.fromEntries(VALUES.split(' ').map((name) => [name, agent[name]])),
      targetAgent: agent.targetAgent?.id,
      distanceLeft: agent.distanceLeft,
      pose: world.pose(agent),
    }));
  const tiles = scene.tiles?.rows.map((cells, row) =>
    Array.from(cells, (_, column) => world.tile(column, row)).join(''),
  );
  return asJson({ steps, obstacles, tiles, agents });
}
