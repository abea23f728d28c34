// A user's rule as text, in the language of src/formula.

import * as v from 'valibot';
import { formulaOf } from '../../formula/cache.ts';
import { FormulaError, fail } from '../../formula/errors.ts';
import type { TraitUse } from '../../formula/expression.ts';
import { unknownTrait } from '../../formula/hints.ts';
import { termsOfFormula } from '../../formula/tree.ts';
import { NAME, RESERVED, type Vocabulary } from '../../formula/vocabulary.ts';
import { errorAt, keyErrorAt, mustBe, refuseAt, unknownName } from '../errors.ts';
import { MAX_FORMULA_LENGTH, MAX_FORMULA_PARAMS, MAX_FORMULA_PARTS } from '../limits.ts';
import { checkName, isRecord, pathTo, readValue } from '../read.ts';
import { described, signed, withKeywords } from '../values.ts';
import { type Checked, describeRule, type FieldsOf, minRange, nearest, SIGHT_FIELDS, sample } from './describe.ts';
import type { RuleDescription, RuleNeeds, RuleReader } from './description.ts';
import {
  checkMinRange,
  checkSample,
  type ResolvedSight,
  type SightOptions,
  type SightRule,
  withCrowd,
} from './sight.ts';

/** The options of `formula`. It needs `pull`, `set` or both. */
export interface FormulaOptions extends SightOptions {
  /** A formula for a vector, such as `'mean(other.direction)'`. */
  pull?: string;
  /** A formula for each of the agent's own traits that it writes. They all read the values from before the step. */
  set?: { readonly [trait: string]: string };
  /** Named parts, which the other formulas and each other may use. */
  where?: { readonly [name: string]: string };
  /** Named numbers. Changing one through `setScene` compiles nothing. */
  params?: { readonly [name: string]: number };
  /** Anything nearer than this is not seen. Default 0. */
  minRange?: number;
  /** Only this many of those seen count: the nearest. Default: all. */
  nearest?: number;
  /** Visits about this many candidates, and scales sums and `count` up. Default: exact. */
  sample?: number;
}

/** A checked `formula`. */
export interface ResolvedFormulaRule extends ResolvedSight {
  readonly rule: 'formula';
  readonly pull?: string;
  readonly set?: { readonly [trait: string]: string };
  readonly where?: { readonly [name: string]: string };
  readonly params?: { readonly [name: string]: number };
  readonly minRange: number;
  readonly nearest?: number;
  readonly sample?: number;
}

type Table = Record<string, unknown>;

// Its length is checked with its syntax, where the error can give a column.
const formulaText = withKeywords(
  { type: 'string', minLength: 1, maxLength: MAX_FORMULA_LENGTH },
  v.string('a formula, as text'),
);

/** An object of `values`, whose entries are read afterwards, one by one. */
function tableOf(noun: string, values: v.GenericSchema, most?: number): v.GenericSchema<Table> {
  return withKeywords(
    { type: 'object', additionalProperties: values, maxProperties: most },
    v.custom<Table>(
      (input) => isRecord(input) && Object.keys(input).length <= (most ?? Infinity),
      `an object of ${most ? `at most ${most} ` : ''}${noun}`,
    ),
  );
}

const FIELDS = {
  ...SIGHT_FIELDS,
  pull: v.optional(described('A formula for the pull, such as "mean(other.direction)".', formulaText)),
  set: v.optional(described('A formula for each trait that it writes.', tableOf('formulas by trait', formulaText))),
  where: v.optional(described('Named parts of its formulas.', tableOf('named parts', formulaText, MAX_FORMULA_PARTS))),
  params: v.optional(
    described('Named numbers for its formulas.', tableOf('named numbers', signed, MAX_FORMULA_PARAMS)),
  ),
  minRange,
  nearest,
  sample,
} satisfies FieldsOf<SightRule<'formula', FormulaOptions, string>>;

/** Returns a copy. `faultOf` gives the message for a name that cannot stand at its path. */
function readTable<Value>(
  table: Table,
  root: string,
  values: v.GenericSchema<Value>,
  faultOf: (name: string, path: string) => string | undefined,
): Record<string, Value> {
  const given = Object.entries(table).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => {
      const path = pathTo(root, checkName(name, root));
      const fault = faultOf(name, path);
      if (fault) throw keyErrorAt(path, fault);
      return [name, readValue(values, value, path)];
    }),
  );
}

