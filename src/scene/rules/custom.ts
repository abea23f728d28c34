// A user's own rule: the name of a function that the world is given.

import * as v from 'valibot';
import { refuseAt } from '../errors.ts';
import { MAX_PARAMS_DEPTH, MAX_PARAMS_VALUES } from '../limits.ts';
import { checkName, isRecord, pathTo } from '../read.ts';
import type { Totals } from '../totals.ts';
import type { Json, Subject } from '../value-types.ts';
import { described, nested, speciesNames } from '../values.ts';
import { describeRule, type FieldsOf, minRange, nearest, SIGHT_FIELDS } from './describe.ts';
import { checkMinRange, type ResolvedSight, type SightOptions } from './sight.ts';

/** The name of a user's rule. */
export type CustomName = `${string}:${string}`;

/** The options of a user's rule. */
export interface CustomOptions extends SightOptions {
  /** Anything nearer than this is not seen. Default 0. */
  minRange?: number;
  /** Only this many of those seen count: the nearest. Default: all. */
  nearest?: number;
  /** Settings for the rule's function. They are copied. */
  params?: { readonly [key: string]: Json };
}

/** A user's rule. It sees nobody unless `of` names a species. */
export interface NamedRule<Names extends string> extends CustomOptions {
  rule: CustomName;
  of?: Subject<Names>;
}

/** A checked rule of the user's own. */
export interface ResolvedCustomRule extends Omit<ResolvedSight, 'of'> {
  readonly rule: CustomName;
  /** Absent when it sees nobody. */
  readonly of?: readonly string[];
  readonly minRange: number;
  readonly nearest?: number;
  readonly params?: { readonly [key: string]: Json };
}

/** Long text counts as several values. */
const CHARACTERS_A_VALUE = 100;

export function isCustomName(name: unknown): name is CustomName {
  return typeof name === 'string' && name.includes(':');
}

/** Returns a copy. */
function readParams(params: Record<string, unknown>, root: string, totals: Totals): Record<string, Json> {
  // Values that share their parts can multiply without nesting deeply.
  let values = 0;

  function copy(input: unknown, path: string, depth: number): Json {
    values += typeof input === 'string' ? Math.max(Math.ceil(input.length / CHARACTERS_A_VALUE), 1) : 1;
    if (values > MAX_PARAMS_VALUES) refuseAt(root, params, `an object of at most ${MAX_PARAMS_VALUES} values in all`);
    if (input === null || typeof input === 'string' || typeof input === 'boolean') return input;
    if (typeof input === 'number' && Number.isFinite(input)) return input;
    if (depth > MAX_PARAMS_DEPTH) refuseAt(root, params, `nested at most ${MAX_PARAMS_DEPTH} deep, and not cyclic`);
    if (Array.isArray(input)) return Array.from(input, (item, index) => copy(item, `${path}[${index}]`, depth + 1));
    if (!isRecord(input))
      refuseAt(path, input, 'a JSON value: a finite number, text, true, false, null, a list or an object');
    const given = Object.entries(input).filter(([, item]) => item !== undefined);
    return Object.fromEntries(
      given.map(([key, item]) => [key, copy(item, pathTo(path, checkName(key, path)), depth + 1)]),
    );
  }

  const copied = copy(params, root, 1) as Record<string, Json>;
  totals.add('data', values, root);
  return copied;
}

export const CUSTOM = describeRule({
  summary: 'Runs your own function, whose name has a colon, such as "my:hide".',
  fields: {
    ...SIGHT_FIELDS,
    of: v.optional(described('The species sensed, as one crowd; nobody if left out.', speciesNames)),
    minRange,
    nearest,
    params: v.optional(described("Settings for the rule's function.", nested('an object of JSON values'))),
  } satisfies FieldsOf<NamedRule<string>>,
  resolve({ of, params, ...fields }, reader): ResolvedCustomRule {
    const rule = checkName(fields.rule, `${reader.path}.rule`) as CustomName;
    checkMinRange(fields, reader);
    return {
      ...fields,
      rule,
      ...(of !== undefined && { of: reader.crowd(of) }),
      ...(params && { params: readParams(params, `${reader.path}.params`, reader.totals) }),
    };
  },
  needs: ({ of, ...rule }) => ({ kind: 'host', ...(of && { senses: { ...rule, of }, readsVelocityOf: of }) }),
});
