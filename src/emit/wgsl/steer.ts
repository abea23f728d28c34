// One species' plan as WGSL: a function `weighRules`, which senses and returns the sum of the pulls.

import type { SpeciesPlan } from '../../plan/index.ts';
import { Context, type Search } from './context.ts';
import { emitPass } from './pass.ts';
import { pullOf, RULES, weightOf } from './rules.ts';

export interface Steering {
  /** It holds no name from the scene, and no weight or param. */
  readonly code: string;
  /** What the code reads as `numbers`. */
  readonly numbers: Float32Array<ArrayBuffer>;
  readonly searches: readonly Search[];
}

export function emitSteering(plans: readonly SpeciesPlan[], plan: SpeciesPlan): Steering {
  const context = new Context(plans, plan);
  const passes = plan.passes.map((pass, index) => emitPass(context, pass, `sense${index}`));
  const rules = plan.rules.map(
    (rule) => `var<private> ${pullOf(rule)}: Pull;
      fn rule${rule.index}() -> Pull { ${RULES[rule.needs.kind](context, rule)} }`,
  );
  const weighing = plan.rules.map(
    (rule) => `${pullOf(rule)} = weighted(rule${rule.index}(), ${weightOf(context, rule)});`,
  );
  const numbers = context.numbers.values;
  const code = `
    alias Numbers = array<vec4f, ${numbers.length / 4}>;
    const MOST_NEAREST = ${Math.max(1, ...plan.sights.map(({ nearest }) => nearest))};
    ${[...passes, ...rules].join('\n')}
    fn weighRules() -> Pull {
      ${passes.map((_, index) => `sense${index}();`).join('\n')}
      ${weighing.join('\n')}
      return ${pullOf(plan.steer)};
    }`;
  return { code, numbers, searches: context.searches };
}
