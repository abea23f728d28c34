import { format, type Suite } from '../suite.ts';
import { arrivals } from './arrivals.ts';
import { besideRecast } from './beside.ts';
import { edits } from './edits.ts';
import { generateMap } from './generate.ts';
import { TILE, type TileMap } from './map.ts';
import { horde, pairs } from './moving.ts';
import { PARTS, type Part } from './parts.ts';
import { routes } from './routes.ts';

const RUNS: Record<Part, (map: TileMap, quick: boolean) => void | Promise<void>> = {
  routes,
  arrivals,
  recast: besideRecast,
  edits,
  horde,
  pairs,
};

export const run: Suite = async ({ quick, maps, parts = PARTS }) => {
  for (const map of maps.length > 0 ? maps : [generateMap()]) {
    const size = `${map.width} × ${map.height} tiles of ${TILE} units`;
    console.log(`\nMaps: ${map.name}, ${size}, with ${format(map.trips.length)} routes\n`);
    for (const part of parts) await RUNS[part](map, quick);
  }
};
