// sum, unit and first: rules made of other rules, whose pulls are already worked out.

import { largerSize, lengthOf } from '../../core/plane';
import { hasDirection, Pull, pullOf, Rule } from '../rule';

export function addPart(total: Pull, part: Rule): void {
  const pull = pullOf(part);
  total.x += pull.x;
  total.y += pull.y;
  total.size += pull.size;
  total.sensed |= pull.sensed;
  total.routed |= pull.routed;
  total.pace = minEach(total.pace, pull.pace);
  total.left = minEach(total.left, pull.left);
}

export function takePartIfFirst(total: Pull, part: Rule): void {
  const pull = pullOf(part);
  const taken = except(pull.sensed, total.sensed);
  total.x = choose(taken, pull.x, total.x);
  total.y = choose(taken, pull.y, total.y);
  total.size = choose(taken, pull.size, total.size);
  // Until some part senses anything, any of them may hold the agent back.
  total.pace = choose(taken, pull.pace, choose(total.sensed, total.pace, minEach(total.pace, pull.pace)));
  total.left = choose(taken, pull.left, choose(total.sensed, total.left, minEach(total.left, pull.left)));
  total.sensed |= taken;
  total.routed |= pull.routed & taken;
}

export function scaleToUnit(pull: Pull): void {
  const directed = hasDirection(pull.x, pull.y, pull.size);
  // Dividing by the larger part first keeps the squares in range.
  const larger = largerSize(pull.x, pull.y);
  const x = pull.x / larger;
  const y = pull.y / larger;
  const length = lengthOf(x, y);
  pull.x = (x / length) & directed;
  pull.y = (y / length) & directed;
  pull.size = splat(1) & directed;
}