function faultOfName(name: string, path: string, params: Table = {}): string | undefined {
  const must = (allowed: string): string => mustBe(`The name of ${path}`, name, allowed);
  if (!NAME.test(name)) return must('letters, digits and _, with no digit first');
  if (RESERVED.includes(name)) return must(`none of those that every formula has (${RESERVED.join(', ')})`);
  return Object.hasOwn(params, name) ? must('one that no param has') : undefined;
}

function readTables(fields: Checked<typeof FIELDS>, reader: RuleReader): Partial<ResolvedFormulaRule> {
  const { path: root, species } = reader;
  const traits = reader.traitsOf(species.name);
  const faultOfTrait = (name: string, path: string): string | undefined =>
    traits.includes(name) ? undefined : unknownName('trait', name, traits, path);
  const params = fields.params && readTable(fields.params, `${root}.params`, signed, faultOfName);
  const faultOfPart = (name: string, path: string): string | undefined => faultOfName(name, path, params);
  return {
    ...(fields.set && { set: readTable(fields.set, `${root}.set`, formulaText, faultOfTrait) }),
    ...(fields.where && { where: readTable(fields.where, `${root}.where`, formulaText, faultOfPart) }),
    ...(params && { params }),
  };
}

function checkTexts(rule: ResolvedFormulaRule, reader: RuleReader, vocabulary: Vocabulary): void {
  function check({ source, at, of, name }: TraitUse): void {
    for (const species of of === 'self' ? [reader.species.name] : rule.of) {
      const traits = reader.traitsOf(species);
      if (!traits.includes(name))
        fail(
          source,
          at,
          unknownTrait(of, name, species, traits, Object.keys({ ...rule.params, ...rule.where }), vocabulary),
        );
    }
  }

  try {
    const { size } = formulaOf(rule, vocabulary, { own: reader.traitsOf(reader.species.name), check });
    reader.totals.add('terms', size, reader.path);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    const path = error.field.reduce(pathTo, reader.path);
    throw errorAt(path, `${path}, ${error.message}`);
  }
}

function resolve(fields: Checked<typeof FIELDS>, reader: RuleReader, vocabulary: Vocabulary): ResolvedFormulaRule {
  const rule = { ...withCrowd(fields, reader), ...readTables(fields, reader) } as ResolvedFormulaRule;
  if (rule.pull === undefined && Object.keys(rule.set ?? {}).length === 0) {
    refuseAt(`${reader.path}.pull`, rule.pull, 'a formula, such as "mean(toward)", unless "set" writes a trait');
  }
  checkMinRange(rule, reader);
  checkSample(rule, reader);
  checkTexts(rule, reader, vocabulary);
  return rule;
}

function needs(rule: ResolvedFormulaRule, vocabulary: Vocabulary): RuleNeeds {
  const { formula } = formulaOf(rule, vocabulary);
  const terms = termsOfFormula(formula);
  const looks = terms.some(({ kind }) => kind === 'aggregate' || kind === 'count');
  const readsVelocity = terms.some(
    (term) => term.kind === 'property' && term.of === 'other' && term.name === 'velocity',
  );
  const { of, minRange, range, fov, occlusion, memory, fade, sample, nearest, params = {} } = rule;
  return {
    kind: 'formula',
    formula,
    params,
    ...(looks && { senses: { of, minRange, range, fov, occlusion, memory, fade, sample, nearest } }),
    ...(readsVelocity && { readsVelocityOf: of }),
  };
}

export function describeFormula(
  vocabulary: Vocabulary,
): RuleDescription<ResolvedFormulaRule, keyof ResolvedFormulaRule> {
  return describeRule({
    summary: 'Works out a pull, or new values of traits, from your own formulas.',
    fields: FIELDS,
    keywords: { anyOf: [{ required: ['pull'] }, { required: ['set'] }] },
    resolve: (fields, reader) => resolve(fields, reader, vocabulary),
    needs: (rule) => needs(rule, vocabulary),
  });
}
