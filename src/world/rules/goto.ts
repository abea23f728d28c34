import type { Encoded, Plan } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

export function encodeGoTo(rule: RuleNamed<'goTo'>, plan: Plan): Encoded {
  plan.trip = rule;
  plan.hosts.push((engine, population, first, end) => engine.journeys.aim(population, first, end));
  return { kind: 'goTo', settings: { within: rule.within } };
}
