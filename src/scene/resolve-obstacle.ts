import { refuseAt, refuseUnknownAt } from './errors.ts';
import { OBSTACLE_FIELDS } from './fields.ts';
import { readPolygon } from './polygon.ts';
import { isRecord, readFields } from './read.ts';
import type { ResolvedObstacle } from './resolved.ts';
import type { Totals } from './totals.ts';

/** Checks the obstacle found at `path` and returns a copy. */
export function resolveObstacle(input: unknown, path: string): ResolvedObstacle {
  if (!isRecord(input) || input.shape === undefined) {
    refuseAt(path, input, 'an obstacle, such as { shape: "circle", x, y, radius }');
  }
  const shape = input.shape as ResolvedObstacle['shape'];
  // V8 gives each frozen copy made by a spread a hidden class of its own, which slows every loop over the obstacles.
  switch (shape) {
    case 'circle':
      return Object.assign(readFields(OBSTACLE_FIELDS.circle, input, path), { shape });
    case 'rect':
      return Object.assign(readFields(OBSTACLE_FIELDS.rect, input, path), { shape });
    case 'polygon': {
      const fields = readFields(OBSTACLE_FIELDS.polygon, input, path);
      return Object.assign(fields, { shape, points: readPolygon(fields.points, `${path}.points`) });
    }
    default:
      return refuseUnknownAt('shape', shape, Object.keys(OBSTACLE_FIELDS), `${path}.shape`);
  }
}

/** Counts the obstacle found at `path` toward the limit on all polygons. */
export function countPoints(obstacle: ResolvedObstacle, path: string, totals: Totals): ResolvedObstacle {
  if (obstacle.shape === 'polygon') totals.add('polygonPoints', obstacle.points.length, `${path}.points`);
  return obstacle;
}
