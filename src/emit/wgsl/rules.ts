// Each rule as the body of a function that returns its pull, before its weight. src/gpu/shaders/steer.ts and social.ts
// have what they call.

import type { Formula } from '../../formula/tree.ts';
import { type PlannedRule, type PlannedSight, type Sums, vectorSumOf } from '../../plan/index.ts';
import type { Leaf } from '../lower.ts';
import { type Context, placeOfState } from './context.ts';
import { emitList } from './list.ts';
import { nameOf, totalOf } from './pass.ts';

type Emitter = (context: Context, rule: PlannedRule) => string;

/** The variable that holds a rule's pull, with its weight. */
export function pullOf({ index }: PlannedRule): string {
  return `pull${index}`;
}

function sumsOf({ plan }: Context, rule: PlannedRule): Sums | undefined {
  return plan.passes.flatMap(({ sums }) => sums).find(({ rules }) => rules.includes(rule));
}

function settingsOf({ needs }: PlannedRule): Readonly<Record<string, number>> {
  return needs.settings as Readonly<Record<string, number>>;
}

export function weightOf({ numbers }: Context, { needs, source, index }: PlannedRule): string {
  return numbers.of(needs.weight ?? source.weight, `weight of ${index}`);
}

function social(context: Context, rule: PlannedRule): string {
  const { aligns, repels, mean, kappa } = settingsOf(rule);
  const sharpness = kappa && context.numbers.of(kappa);
  const about = `let sight = ${context.sight(rule.sight as PlannedSight)};
    let social = Social(${aligns}, ${repels}, ${mean}, ${sharpness}, ${weightOf(context, rule)});`;
  const sums = sumsOf(context, rule);
  if (!sums) return `${about} ${emitList(context, rule)}`;
  const [vector, size] = [vectorSumOf(sums, rule), sums.aggregates[0]].map((each) => totalOf(sums, each));
  const name = nameOf(sums);
  return `${about} return pullOfSums(sight, social, Shares(${vector}, ${size}, ${name}.count), ${name}.sharesSpot);`;
}

function formula(context: Context, rule: PlannedRule): string {
  const { plan } = context;
  const { pull, set } = rule.needs.formula as Formula;
  const sums = sumsOf(context, rule);
  const count = sums ? `${nameOf(sums)}.count` : '0.0';
  function readSum(leaf: Leaf): string {
    if (leaf.kind !== 'aggregate') return count;
    const total = totalOf(sums as Sums, leaf);
    return leaf.reduction === 'mean' ? `${total} / max(${count}, 1)` : total;
  }
  const scope = context.scope({ rule, params: rule.needs.params ?? {} }, readSum);
  const writes = [...set].map(
    ([name, term]) => `setTrait(${placeOfState(plan, plan.traits[name])}u, ${scope.lower(term)});`,
  );
  const result = pull ? `pullOfFormula(${scope.lower(pull)}, ${count} > 0)` : 'Pull()';
  return [...scope.lines, ...writes, `return ${result};`].join('\n');
}

function head({ numbers, plan }: Context, rule: PlannedRule): string {
  const { hx, hy, hz } = settingsOf(rule);
  const parts = [hx, hy, hz].slice(0, plan.dimensions).map((part) => numbers.of(part));
  return `return Pull(Vector(${parts.join(', ')}), 1, true);`;
}

function wander({ numbers, plan }: Context, rule: PlannedRule): string {
  const { rate, period, stream } = settingsOf(rule);
  const column = placeOfState(plan, rule.state.started);
  const settings = `Wander(${column}u, ${numbers.of(rate)}, ${numbers.of(period)}, ${stream})`;
  return `return Pull(wander(${settings}), 1, true);`;
}

function combined(by: string, { parts }: PlannedRule): string {
  return ['var total = Pull();', ...parts.map((part) => `total = ${by}(total, ${pullOf(part)});`)].join('\n');
}

/** By the `kind` in a rule's needs. The GPU refuses any other. */
export const RULES: Readonly<Record<string, Emitter>> = {
  social,
  formula,
  head,
  wander,
  keep: () => 'return Pull(me.direction, 1, true);',
  sum: (_, rule) => `${combined('added', rule)} return total;`,
  unit: (_, rule) => `${combined('added', rule)} return scaledToUnit(total);`,
  first: (_, rule) => `${combined('firstSensed', rule)} return total;`,
};
