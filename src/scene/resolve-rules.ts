import { refuseAt, refuseUnknownAt } from './errors.ts';
import { RECT_FIELDS } from './fields.ts';
import { MAX_MAGNITUDE, MAX_RULE_DEPTH, MAX_RULES } from './limits.ts';
import { checkName, isRecord, readFields } from './read.ts';
import { readFlowField, readParams, readPoints } from './read-data.ts';
import type { ResolvedCustomRule, ResolvedRule, ResolvedSensingRule } from './resolved.ts';
import { CUSTOM_RULE_FIELDS, RULE_FIELDS } from './rule-fields.ts';
import type { Totals } from './totals.ts';
import type { CustomName } from './types.ts';

type RuleName = keyof typeof RULE_FIELDS;
const RULE_NAMES = Object.keys(RULE_FIELDS);

/** The species whose rules are being read. */
export interface Owner {
  name: string;
  range: number;
  memory: number;
  /** Every species of the scene. */
  known: ReadonlySet<string>;
  totals: Totals;
}

/** Where a rule stands in its species' tree of rules. */
interface Place {
  owner: Owner;
  path: string;
  /** The rules around it, as they were given, outermost first. */
  parents: readonly unknown[];
  /** The product of the weights that will multiply its pull. */
  scale: number;
  /** Shared by the whole tree: rules that share their parts can multiply without nesting deeply. */
  tally: { rules: number; goToPath?: string };
}

function resolveOf(of: string | readonly string[] | undefined, { owner, path }: Place): string[] {
  if (of === undefined) return [owner.name];
  const names = typeof of === 'string' ? [of] : [...of];
  const where = (index: number): string => (typeof of === 'string' ? `${path}.of` : `${path}.of[${index}]`);
  const named = new Set<string>();
  names.forEach((name, index) => {
    if (!owner.known.has(name)) refuseUnknownAt('species', name, [...owner.known], where(index));
    if (named.has(name)) refuseAt(where(index), name, 'a species that the list does not name twice');
    named.add(name);
  });
  return names;
}

function checkMinRange(rule: { minRange: number; range?: number }, { owner, path }: Place): void {
  const range = rule.range ?? owner.range;
  // An empty band is allowed: a sweep over the width of a zone starts at 0.
  if (rule.minRange > range) refuseAt(`${path}.minRange`, rule.minRange, `at most the range, ${range}`);
}

function checkSensing(rule: ResolvedSensingRule, place: Place): void {
  const { owner, path } = place;
  const range = rule.range ?? owner.range;
  if (rule.falloff === 'linear' && range === Infinity) {
    refuseAt(`${path}.falloff`, rule.falloff, '"none" unless the rule or its species has a finite range');
  }
  checkMinRange(rule, place);
  if (rule.sample !== undefined && (rule.occlusion || rule.memory)) {
    const sense = rule.occlusion ? 'occlusion' : 'memory';
    refuseAt(`${path}.sample`, rule.sample, `left out when the rule sets ${sense}, which has to visit every candidate`);
  }
  if (rule.sample !== undefined && (rule.nearest || rule.focus)) {
    const option = rule.nearest ? 'nearest' : 'focus';
    refuseAt(`${path}.sample`, rule.sample, `left out when the rule sets ${option}, which is always exact`);
  }
  if (rule.sample !== undefined && rule.pick !== 'all') {
    refuseAt(`${path}.sample`, rule.sample, `left out when pick is "${rule.pick}", which has to visit every candidate`);
  }
}

function checkPlace(input: unknown, { owner, path, parents, tally }: Place): void {
  if (parents.includes(input)) refuseAt(path, input, 'a rule that does not contain itself (this one is cyclic)');
  if (parents.length >= MAX_RULE_DEPTH) refuseAt(path, input, `nested at most ${MAX_RULE_DEPTH} rules deep`);
  if (++tally.rules > MAX_RULES) refuseAt(path, input, `one of at most ${MAX_RULES} rules in its species`);
  owner.totals.add('rules', 1, path);
}

function isCustomName(name: unknown): name is CustomName {
  return typeof name === 'string' && name.includes(':');
}

function readCustom(input: unknown, rule: CustomName, place: Place): ResolvedCustomRule {
  checkName(rule, `${place.path}.rule`);
  const { of, params, ...fields } = readFields(CUSTOM_RULE_FIELDS, input, place.path);
  checkMinRange(fields, place);
  return {
    ...fields,
    rule,
    ...(of !== undefined && { of: resolveOf(of, place) }),
    ...(params && { params: readParams(params, `${place.path}.params`, place.owner.totals) }),
  };
}

function readGoTo(input: unknown, { path, tally }: Place): ResolvedRule {
  const fields = readFields(RULE_FIELDS.goTo, input, path);
  if ((fields.x === undefined) !== (fields.y === undefined)) {
    const [missing, given] = fields.x === undefined ? 'xy' : 'yx';
    refuseAt(
      `${path}.${missing}`,
      undefined,
      `a number when ${given} is given (leave out both to use each agent's target)`,
    );
  }
  if (tally.goToPath)
    refuseAt(path, input, `another rule, as a species has one goTo at most and ${tally.goToPath} is one`);
  tally.goToPath = path;
  return { ...fields, rule: 'goTo' };
}

