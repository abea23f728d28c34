import type { Encoded, Plan } from '../store/records.ts';
import { ANGLE, FLAG, SIGNED } from '../store/state.ts';
import type { RuleNamed } from './named.ts';

/** In the order of the kernel's `State`. */
const STATE = { started: FLAG, direction: ANGLE, rate: SIGNED };

export function encodeWander({ rate, period }: RuleNamed<'wander'>, plan: Plan): Encoded {
  return { kind: 'wander', settings: { rate, period, stream: plan.wanderers++ }, state: plan.state(STATE) };
}
