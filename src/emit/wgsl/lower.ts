// From a formula's typed tree to lines of WGSL, one for each operation. src/gpu/shaders/elementary.ts has the functions
// that stand in for WGSL's own, where those are too rough or mean something else.

import type { Operator, Term } from '../../formula/tree.ts';
import { MOST_FACTORS } from '../elementary.ts';
import type { Leaf } from '../lower.ts';
import type { Numbers } from './numbers.ts';

type Lowering = (...operands: string[]) => string;

const infix =
  (sign: string): Lowering =>
  (a, b) =>
    `${a} ${sign} ${b}`;
const call =
  (name: string): Lowering =>
  (...operands) =>
    `${name}(${operands.join(', ')})`;

const OPERATORS: Record<Operator, Lowering> = {
  add: infix('+'),
  subtract: infix('-'),
  multiply: infix('*'),
  divide: infix('/'),
  negate: (a) => `-${a}`,
  less: infix('<'),
  atMost: infix('<='),
  equal: infix('=='),
  and: infix('&'),
  or: infix('|'),
  not: (a) => `!${a}`,
  choose: (condition, ifTrue, ifFalse) => `select(${ifFalse}, ${ifTrue}, ${condition})`,
  x: (vector) => `${vector}.x`,
  y: (vector) => `${vector}.y`,
  z: (vector) => `${vector}.z`,
  vec: call('Vector'),
  dot: call('dot'),
  cross: call('crossOf'),
  length: (vector) => `root(dot(${vector}, ${vector}))`,
  unit: call('unitOf'),
  perp: (vector) => `Vector(-${vector}.y, ${vector}.x)`,
  rotate: (vector, angle) => `rotated(${vector}, reduced(${angle}))`,
  min: call('lesser'),
  max: call('greater'),
  abs: call('abs'),
  clamp: (value, low, high) => `lesser(greater(${value}, ${low}), ${high})`,
  mix: (from, to, share) => `${from} * (1 - ${share}) + ${to} * ${share}`,
  sqrt: call('root'),
  exp: call('exponential'),
  log: call('logarithm'),
  pow: call('power'),
  sin: (angle) => `sine(reduced(${angle}))`,
  cos: (angle) => `cosine(reduced(${angle}))`,
  atan2: (y, x) => `angleOf(${x}, ${y})`,
};

function literalOf(term: Term): number {
  if (term.kind === 'operation' && term.operator === 'negate') return -literalOf(term.operands[0]);
  return term.kind === 'literal' ? term.value : Number.NaN;
}

/** Undefined unless the power is one that needs no logarithm. */
function simplePower(base: string, power: number): string | undefined {
  if (power === 0.5) return `root(${base})`;
  if (!Number.isInteger(power) || power === 0 || Math.abs(power) > MOST_FACTORS) return undefined;
  const product = Array(Math.abs(power)).fill(base).join(' * ');
  return power < 0 ? `1 / (${product})` : product;
}

/** The lines of one block. A term that is used twice is worked out once. */
export class Scope {
  readonly lines: string[] = [];
  readonly #names = new Map<Term, string>();
  readonly #numbers: Numbers;
  readonly #read: (leaf: Leaf) => string;

  constructor(numbers: Numbers, read: (leaf: Leaf) => string) {
    this.#numbers = numbers;
    this.#read = read;
  }

  /** The name of a term's value. */
  lower(term: Term): string {
    if (!this.#names.has(term)) {
      const expression = this.#expressionOf(term);
      const name = `term${this.#names.size}`;
      this.lines.push(`let ${name} = ${expression};`);
      this.#names.set(term, name);
    }
    return this.#names.get(term) as string;
  }

  #expressionOf(term: Term): string {
    if (term.kind === 'operation') {
      const operands = term.operands.map((operand) => this.lower(operand));
      const simple = term.operator === 'pow' ? simplePower(operands[0], literalOf(term.operands[1])) : undefined;
      return simple ?? OPERATORS[term.operator](...operands);
    }
    if (term.kind !== 'literal') return this.#read(term);
    if (term.type === 'truth') return `${term.value !== 0}`;
    const value = this.#numbers.of(term.value);
    return term.type === 'vector' ? `Vector(${value})` : value;
  }
}
