// The list of a sight that counts only its nearest few.

import { Species } from '../core/layout';
import { Rule } from '../steer/rule';
import { meetOnSpot, socialOf } from '../steer/rules/social';
import { cutSeen, firstCircle, isApart, moveSeen, NOBODY, nextCircle, seenAt, seenCount } from './neighbours';
import { isNearer, survey } from './query';
import { Sight } from './sight';

/** Puts the item at `from` into a heap of `size` with the furthest on top, at `start` or below it. */
function sink(from: i32, start: i32, size: i32): void {
  const item = seenAt(seenCount);
  moveSeen(seenAt(from), item);
  let place = start;
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && isNearer(seenAt(child), seenAt(child + 1))) child++;
    if (!isNearer(item, seenAt(child))) break;
    moveSeen(seenAt(child), seenAt(place));
    place = child;
  }
  moveSeen(item, seenAt(place));
}

/** Cuts the list to its `wanted` nearest, in no useful order. */
function keepNearest(wanted: i32): void {
  if (seenCount <= wanted) return;
  for (let place = wanted / 2 - 1; place >= 0; place--) sink(place, place, wanted);
  for (let index = wanted; index < seenCount; index++) if (isNearer(seenAt(index), seenAt(0))) sink(index, 0, wanted);
  cutSeen(wanted);
}

/** One on the agent's very spot that gives the rule no direction must not take a neighbour's place. */
function dropDirectionless(rule: Rule, species: Species, row: i32): void {
  let kept = 0;
  for (let index = 0; index < seenCount; index++) {
    const seen = seenAt(index);
    if (isApart(seen) || meetOnSpot(rule, species, row, seen.species, seen.row)) moveSeen(seen, seenAt(kept++));
  }
  cutSeen(kept);
}

/** Lists all that a sight takes in, or its nearest few if it has such a limit. `rule` is the social rule that reads it, if any. */
export function surveyNearest(sight: Sight, rule: Rule | null, species: Species, row: i32, stepping: bool): void {
  const wanted = sight.nearest;
  if (wanted === 0) {
    survey(sight, species, row, sight.range, NOBODY, stepping);
    return;
  }
  // A circle holds agents in proportion to its area.
  let range = min(sight.range, sight.minRange + (firstCircle(sight) - sight.minRange) * sqrt(f32(wanted)));
  if (sight.memory > 0) range = sight.range;
  while (true) {
    survey(sight, species, row, range, NOBODY, stepping);
    if (rule && !socialOf(rule).aligns) dropDirectionless(rule, species, row);
    if (seenCount >= wanted || range >= sight.range) break;
    range = nextCircle(sight, range);
  }
  keepNearest(wanted);
}
