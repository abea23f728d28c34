// Checks the functions that a program gives a world against the names in its scene.

import { errorAt, refuse, unknownName } from '../../scene/errors.ts';
import type { AnyResolvedRule, AnyScene } from '../../scene/index.ts';
import { pathTo } from '../../scene/read.ts';
import { isCustomName } from '../../scene/rules/custom.ts';
import { checkObject } from '../checks.ts';
import type { UserRules } from '../rules/context.ts';
import type { CustomRule } from '../types.ts';

function checkList(rules: readonly AnyResolvedRule[], path: string, known: UserRules): void {
  for (const [index, rule] of rules.entries()) {
    if ('rules' in rule) checkList(rule.rules, `${path}[${index}].rules`, known);
    if (!isCustomName(rule.rule) || known.has(rule.rule)) continue;
    const where = `${path}[${index}].rule`;
    const message = unknownName('rule', rule.rule, [...known.keys()], `${where}, which is looked up in options.rules`);
    throw errorAt(where, known.size > 0 ? message : `${message} Such a rule is a function, which a program must give.`);
  }
}

/** Refuses a scene that names a function which the world has not been given. */
export function checkRuleNames({ species }: AnyScene, known: UserRules): void {
  for (const [name, { steer }] of Object.entries(species)) checkList(steer, `${pathTo('species', name)}.steer`, known);
}

/** Checks `options.rules`. */
export function readUserRules(rules: unknown = {}): UserRules {
  checkObject('options.rules', rules, 'an object of functions, such as { "my:hide": hide }');
  const known = new Map<string, CustomRule>();
  for (const [name, rule] of Object.entries(rules)) {
    if (!isCustomName(name)) refuse('A name in options.rules', name, 'text with a colon, such as "my:hide"');
    if (typeof rule !== 'function') refuse(`options.rules[${JSON.stringify(name)}]`, rule, 'a function');
    known.set(name, rule);
  }
  return known;
}
