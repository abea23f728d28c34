import { cosine, sine } from '../../../math/trig.ts';
import { refuse } from '../../../scene/errors.ts';
import { PLANAR_FORMAT } from '../../../scene/index.ts';
import { checkAngle, checkFields } from '../../checks.ts';
import { TileMap } from '../../geometry/tile-map.ts';
import { PLANAR_KERNEL } from '../../kernel/generated.ts';
import { createNavigator } from '../../nav/index.ts';
import { startPlanarHostRule } from '../../rules/index.ts';
import { PlanarGround } from '../../store/planar/ground.ts';
import type { Dimension } from '../dimension.ts';
import { readFacing } from '../objects.ts';
import { PlanarHandle } from './agent.ts';
import { POSE_PARTS } from './pose.ts';

const AGENT_OPTIONS = [...PlanarHandle.writable, 'startSpeed'];

export const PLANAR: Dimension<number> = {
  format: PLANAR_FORMAT,
  kernel: PLANAR_KERNEL,
  poseParts: POSE_PARTS.length,
  createGround: (store, scene, tiles) => new PlanarGround(store, tiles ?? (scene.tiles && new TileMap(scene.tiles))),
  createNavigator,
  startHostRule: startPlanarHostRule,
  createHandle: (home, id, slot) => new PlanarHandle(home, id, slot),
  checkNewAgent(options) {
    checkFields('the new agent', options, AGENT_OPTIONS);
    const { rotation, heading = 0 } = options as { rotation?: unknown; heading?: unknown };
    // A sprite keeps it behind a getter, where the check above does not look.
    if (rotation !== undefined) refuse('rotation', rotation, 'given as heading');
    return checkAngle('heading', heading);
  },
  face(agent: PlanarHandle, heading) {
    agent.heading = heading;
  },
  axisOfCone(from) {
    const heading = readFacing('from', from) ?? refuse('from', from, 'something with a heading or rotation, for fov');
    return { x: cosine(heading), y: sine(heading) };
  },
};
