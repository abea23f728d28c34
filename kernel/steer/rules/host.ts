// Rules that the TypeScript side works out before the step, and leaves in their state columns.

import { at, sorted } from '../../core/context';
import { Group } from '../../core/group';
import { absEach, maxEach, splat } from '../../core/lanes';
import { pullOf, Rule, setPull } from '../rule';

/** The state columns of such a rule. */
// @shared
export enum HostField {
  X,
  Y,
  /** 1 or 0. */
  Sensed,
  /** The most speed that it allows; infinite for no limit. */
  Pace,
  Columns,
}

// @inline
function given(group: Group, rule: Rule, part: HostField): v128 {
  return v128.load(at(sorted(group.species, rule.state + part), group.first));
}

export function pullOfHost(group: Group, rule: Rule): void {
  const x = given(group, rule, HostField.X);
  const y = given(group, rule, HostField.Y);
  const size = maxEach(absEach(x), absEach(y));
  setPull(pullOf(rule), x, y, size, given(group, rule, HostField.Sensed) !== splat(0));
  pullOf(rule).pace = given(group, rule, HostField.Pace);
}
