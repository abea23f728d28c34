// What to write in place of a name that the language lacks, or of operands of the wrong type.

import { nearName } from '../steer/check.ts';
import { quote, sentences, suggest } from './errors.ts';
import type { ValueType } from './tree.ts';
import { AGGREGATES, callableIn, PROPERTIES, VALUES, type Vocabulary } from './vocabulary.ts';

/** Each key is some names, with spaces between. */
type Remedies = Readonly<Record<string, string>>;

function remedyFor(name: string, remedies: Remedies): string | undefined {
  return Object.entries(remedies).find(([names]) => names.split(' ').includes(name))?.[1];
}

const FOR_NAMES: Remedies = {
  Math: 'Leave out "Math.", as in pi or sin(x).',
  'PI π': 'Write pi.',
  'e E': 'Write exp(x) for a power of e.',
  t: 'Write time for the seconds so far.',
  'this me agent': 'Write self for the agent that looks.',
  'neighbour neighbor': 'Write other for each of those seen.',
  'Infinity NaN null undefined': 'Write a finite number.',
  params: 'Write the name of a param by itself.',
};

const FOR_FUNCTIONS: Remedies = {
  'Σ total': 'Write sum(…).',
  'avg average': 'Write mean(…).',
  'norm mag magnitude len hypot': 'Write length(v).',
  'normalize normalise': 'Write unit(v).',
  lerp: 'Write mix(a, b, t).',
  ln: 'Write log(x).',
  tan: 'Write sin(x) / cos(x).',
  tanh: 'Write 1 - 2 / (exp(2 * x) + 1).',
  'atan angle': 'Write atan2(y, x).',
  acos: 'Write atan2(sqrt(1 - x * x), x).',
  asin: 'Write atan2(x, sqrt(1 - x * x)).',
  'sign sgn': 'Write x < 0 ? -1 : x > 0 ? 1 : 0.',
  if: 'Write a choice as c ? a : b.',
  not: 'Write ! for "not".',
};

/** Something for each axis, such as "v.x, v.y or v.z". */
function anyAxis({ axes }: Vocabulary, prefix = ''): string {
  const all = axes.map((axis) => prefix + axis);
  return `${all.slice(0, -1).join(', ')} or ${all.at(-1)}`;
}

function remediesForProperties(vocabulary: Vocabulary): Remedies {
  const each = (prefix: string): string => vocabulary.axes.map((axis) => prefix + axis).join(' ');
  return {
    [each('self.')]: `Write ${anyAxis(vocabulary, 'self.position.')}.`,
    [`other.position ${each('other.')}`]:
      'Write offset, which leads from self to the other, across a wrapped edge too.',
    'self.heading other.heading': 'Write direction in its place, which is the heading as a vector of length 1.',
    [`${each('self.v')} ${each('other.v')}`]: `Write ${anyAxis(vocabulary, 'velocity.')} in its place.`,
    'self.traits other.traits': 'Leave out ".traits".',
    'other.distance other.offset other.toward': 'Leave out "other.".',
  };
}

/** `own` are the rule's params and parts, and `traits` are its species'. */
export function unknownName(
  name: string,
  own: readonly string[],
  traits: readonly string[],
  vocabulary: Vocabulary,
): string {
  if (name === 'self' || name === 'other') return `Expected a property after "${name}", as in ${name}.velocity.`;
  if (callableIn(vocabulary).includes(name)) return `"${name}" is a function: write ${name}(…).`;
  // Such as the micro sign for a Greek mu.
  const lookalike = own.find((each) => each.normalize('NFKC') === name.normalize('NFKC'));
  const near = lookalike ?? nearName(name, [...own, ...VALUES.keys(), 'self', 'other']);
  const remedy =
    (PROPERTIES.self.has(name) || traits.includes(name) ? `Write self.${name}.` : undefined) ??
    remedyFor(name, FOR_NAMES) ??
    (near && `Did you mean "${near}"?`) ??
    `Expected a name from "params" or "where", self.…, other.… or one of ${[...VALUES.keys()].join(', ')}.`;
  return `Unknown name ${quote(name)}. ${remedy}`;
}

