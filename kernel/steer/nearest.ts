// Finds the nearest few neighbours, in widening circles.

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

/** Lists the `wanted` nearest, or all if that is 0. `social` is the rule that asks, if it is of that kind. */
export function findNearest(query: Query, wanted: i32, social: Rule | null): void {
  const sight = query.sight;
  let range = sight.range;
  if (wanted > 0 && sight.memory === 0) {
    // A circle holds agents in proportion to its area.
    range = min(range, sight.minRange + (firstCircle(sight) - sight.minRange) * sqrt(f32(wanted)));
  }
  for (; ; range = nextCircle(query, range)) {
    findNeighbours(query, range);
    if (wanted === 0) return;
    if (social && !socialOf(social).aligns) dropDirectionless(query, social);
    if (neighbourCount >= wanted || range >= sight.range) break;
  }
  keepNearest(query, wanted);
}
