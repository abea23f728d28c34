// sum, unit and first: rules made of other rules, whose pulls are already worked out.

import { choose, dot, largerSize, splat } from '../../core/lanes';
import { hasDirection, Pull, pullOf, Rule } from '../rule';

// @inline
export function addPart(total: Pull, part: Rule): void {
  const pull = pullOf(part);
  total.x = f32x4.add(total.x, pull.x);
  total.y = f32x4.add(total.y, pull.y);
  total.size = f32x4.add(total.size, pull.size);
  total.sensed = v128.or(total.sensed, pull.sensed);
  total.pace = f32x4.pmin(total.pace, pull.pace);
}

// @inline
export function takePartIfFirst(total: Pull, part: Rule): void {
  const pull = pullOf(part);
  const taken = v128.andnot(pull.sensed, total.sensed);
  total.x = choose(taken, pull.x, total.x);
  total.y = choose(taken, pull.y, total.y);
  total.size = choose(taken, pull.size, total.size);
  // Until some part senses anything, any of them may hold the agent back.
  total.pace = choose(taken, pull.pace, choose(total.sensed, total.pace, f32x4.pmin(total.pace, pull.pace)));
  total.sensed = v128.or(total.sensed, taken);
}

export function scaleToUnit(pull: Pull): void {
  const directed = hasDirection(pull.x, pull.y, pull.size);
  // Dividing by the larger part first keeps the squares in range.
  const larger = largerSize(pull.x, pull.y);
  const x = f32x4.div(pull.x, larger);
  const y = f32x4.div(pull.y, larger);
  const length = f32x4.sqrt(dot(x, y, x, y));
  pull.x = v128.and(f32x4.div(x, length), directed);
  pull.y = v128.and(f32x4.div(y, length), directed);
  pull.size = v128.and(splat(1), directed);
}
