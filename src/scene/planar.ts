// The format of 2D scenes.

import { AGENT_FIELDS, OBSTACLE_FIELDS, SCENE_FIELDS, SPECIES_FIELDS, START_FIELDS } from './fields.ts';
import type { SceneFormat } from './format.ts';
import { ONLY_3D } from './lacks.ts';
import { readPolygon } from './polygon.ts';
import { resolveSceneIn } from './resolve.ts';
import { resolveObstacleIn } from './resolve-obstacle.ts';
import type { ResolvedObstacle, ResolvedScene } from './resolved.ts';
import { BUILT_IN_RULES } from './rules/index.ts';
import { describeShape } from './shapes.ts';
import { resolveMap } from './tiles.ts';

const Z = { z: ONLY_3D };
/** Its points are checked together, afterwards. */
const POLYGON = describeShape('polygon', OBSTACLE_FIELDS.polygon);

export const PLANAR_FORMAT: SceneFormat<ResolvedScene> = {
  dimensions: 2,
  fields: { scene: SCENE_FIELDS, species: SPECIES_FIELDS, start: START_FIELDS, agent: AGENT_FIELDS },
  rules: BUILT_IN_RULES,
  shapes: {
    circle: describeShape('circle', OBSTACLE_FIELDS.circle, Z),
    rect: describeShape('rect', OBSTACLE_FIELDS.rect, { ...Z, depth: ONLY_3D }),
    polygon: {
      fields: POLYGON.fields,
      read(input, path) {
        const fields = POLYGON.read(input, path);
        return Object.assign(fields, { points: readPolygon(fields.points, `${path}.points`) });
      },
    },
  },
  usualObstacle: '{ shape: "circle", x, y, radius }',
  lacks: {
    scene: { depth: ONLY_3D, up: ONLY_3D },
    species: { maxPitch: ONLY_3D, bank: ONLY_3D },
    start: Z,
    agent: { ...Z, direction: ONLY_3D },
    rules: {},
    shapes: { sphere: ONLY_3D, box: ONLY_3D },
  },
  readMap: resolveMap,
};

export function resolveScene(input: unknown): ResolvedScene {
  return resolveSceneIn(input, PLANAR_FORMAT);
}

export function resolveObstacle(input: unknown, path: string): ResolvedObstacle {
  return resolveObstacleIn(input, path, PLANAR_FORMAT);
}
