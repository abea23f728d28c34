import type { Position } from '../geometry/space.ts';
import type { EngineDimension } from '../step/engine.ts';
import type { Handle } from './agent.ts';
import type { Home } from './place.ts';

/** All that a world of one dimension has and the other lacks. The rest of a world is the same code in both. */
export interface Dimension<Facing = unknown> extends EngineDimension {
  /** Makes the handle of a living agent. */
  createHandle(home: Home, id: number, slot: number): Handle;
  /** Refuses unknown options for a new agent. Returns the way that it is to face: a heading or a direction. */
  checkNewAgent(options: unknown): Facing;
  face(agent: Handle, facing: Facing): void;
  /** The unit vector that a query's cone lies round. */
  axisOfCone(from: object): Position;
}
