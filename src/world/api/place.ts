// Where a handle finds its agent's values.

import type { Space } from '../geometry/space.ts';
import type { Engine } from '../step/engine.ts';
import type { Population } from '../store/population.ts';
import type { Agent } from '../types.ts';

/** Where the living agents of one species are kept. Both parts are replaced when the world's scene is updated. */
export interface Home {
  engine: Engine;
  population: Population;
}

/** What a handle keeps of its agent after removal. */
export interface Remains {
  readonly species: string;
  readonly journey: Agent['journey'];
  readonly mode: string;
  readonly space: Space;
  readonly values: readonly number[];
  readonly traits: Readonly<Record<string, number>>;
}

export function isRemoved(place: Home | Remains): place is Remains {
  return 'values' in place;
}

export function spaceIn(place: Home | Remains): Space {
  return isRemoved(place) ? place.space : place.engine.store.space;
}

/** For a write to a field of the agent with that id, or else for a call of the method that is named. */
export function homeToChange(place: Home | Remains, id: number, name: string): Home {
  if (!isRemoved(place) && !place.engine.isInRules) return place;
  const action = `${name === 'push' ? name : `set ${name} of`} agent ${id}`;
  if (isRemoved(place)) throw new Error(`Cannot ${action}: it has been removed, or its world disposed of.`);
  place.engine.checkIdle(action);
  return place;
}
