// Sets of modes, as the bits that the kernel tests. A mode's code is its place in its species' `modes`.

import type { PlannedRule } from './types.ts';

/** The set of a rule that is in no `when`. */
export const EVERY_MODE = -1;
/** It stands for all the codes from here on, which no `when` names. */
const LAST_BIT = 31;

/** Whether a rule counts for an agent whose mode has this code. */
export function isActive({ modes }: PlannedRule, code: number): boolean {
  return ((modes >> Math.min(code, LAST_BIT)) & 1) === 1;
}

/** The set of some modes. Those that `known` lacks are added to it. */
export function setOfModes(names: readonly string[], known: string[]): number {
  for (const name of names) if (!known.includes(name)) known.push(name);
  return names.reduce((set, name) => set | (1 << known.indexOf(name)), 0);
}
