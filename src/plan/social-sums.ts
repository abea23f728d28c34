// What attract, repel and align add up, as the same trees that a formula gives.

import type { Aggregate, Operator, Term, ValueType } from '../formula/tree.ts';
import type { PlannedRule, Sums } from './types.ts';

export type SocialSums = Readonly<Record<'size' | 'toward' | 'along', Aggregate>>;

function operation(type: ValueType, operator: Operator, ...operands: Term[]): Term {
  return { kind: 'operation', type, operator, operands };
}

function sum(operand: Term): Aggregate {
  return { kind: 'aggregate', type: operand.type, reduction: 'sum', operand };
}

/**
 * With `strength` for `other.intensity`, times `1 - distance * slope` if there is a falloff, these are
 * `sum(abs(other.intensity))`, `sum(toward * strength)` and `sum(other.direction * strength)`.
 */
export function socialSums(hasFalloff: boolean): SocialSums {
  const intensity: Term = { kind: 'property', type: 'number', of: 'other', name: 'intensity' };
  const distance: Term = { kind: 'relation', type: 'number', name: 'distance' };
  const lost = operation('number', 'multiply', distance, { kind: 'param', type: 'number', name: 'slope' });
  const left = operation('number', 'subtract', { kind: 'literal', type: 'number', value: 1 }, lost);
  const strength = hasFalloff ? operation('number', 'multiply', intensity, left) : intensity;
  const weighted = (vector: Term): Aggregate => sum(operation('vector', 'multiply', vector, strength));
  return {
    size: sum(operation('number', 'abs', intensity)),
    toward: weighted({ kind: 'relation', type: 'vector', name: 'toward' }),
    along: weighted({ kind: 'property', type: 'vector', of: 'other', name: 'direction' }),
  };
}

/** The sum that a built-in rule pulls along. Its sight has the size first, and then whichever vectors it needs. */
export function vectorSumOf({ aggregates }: Sums, { needs }: PlannedRule): Aggregate {
  return aggregates.at(needs.senses?.sum === 'along' ? -1 : 1) as Aggregate;
}
