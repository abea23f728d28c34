import { createWorld } from 'turnwise/world';
import { TILE } from '../../maps/map.ts';
import type { Crowd } from '../judge.ts';
import { CROWD } from '../maps.ts';
import { UNIT } from '../turnwise.ts';
import { headingOf, type Meeting } from './scenes.ts';

/** `create` may be that of an earlier release, so the walls are obstacles and not tiles. */
export function turnwiseMeeting({ columns, rows, isWall, errands }: Meeting, create = createWorld): Crowd {
  const obstacles = [];
  for (let column = 0; isWall && column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const top = row;
      while (row < rows && isWall(column, row)) row++;
      const rect = { x: column * TILE, y: top * TILE, width: TILE, height: (row - top) * TILE };
      if (row > top) obstacles.push({ shape: 'rect' as const, ...rect });
    }
  }
  const size = { width: columns * TILE, height: rows * TILE };
  const world = create({ ...size, dt: CROWD.dt, edges: 'wall', obstacles, species: { unit: UNIT } });
  const units = errands.map((errand) =>
    world.add('unit', { ...errand.from, heading: headingOf(errand), target: errand.to }),
  );
  return { step: () => world.step(), units };
}
