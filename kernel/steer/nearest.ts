// The neighbours of a sight that may count only its nearest few.

import { copyNeighbour, cutNeighbours, neighbourAt, neighbourCount } from '../sense/neighbours';
import { keepNearest } from '../sense/order';
import { Query } from '../sense/query';
import { findNeighbours, firstCircle, nextCircle } from '../sense/search';
import { Rule } from './rule';
import { givesDirection, socialOf } from './rules/social/social';

/** One on the agent's very spot that gives the rule no direction must not take a neighbour's place. */
function dropDirectionless(query: Query, rule: Rule): void {
  let kept = 0;
  for (let index = 0; index < neighbourCount; index++) {
    if (givesDirection(query, rule, neighbourAt(index))) copyNeighbour(index, kept++);
  }
  cutNeighbours(kept);
}

/** Lists all that a sight takes in, or its nearest few if it has such a limit. `rule` is its reader, if that is social. */
export function findNearestFew(query: Query, rule: Rule | null): void {
  const sight = query.sight;
  const wanted = sight.nearest;
  if (wanted === 0) {
    findNeighbours(query, sight.range);
    return;
  }
  // A circle holds agents in proportion to its area.
  let range = min(sight.range, sight.minRange + (firstCircle(sight) - sight.minRange) * sqrt(f32(wanted)));
  if (sight.memory > 0) range = sight.range;
  while (true) {
    findNeighbours(query, range);
    if (rule && !socialOf(rule).aligns) dropDirectionless(query, rule);
    if (neighbourCount >= wanted || range >= sight.range) break;
    range = nextCircle(query, range);
  }
  keepNearest(query, wanted);
}
