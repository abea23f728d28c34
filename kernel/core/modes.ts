// Which agents are in the modes that a rule or a sight counts in.

import { readLanesOr } from './context';
import { Group } from './group';
import { Field } from './layout';

/** A set of modes has a bit for each code below this one, and this bit for all the rest, which no `when` names. */
const LAST_BIT: f32 = 31;
const EVERY_MODE: i32 = -1;
const MANTISSA_BITS: i32 = 23;
const EXPONENT_BIAS: f32 = 127;

/** A bit for each of the group's lanes whose agent is in one of these modes. */
// @inline
export function lanesIn(group: Group, modes: i32): i32 {
  if (modes === EVERY_MODE) return group.lanes;
  const codes = minEach(readLanesOr(group.species, Field.Mode, group.first, 0), splat(LAST_BIT));
  // No instruction shifts each lane by its own count, so each bit is made as a float: 2 to the code.
  const powers = i32x4.shl(i32x4.trunc_sat_f32x4_s(codes + splat(EXPONENT_BIAS)), MANTISSA_BITS);
  return bitsOf(i32x4.ne(i32x4.trunc_sat_f32x4_u(powers) & i32x4.splat(modes), splat(0))) & group.lanes;
}
