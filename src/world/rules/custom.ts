// Users' own rules: functions that are called once an agent, before each step.

import { errorAt, refuse, unknownName } from '../../scene/errors.ts';
import type { ResolvedCustomRule, ResolvedRule, ResolvedScene } from '../../scene/index.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import { pathTo } from '../../scene/read.ts';
import { checkFields, checkSigned } from '../checks.ts';
import { Field } from '../kernel/generated.ts';
import type { Engine } from '../step/engine.ts';
import { GivenPull } from '../step/host-rules.ts';
import { Sightings } from '../step/sightings.ts';
import type { Population } from '../store/population.ts';
import type { Encoded, Plan } from '../store/records.ts';
import type { Agent } from '../types.ts';
import type { CustomRule, RulePull, Situation } from './custom-types.ts';

export type { CustomRule, RulePull, Sighting, Situation } from './custom-types.ts';

export type UserRules = ReadonlyMap<string, CustomRule>;

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

const NO_PARAMS = Object.freeze({});
const NOBODY = Object.freeze([]);
const PULL_FIELDS = ['x', 'y', 'maxSpeed', 'sensed'];

function checkNames(rules: readonly ResolvedRule[], path: string, known: UserRules): void {
  for (const [index, rule] of rules.entries()) {
    if ('rules' in rule) checkNames(rule.rules, `${path}[${index}].rules`, known);
    if (!rule.rule.includes(':') || known.has(rule.rule)) continue;
    const where = `${path}[${index}].rule`;
    const message = unknownName('rule', rule.rule, [...known.keys()], `${where}, which is looked up in options.rules`);
    throw errorAt(where, known.size > 0 ? message : `${message} Such a rule is a function, which a program must give.`);
  }
}

/** Checks `options.rules`, and that it has every rule that the scene names. */
export function checkRules(rules: unknown, scene: ResolvedScene): UserRules {
  if (rules !== undefined && Object.prototype.toString.call(rules) !== '[object Object]') {
    refuse('options.rules', rules, 'an object of functions, such as { "my:hide": hide }');
  }
  const known = new Map<string, CustomRule>();
  for (const [name, rule] of Object.entries(rules ?? {})) {
    if (!name.includes(':')) refuse('A name in options.rules', name, 'text with a colon, such as "my:hide"');
    if (typeof rule !== 'function') refuse(`options.rules[${JSON.stringify(name)}]`, rule, 'a function');
    known.set(name, rule as CustomRule);
  }
  for (const [name, { steer }] of Object.entries(scene.species))
    checkNames(steer, `${pathTo('species', name)}.steer`, known);
  return known;
}

function checkPull(pull: RulePull, returned: unknown): void {
  // A pull that is returned, or written after an await, would otherwise be lost without a word.
  if (typeof returned === 'object' && returned !== null && returned !== pull) {
    refuse('What it returns', returned, 'nothing: a rule writes to its second argument, and cannot be async');
  }
  let fields = 0;
  for (const _ in pull) fields++;
  if (fields > PULL_FIELDS.length) checkFields('pull', pull, PULL_FIELDS);
  checkSigned('pull.x', pull.x);
  checkSigned('pull.y', pull.y);
  const { maxSpeed, sensed } = pull;
  if (typeof maxSpeed !== 'number' || !(maxSpeed >= 0)) {
    refuse('pull.maxSpeed', maxSpeed, 'a number, 0 or more (Infinity for no limit)');
  }
  if (sensed !== undefined && typeof sensed !== 'boolean') refuse('pull.sensed', sensed, 'true, false or undefined');
}

function failure(rule: string, { id, species }: Agent, cause: unknown): Error {
  const reason = cause instanceof Error ? cause.message : typeof cause === 'string' ? cause : 'it threw.';
  return new Error(`The rule "${rule}" failed for agent ${id} of "${species}": ${reason}`, { cause });
}

/** Runs one of a scene's rules. */
class Caller {
  readonly #rule: ResolvedCustomRule;
  readonly #given: GivenPull;
  readonly #sight: number;
  readonly #sightings = new Sightings();

  constructor(rule: ResolvedCustomRule, given: GivenPull, sight: number) {
    this.#rule = rule;
    this.#given = given;
    this.#sight = sight;
  }

  run(engine: Engine, population: Population, first: number, end: number): void {
    const { table } = population;
    const { words } = engine.heap;
    const rule = engine.userRules.get(this.#rule.rule) as CustomRule;
    const situation = this.#situation(engine);
    const pull: RulePull = { x: 0, y: 0, maxSpeed: Infinity, sensed: undefined };
    for (let row = first; row < end; row++) {
      const id = words[table.sortedStart(Field.Id) + row];
      const agent = engine.handleOf(population, id, words[table.sortedStart(Field.Slot) + row]);
      const seen = this.#sight ? this.#sightings.list(engine, population, row, this.#sight) : NOBODY;
      situation.agent = agent;
      situation.seen = seen;
      pull.x = 0;
      pull.y = 0;
      pull.maxSpeed = Infinity;
      pull.sensed = undefined;
      try {
        checkPull(pull, rule(situation, pull));
      } catch (cause) {
        throw failure(this.#rule.rule, agent, cause);
      }
      const { x, y, maxSpeed } = pull;
      const sensed = pull.sensed ?? (seen.length > 0 || x !== 0 || y !== 0 || maxSpeed < Infinity);
      this.#given.set(table, row, x, y, sensed, maxSpeed < Infinity ? Math.min(maxSpeed, MAX_MAGNITUDE) : Infinity);
    }
  }

  #situation({ scene, steps, timeOffset, obstacles }: Engine): Writable<Situation> {
    return {
      agent: undefined as never,
      seen: NOBODY,
      params: this.#rule.params ?? NO_PARAMS,
      obstacles: obstacles.terrain.obstacles,
      wrap: scene.edges === 'wrap' ? Object.freeze({ width: scene.width, height: scene.height }) : undefined,
      dt: scene.dt,
      time: steps * scene.dt + timeOffset,
    };
  }
}

export function encodeCustom(rule: ResolvedCustomRule, plan: Plan): Encoded {
  const { of } = rule;
  for (const name of of ?? []) plan.leads.add(name);
  const sight = of ? plan.sight({ ...rule, of }) : 0;
  const given = new GivenPull(plan);
  const caller = new Caller(rule, given, sight);
  plan.hosts.push((engine, population, first, end) => caller.run(engine, population, first, end));
  return { ...given.encoded, sight };
}
