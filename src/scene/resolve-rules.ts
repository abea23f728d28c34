// Reads a species' tree of rules. Each rule's description reads its own fields; this checks what spans rules.

import type { AnyResolvedRule, AnySpecies } from './any.ts';
import { errorAt, refuseAt, refuseUnknownAt } from './errors.ts';
import { descriptionOf, type SceneFormat } from './format.ts';
import { refuseLacking } from './lacks.ts';
import { MAX_MAGNITUDE, MAX_MODES, MAX_RULE_DEPTH, MAX_RULES } from './limits.ts';
import { isRecord, pathInCrowd } from './read.ts';
import { isCustomName } from './rules/custom.ts';
import type { RuleDescription } from './rules/description.ts';
import type { Totals } from './totals.ts';

/** The species whose rules are being read. */
interface Owner {
  name: string;
  range: number;
  memory: number;
  /** Every species of the scene, with its traits. */
  known: ReadonlyMap<string, AnySpecies['traits']>;
  totals: Totals;
}

/** A list of rules, and where it stands in the tree. */
interface List {
  path: string;
  /** The rules round it, as they were given, outermost first. */
  parents: readonly unknown[];
  /** The product of the weights that will multiply its pulls. */
  scale: number;
  /** The only modes in which its rules count. Undefined outside any `when`. */
  modes: readonly string[] | undefined;
}

/** A rule that has been read, of a kind that allows no second one beside it. */
interface Single {
  rule: string;
  path: string;
  list: List;
}

function haveModeInCommon({ modes: a }: List, { modes: b }: List): boolean {
  return a && b ? a.some((mode) => b.includes(mode)) : true;
}

function readCrowd(of: string | readonly string[] | undefined, path: string, owner: Owner): string[] {
  if (of === undefined) return [owner.name];
  const names = typeof of === 'string' ? [of] : of;
  const named = new Set<string>();
  for (const [index, name] of names.entries()) {
    const where = pathInCrowd(of, index, path);
    if (!owner.known.has(name)) refuseUnknownAt('species', name, [...owner.known.keys()], where);
    if (named.has(name)) refuseAt(where, name, 'a species that the list does not name twice');
    named.add(name);
  }
  return [...named];
}

function descriptionAt(input: unknown, path: string, format: SceneFormat): RuleDescription {
  if (!isRecord(input) || input.rule === undefined) refuseAt(path, input, 'a rule, such as { rule: "attract" }');
  const { rule } = input;
  if (isCustomName(rule) || (typeof rule === 'string' && Object.hasOwn(format.rules, rule)))
    return descriptionOf(rule, format);
  refuseLacking('rule', rule, format.lacks.rules, `${path}.rule`);
  return refuseUnknownAt('rule', rule, Object.keys(format.rules), `${path}.rule`);
}

function checkWeight({ weight }: AnyResolvedRule, path: string, scale: number): void {
  if (Math.abs(weight) * scale <= MAX_MAGNITUDE) return;
  refuseAt(`${path}.weight`, weight, `at most ${MAX_MAGNITUDE / scale} in size, as the weights around it multiply it`);
}

function remembers(rule: AnyResolvedRule, { fields }: RuleDescription, owner: Owner): boolean {
  const { of, memory = owner.memory } = rule as { of?: unknown; memory?: number };
  return 'memory' in fields && of !== undefined && memory > 0;
}

/** Checks a species' `steer`, found at `root`, and fills in its defaults. `ease` is the most that a rule asks for. */
export function resolveRules(
  steer: readonly unknown[],
  root: string,
  owner: Owner,
  format: SceneFormat,
): { rules: AnyResolvedRule[]; ease: number } {
  const singles: Single[] = [];
  const named = new Set<string>();
  // Rules that share their parts can multiply without nesting deeply.
  let count = 0;
  let ease = 0;

  function checkPlace(input: unknown, path: string, { parents }: List): void {
    if (parents.includes(input)) refuseAt(path, input, 'a rule that does not contain itself (this one is cyclic)');
    if (parents.length >= MAX_RULE_DEPTH) refuseAt(path, input, `nested at most ${MAX_RULE_DEPTH} rules deep`);
    if (++count > MAX_RULES) refuseAt(path, input, `one of at most ${MAX_RULES} rules in its species`);
    owner.totals.add('rules', 1, path);
  }

  function checkSingle(input: unknown, single: Single, onePer: 'list' | 'mode'): void {
    const { rule, path, list } = single;
    const isRival = (other: List): boolean => (onePer === 'list' ? other === list : haveModeInCommon(other, list));
    const first = singles.find((other) => other.rule === rule && isRival(other.list));
    singles.push(single);
    if (!first) return;
    const [holder, remedy] =
      onePer === 'list' ? ['list', ''] : ['species', ' (or put each in a "when", with no mode in common)'];
    refuseAt(path, input, `another rule, as a ${holder} has one ${rule} at most and ${first.path} is one${remedy}`);
  }

  /** The modes that are left to the rules inside a `when`. */
  function narrow(list: List, modes: readonly string[], path: string): readonly string[] {
    for (const mode of modes) if (mode !== '') named.add(mode);
    if (named.size <= MAX_MODES) return list.modes?.filter((mode) => modes.includes(mode)) ?? modes;
    const problem = `${path}.mode brings the modes that the rules of its species name to ${named.size}`;
    throw errorAt(`${path}.mode`, `${problem}; a species can have at most ${MAX_MODES}.`);
  }

  function readRule(input: unknown, path: string, list: List): AnyResolvedRule {
    const description = descriptionAt(input, path, format);
    checkPlace(input, path, list);
    const rule = description.read(input, {
      path,
      species: owner,
      totals: owner.totals,
      traitsOf: (species) => Object.keys(owner.known.get(species) ?? {}),
      crowd: (of) => readCrowd(of, path, owner),
      parts: (inputs, weight, modes) =>
        readList(inputs, {
          path: `${path}.rules`,
          parents: [...list.parents, input],
          scale: weight === undefined ? 1 : list.scale * Math.max(1, Math.abs(weight)),
          modes: modes ? narrow(list, modes, path) : list.modes,
        }),
    }) as AnyResolvedRule;

    if (description.onePer) checkSingle(input, { rule: rule.rule, path, list }, description.onePer);
    checkWeight(rule, path, list.scale);
    if (remembers(rule, description, owner)) owner.totals.add('remembering', 1, path);
    ease = Math.max(ease, description.ease ?? 0);
    return rule;
  }

  function readList(inputs: readonly unknown[], list: List): AnyResolvedRule[] {
    return Array.from(inputs, (input, index) => readRule(input, `${list.path}[${index}]`, list));
  }

  const rules = readList(steer, { path: root, parents: [], scale: 1, modes: undefined });
  return { rules, ease };
}
