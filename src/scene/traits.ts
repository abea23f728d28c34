// A species' traits: their names, their starting values, and the values that a listed agent has instead.

import * as v from 'valibot';
import { LARGEST_F32 } from './column-ranges.ts';
import { errorAt, keyErrorAt, mustBe, refuseAt, unknownName } from './errors.ts';
import { MAX_NAME_LENGTH, MAX_TRAITS } from './limits.ts';
import { checkName, IDENTIFIER, isRecord, pathTo } from './read.ts';
import { numberFrom, withKeywords } from './values.ts';

/** What a formula reads after `self.` in every species. */
const FORMULA_NAMES = ['position', 'direction', 'velocity', 'speed', 'intensity'];
/** Traits are the fields of plain objects, where one of these would be found before it was set. */
const INHERITED_NAMES = Object.getOwnPropertyNames(Object.prototype).sort();

const traitValue = numberFrom(-LARGEST_F32, LARGEST_F32);

/** The names and the values are checked afterwards, one by one. */
export const traitValues = withKeywords(
  {
    type: 'object',
    maxProperties: MAX_TRAITS,
    propertyNames: {
      type: 'string',
      pattern: IDENTIFIER.source,
      maxLength: MAX_NAME_LENGTH,
      not: { enum: [...FORMULA_NAMES, ...INHERITED_NAMES] },
    },
    additionalProperties: traitValue,
  },
  v.custom<Record<string, unknown>>(isRecord, 'an object of numbers by name, such as { alarm: 0 }'),
);

/** What the name must be instead, if it will not do. */
function faultIn(name: string): string | undefined {
  if (!IDENTIFIER.test(name)) return 'made of the letters A to Z, digits, _ and $, with no digit first';
  if (FORMULA_NAMES.includes(name)) return `none of ${FORMULA_NAMES.join(', ')}, which formulas already use`;
  return INHERITED_NAMES.includes(name) ? 'one that JavaScript does not give to every object' : undefined;
}

function readTrait(value: unknown, path: string): number {
  const result = v.safeParse(traitValue, value, { abortEarly: true });
  if (result.success) return result.output;
  const remedy = typeof value === 'string' ? ' (a formula can write it, with "set")' : '';
  return refuseAt(path, value, `a number, finite and at most 3.4e38 in size${remedy}`);
}

export function resolveTraits(given: Record<string, unknown>, path: string): Record<string, number> {
  const names = Object.keys(given);
  if (names.length > MAX_TRAITS)
    throw errorAt(path, mustBe(`The number of ${path}`, names.length, `at most ${MAX_TRAITS}`));
  const traits: Record<string, number> = {};
  for (const name of names) {
    const where = pathTo(path, checkName(name, path));
    const allowed = faultIn(name);
    if (allowed) throw keyErrorAt(where, mustBe(`A name in ${path}`, name, allowed));
    traits[name] = readTrait(given[name], where);
  }
  return traits;
}

/** `known` are its species'. The names are sorted, so that `setScene` takes no change of order for a new agent. */
export function resolveOwnTraits(
  given: Record<string, unknown>,
  known: readonly string[],
  path: string,
): Record<string, number> {
  const traits: Record<string, number> = {};
  for (const name of Object.keys(given).sort()) {
    const where = pathTo(path, checkName(name, path));
    if (!known.includes(name)) throw keyErrorAt(where, unknownName('trait', name, known, where));
    if (given[name] !== undefined) traits[name] = readTrait(given[name], where);
  }
  return traits;
}
