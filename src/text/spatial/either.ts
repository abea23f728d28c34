// For the command and the GPU, which take scenes of either dimension.

import { PLANAR_FORMAT, type SceneFormat } from '../../scene/index.ts';
import { isRecord } from '../../scene/read.ts';
import { SPATIAL_FORMAT } from '../../scene/spatial/index.ts';

/** A scene, as written or resolved, is 3D if it has a `depth` or names the 3D schema. */
export function formatOf(scene: unknown): SceneFormat {
  if (!isRecord(scene)) return PLANAR_FORMAT;
  const namesSchema = typeof scene.$schema === 'string' && scene.$schema.endsWith('scene-3d.schema.json');
  return 'depth' in scene || namesSchema ? SPATIAL_FORMAT : PLANAR_FORMAT;
}
