// Which columns carry over when a running world's scene changes. Rules have no ids, so those of the two plans are
// paired by what they are.

import { AGENT_COLUMNS } from './columns.ts';
import type { OwnColumns, PlannedRule, SpeciesPlan } from './types.ts';

/** Equal for two rules whose state means the same: a path of as many legs, a memory of the same species. */
function meaningOf({ label, needs, sight, state }: PlannedRule): string {
  // A species has one journey, whoever it leads to.
  if (needs.navigates) return 'journey';
  const ranges = Object.values(state).map(({ range }) => range);
  return JSON.stringify([label, sight?.of, ranges]);
}

function exactly(rule: PlannedRule): string {
  return meaningOf(rule) + JSON.stringify(rule.source);
}

function groupsOf(rules: ReadonlySet<PlannedRule>, keyOf: (rule: PlannedRule) => string): Map<string, PlannedRule[]> {
  const groups = new Map<string, PlannedRule[]>();
  for (const rule of rules) {
    const key = keyOf(rule);
    if (!groups.get(key)?.push(rule)) groups.set(key, [rule]);
  }
  return groups;
}

/**
 * For each rule of `after` that keeps a state, the one of `before` that it carries on from, if any.
 *
 * Pairs rules that are unchanged before rules whose settings differ, and those that are alike in the order written.
 * Groups that are as large as they were go first: a slider that takes one `wander` through another's rate must not
 * swap the two.
 */
export function pairRules(before: SpeciesPlan, after: SpeciesPlan): Map<PlannedRule, PlannedRule> {
  const [olds, news] = [before, after].map(
    ({ rules }) => new Set(rules.filter(({ state, sight }) => Object.keys(state).length > 0 || sight?.memory)),
  );
  const pairs = new Map<PlannedRule, PlannedRule>();
  for (const needsSameSize of [true, false]) {
    for (const keyOf of [exactly, meaningOf]) {
      const oldGroups = groupsOf(olds, keyOf);
      for (const [key, group] of groupsOf(news, keyOf)) {
        const oldGroup = oldGroups.get(key) ?? [];
        if (needsSameSize && oldGroup.length !== group.length) continue;
        group.slice(0, oldGroup.length).forEach((rule, index) => {
          pairs.set(rule, oldGroup[index]);
          olds.delete(oldGroup[index]);
          news.delete(rule);
        });
      }
    }
  }
  return pairs;
}

/** For each column of `after` that carries on from one of `before`, that one's field. */
export function keptColumns(before: SpeciesPlan, after: SpeciesPlan): Map<number, number> {
  const kept = new Map(Object.keys(AGENT_COLUMNS).map((_, field) => [field, field]));
  const keep = (from: OwnColumns, to: OwnColumns): void => {
    for (const [name, { field }] of Object.entries(to)) {
      // Rules that see alike share a memory. If they had one each before, the first to be paired brings its own.
      if (name in from && !kept.has(field)) kept.set(field, from[name].field);
    }
  };
  for (const [rule, old] of pairRules(before, after)) {
    keep(old.state, rule.state);
    keep(old.sight?.traces ?? {}, rule.sight?.traces ?? {});
  }
  keep(before.traits, after.traits);
  keep(before.avoidance, after.avoidance);
  return kept;
}
