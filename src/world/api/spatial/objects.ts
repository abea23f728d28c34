// Ties a 3D agent to a user's object, either way round.

import { angleOf } from '../../../math/trig.ts';
import { refuse } from '../../../scene/errors.ts';
import type { Point } from '../../../steer/spatial/types.ts';
import { cross, dot, scaled, unitOf } from '../../../steer/spatial/vector.ts';
import { Field } from '../../kernel/generated.ts';
import { rollClosingOf } from '../../store/spatial/attitude.ts';
import { fieldOf } from '../agent.ts';
import type { DrivingObject } from '../drivers.ts';
import type { Home } from '../place.ts';
import { type Attachment, canWrite } from '../sprites.ts';
import { type SpatialHandle, vectorOf } from './agent.ts';
import { directionOf, rotated, setVector, uprightOf } from './direction.ts';
import { poseOf } from './pose.ts';

const POSE_FIELDS = ['x', 'y', 'z', 'direction', 'up'];
/** The sine below which two directions are in line, but for the rounding of an f32, and so span no plane. */
const IN_LINE = 1e-6;

/** One step's turn of a driven agent. */
interface Turn {
  readonly direction: Point;
  /** The axis times the angle. */
  readonly rotation: Point;
  readonly roll: number;
  readonly rolled: number;
}

export function attachmentOf(agent: SpatialHandle, home: Home, object: object): Attachment {
  if (!canWrite(object, POSE_FIELDS))
    refuse('object', object, 'an object whose x, y, z, direction and up can be written');
  return {
    agent,
    place(lag) {
      Object.assign(object, poseOf(agent, lag, home.engine.scene.up as Point));
    },
  };
}

/** An agent that has to turn right round does so as level as it can. */
function planTurn(
  agent: SpatialHandle,
  { engine, population }: Home,
  wanted: Point | undefined,
  stepsLeft: number,
): Turn {
  const { dt } = engine.store;
  const up = engine.scene.up as Point;
  const from = vectorOf(agent, Field.Hx);
  const to = wanted ?? from;
  const across = cross(from, to);
  const sin = Math.sqrt(dot(across, across));
  const axis = sin > IN_LINE ? scaled(across, 1 / sin) : uprightOf(from, up);
  const angle = angleOf(dot(from, to), sin) / stepsLeft;
  const direction = stepsLeft > 1 && angle > 0 ? (unitOf(rotated(from, axis, angle)) as Point) : to;
  // As the kernel's `bank`, which has gone by the turn that the agent's rules made.
  const roll = fieldOf(agent, Field.Roll);
  const leaning = angleOf(1, (-(population.settings.bank as number) * angle * dot(axis, up)) / dt);
  const rolled = (leaning - roll) * rollClosingOf(dt);
  return { direction, rotation: scaled(axis, angle), roll: roll + rolled, rolled };
}

export function drivingObject(agent: SpatialHandle, home: Home, object: object): DrivingObject<Point, Turn> {
  return {
    object,
    readFacing: (name) => directionOf(name, object),
    face(direction) {
      if (direction) agent.direction = direction;
    },
    planTurn: (wanted, x, y, z, stepsLeft) => planTurn(agent, home, wanted ?? unitOf({ x, y, z }), stepsLeft),
    writeTurn(table, row, { direction, rotation, roll, rolled }) {
      setVector(table, Field.Hx, row, direction);
      setVector(table, Field.TurnX, row, rotation);
      if (!table.has(Field.Roll)) return;
      table.set(Field.Roll, row, roll);
      table.set(Field.Rolled, row, rolled);
    },
  };
}