export function unknownFunction(name: string, own: readonly string[], vocabulary: Vocabulary): string {
  if (own.includes(name) || VALUES.has(name)) {
    return `${quote(name)} is a value, not a function. Leave out the brackets, or write * for a product.`;
  }
  const remedy =
    vocabulary.lacks.get(`${name}()`) ?? remedyFor(name, FOR_FUNCTIONS) ?? suggest(name, callableIn(vocabulary));
  return `Unknown function ${quote(name)}. ${remedy}`;
}

/** `traits` are those that `species` has, and `own` are the rule's params and parts. */
export function unknownTrait(
  of: 'self' | 'other',
  name: string,
  species: string,
  traits: readonly string[],
  own: readonly string[],
  vocabulary: Vocabulary,
): string {
  const known = [...PROPERTIES[of].keys(), ...traits];
  const remedy =
    (own.includes(name) ? `Leave out "${of}.".` : remedyFor(`${of}.${name}`, remediesForProperties(vocabulary))) ??
    sentences(suggest(name, known), !nearName(name, known) && 'A new one goes in the species\' "traits".');
  return `The species ${JSON.stringify(species)} has no trait ${quote(name)}. ${remedy}`;
}

export function unknownAxis(name: string, vocabulary: Vocabulary): string {
  const remedy = name === 'length' ? 'Write length(v).' : vocabulary.lacks.get(`.${name}`);
  return sentences(`Expected ${anyAxis(vocabulary)} after a vector; got ${quote(name)}.`, remedy);
}

const TRUTH_AS_NUMBER = 'A truth is no number: write c ? 1 : 0.';
const NUMBER_AS_TRUTH = 'Write a comparison, such as x > 0.';

function vectorAsNumber(vocabulary: Vocabulary): string {
  return `Write length(v), ${anyAxis(vocabulary, 'v.')} for a number.`;
}

function numberAsVector({ axes }: Vocabulary): string {
  const advice = `Give the number a direction, as in 2 * self.direction or vec(2${', 0'.repeat(axes.length - 1)}).`;
  return axes.length === 2 ? `${advice} To turn at a rate, write rotate(self.direction, rate * dt).` : advice;
}

/** For a formula whose result is not of the type that its field takes. */
export function remedyForResult(got: ValueType, vocabulary: Vocabulary): string {
  return { truth: TRUTH_AS_NUMBER, vector: vectorAsNumber(vocabulary), number: numberAsVector(vocabulary) }[got];
}

/** `name` is a function's or an operator's. */
export function remedyForOperands(name: string, got: readonly ValueType[], vocabulary: Vocabulary): string | undefined {
  if (['&&', '||', '!'].includes(name) || (name === '?' && got[0] !== 'truth')) return NUMBER_AS_TRUTH;
  if (name === '?') return got.includes('vector') ? 'Of the numbers, only 0 can stand for a vector.' : TRUTH_AS_NUMBER;
  if (got[0] === 'truth' && /^[<>]/.test(name)) return 'Write a < b && b < c for a value between two others.';
  if (AGGREGATES.has(name) && got.length > 1) return `To count only some, write ${name}(c ? a : 0).`;
  if (got.includes('truth')) return TRUTH_AS_NUMBER;
  if (name === '*') return 'Write dot(a, b) or cross(a, b).';
  if (name === '+' || name === '-') return numberAsVector(vocabulary);
  if (got.length === 1 && (name === 'min' || name === 'max')) return 'Over those seen, write lowest(…) or highest(…).';
  const takesVectors = ['dot', 'cross', 'length', 'unit', 'perp', 'rotate', 'mix', 'sum', 'mean'].includes(name);
  return got.includes('vector') && !takesVectors ? vectorAsNumber(vocabulary) : undefined;
}