function readEscort(input: unknown, place: Place): ResolvedRule {
  const { owner, path } = place;
  const fields = readFields(RULE_FIELDS.escort, input, path);
  const of = resolveOf(fields.of, place);
  if (of.includes(owner.name)) refuseAt(`${path}.of`, fields.of, "a species other than the escorts' own");
  owner.totals.add('data', fields.slots.length, `${path}.slots`);
  return { ...fields, rule: 'escort', of, slots: readPoints(fields.slots, `${path}.slots`) };
}

/** A rule's fields come out in one order, whichever were left out, because resolved scenes are compared as text. */
function readRule(input: unknown, place: Place): ResolvedRule {
  const { path } = place;
  if (!isRecord(input) || input.rule === undefined) refuseAt(path, input, 'a rule, such as { rule: "attract" }');
  if (!isCustomName(input.rule) && !RULE_NAMES.includes(input.rule as string)) {
    refuseUnknownAt('rule', input.rule, RULE_NAMES, `${path}.rule`);
  }
  checkPlace(input, place);
  if (isCustomName(input.rule)) return readCustom(input, input.rule, place);
  const rule = input.rule as RuleName;
  switch (rule) {
    case 'attract':
    case 'repel':
    case 'align': {
      const { of, ...fields } = readFields(RULE_FIELDS[rule], input, path);
      const resolved = { ...fields, rule, of: resolveOf(of, place) };
      checkSensing(resolved, place);
      return resolved;
    }
    case 'keep':
      return { ...readFields(RULE_FIELDS.keep, input, path), rule };
    case 'head':
      return { ...readFields(RULE_FIELDS.head, input, path), rule };
    case 'sum':
    case 'unit':
    case 'first': {
      const { weight, rules } = readFields(RULE_FIELDS[rule], input, path);
      const scale = rule === 'unit' ? 1 : place.scale * Math.max(1, Math.abs(weight));
      const parents = [...place.parents, input];
      return { rule, weight, rules: resolveList(rules, { ...place, path: `${path}.rules`, parents, scale }) };
    }
    case 'flock': {
      const { of, ...fields } = readFields(RULE_FIELDS.flock, input, path);
      return { ...fields, rule, of: resolveOf(of, place) };
    }
    case 'chase': {
      const { of, ...fields } = readFields(RULE_FIELDS.chase, input, path);
      return { ...fields, rule, of: resolveOf(of, place) };
    }
    case 'evade': {
      const { of, ...fields } = readFields(RULE_FIELDS.evade, input, path);
      return { ...fields, rule, of: resolveOf(of, place) };
    }
    case 'goTo':
      return readGoTo(input, place);
    case 'avoid':
      return { ...readFields(RULE_FIELDS.avoid, input, path), rule };
    case 'wander':
      return { ...readFields(RULE_FIELDS.wander, input, path), rule };
    case 'follow': {
      const fields = readFields(RULE_FIELDS.follow, input, path);
      place.owner.totals.add('data', fields.path.length, `${path}.path`);
      return { ...fields, rule, path: readPoints(fields.path, `${path}.path`) };
    }
    case 'escort':
      return readEscort(input, place);
    case 'flow': {
      const { weight, field, area } = readFields(RULE_FIELDS.flow, input, path);
      return {
        rule,
        weight,
        field: readFlowField(field, `${path}.field`, place.owner.totals),
        ...(area && { area: readFields(RECT_FIELDS, area, `${path}.area`) }),
      };
    }
  }
}

function remembers(rule: ResolvedRule, owner: Owner): boolean {
  if (!('of' in rule) || rule.rule === 'escort') return false;
  return (rule.memory ?? owner.memory) > 0;
}

function resolveList(inputs: readonly unknown[], place: Place): ResolvedRule[] {
  let avoidPath: string | undefined;
  return Array.from(inputs, (input, index) => {
    const path = `${place.path}[${index}]`;
    const rule = readRule(input, { ...place, path });
    if (Math.abs(rule.weight) * place.scale > MAX_MAGNITUDE) {
      const most = MAX_MAGNITUDE / place.scale;
      refuseAt(`${path}.weight`, rule.weight, `at most ${most} in size, as the weights around it multiply it`);
    }
    if (remembers(rule, place.owner)) place.owner.totals.add('remembering', 1, path);
    if (rule.rule === 'avoid') {
      if (avoidPath) refuseAt(path, input, `another rule, as a list has one avoid at most and ${avoidPath} is one`);
      avoidPath = path;
    }
    return rule;
  });
}

/** Checks a species' `steer`, found at `path`, and fills in its defaults. */
export function resolveRules(inputs: readonly unknown[], path: string, owner: Owner): ResolvedRule[] {
  return resolveList(inputs, { owner, path, parents: [], scale: 1, tally: { rules: 0 } });
}
