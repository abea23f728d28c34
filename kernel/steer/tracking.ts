// For a rule that tracks: it follows its nearest neighbour, and goes on seeing that one outside its cone.

import { read } from '../core/context';
import { Group } from '../core/group';
import { Field } from '../core/layout';
import { isRemembered, Neighbour, neighbourAt, neighbourCount } from '../sense/neighbours';
import { NOBODY, startQuery } from '../sense/query';
import { findNearest } from './nearest';
import { Rule } from './rule';

/** The nearest neighbour of the agent in a lane, or null if it has none. */
export function trackNearest(group: Group, rule: Rule, lane: i32): Neighbour | null {
  const query = startQuery(rule.sight, group.species, group.first + lane, group.stepping);
  query.tracked = query.readId(rule.state);
  findNearest(query, 1, null);
  const found = neighbourCount > 0 ? neighbourAt(0) : null;
  if (group.stepping) query.writeId(rule.state, found ? query.idOfNeighbour(found) : NOBODY);
  return found;
}

/** Vx, Vy or Vz. One that is only remembered stays where it was last seen. */
export function velocityOf(neighbour: Neighbour, field: Field): f32 {
  return isRemembered(neighbour) ? 0 : read(neighbour.species, field, neighbour.row);
}
