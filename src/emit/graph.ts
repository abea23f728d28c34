// The values that one function works out, as a graph of instructions. Asking for a value twice gives the same node, so
// rules that share a distance or a cone share the work.

import { WORD_BYTES } from '../world/kernel/memory.ts';
import { type Bytes, CODE, type Instruction, memoryCode, vectorCode, type WasmType, ZERO_VECTOR } from './encode.ts';

export interface Node {
  /** Its operands have lower ids. */
  readonly id: number;
  readonly type: WasmType;
  readonly code: Bytes;
  readonly operands: readonly Node[];
  /** Whether it differs from one turn of the function's loop to the next. */
  readonly varies: boolean;
  /** Whether it is the result of a function such as exp, which takes dozens of instructions in a row. */
  endsLongChain?: boolean;
  /** Its index among the function's constants, if it is one. */
  place?: number;
  /** Its value, if that is part of the code's shape. */
  literal?: number;
}

/** Four f32s, or a mask, or four integers. A number stands for itself in every lane. */
export type Lanes = Node | number;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

export function bitsOf(value: number): number {
  float[0] = value;
  return floatBits[0];
}

/** A constant is never NaN. */
function isConstant({ place, literal }: Node): boolean {
  return place !== undefined || literal !== undefined;
}

export class Graph {
  /** The words that the function reads at `constantsAt`. They are no part of its code, so new ones compile nothing. */
  readonly constants: number[] = [];
  readonly #known = new Map<string, Node>();
  readonly #constantsAt: Node;
  #count = 0;

  /** `constantsAt` is the number of the parameter that points at the constants. */
  constructor(constantsAt: number) {
    this.#constantsAt = this.parameter(constantsAt, 'i32');
  }

  #node(type: WasmType, code: Bytes, operands: readonly Node[]): Node {
    let key = code;
    let varies = false;
    for (let index = 0; index < operands.length; index++) {
      key += ` ${operands[index].id}`;
      varies ||= operands[index].varies;
    }
    let node = this.#known.get(key);
    if (!node) {
      node = { id: this.#count++, type, code, operands, varies };
      this.#known.set(key, node);
    }
    return node;
  }

  parameter(index: number, type: WasmType): Node {
    return this.#node(type, CODE.get(index), []);
  }

  variable(type: WasmType): Node {
    return { id: this.#count++, type, code: '', operands: [], varies: true };
  }

  integer(value: number): Node {
    return this.#node('i32', CODE.integer(value), []);
  }

  /** `address` + `index` × `stride` */
  indexed(address: Node, index: Node, stride = 1): Node {
    const offset = stride === 1 ? index : this.#node('i32', CODE.multiply, [index, this.integer(stride)]);
    return this.#node('i32', CODE.add, [address, offset]);
  }

  loadWord(address: Node, offset = 0): Node {
    return this.#node('i32', CODE.load(offset), [address]);
  }

  load(kind: 'load' | 'loadSplat', address: Node, offset = 0): Node {
    return this.#node('v128', memoryCode(kind, offset), [address]);
  }

  /** A word in every lane. Those with the same name share a place among the constants. */
  word(word: number, name = `word ${word}`): Node {
    let node = this.#known.get(name);
    if (!node) {
      const place = this.constants.push(word) - 1;
      node = this.load('loadSplat', this.#constantsAt, place * WORD_BYTES);
      node.place = place;
      this.#known.set(name, node);
    }
    return node;
  }

  /** A number that may change with no change of shape. */
  setting(name: string, value: number): Node {
    return this.word(bitsOf(value), `setting ${name}`);
  }

  /** The word at `index` of a table that is put among the constants. */
  lookUp(title: string, table: readonly number[], index: Node): Node {
    const name = `table ${title}`;
    if (!this.#known.has(name)) {
      const offset = (this.constants.push(...table) - table.length) * WORD_BYTES;
      this.#known.set(name, this.loadWord(this.indexed(this.#constantsAt, index, WORD_BYTES), offset));
    }
    return this.#known.get(name) as Node;
  }

  of(lanes: Lanes): Node {
    if (typeof lanes !== 'number') return lanes;
    const node = Object.is(lanes, 0) ? this.#node('v128', ZERO_VECTOR, []) : this.setting(`${lanes}`, lanes);
    node.literal = lanes;
    return node;
  }

  op(instruction: Instruction, ...lanes: Lanes[]): Node {
    const operands = lanes.map((each) => this.of(each));
    return (
      this.#simplified(instruction, operands[0], operands[1], operands[2]) ??
      this.#node('v128', vectorCode(instruction), operands)
    );
  }

  /** Each of these gives the same value as the instruction would. */
  #simplified(instruction: Instruction, a: Node, b: Node, c: Node): Node | undefined {
    if (instruction === 'multiply') return a.literal === 1 ? b : b.literal === 1 ? a : undefined;
    if (instruction === 'abs' && a.literal !== undefined) return this.of(Math.abs(a.literal));
    if (instruction === 'negate' && a.literal) return this.of(-a.literal);
    if (instruction === 'select') {
      return b.literal === 0 ? this.op('and', a, c) : a.literal === 0 ? this.op('except', b, c) : undefined;
    }
    if (instruction !== 'min' && instruction !== 'max') return undefined;
    const quick = instruction === 'min' ? 'quickMin' : 'quickMax';
    return isConstant(b) ? this.op(quick, a, b) : isConstant(a) ? this.op(quick, b, a) : undefined;
  }

  add(a: Lanes, b: Lanes): Node {
    return this.op('add', a, b);
  }

  subtract(a: Lanes, b: Lanes): Node {
    return this.op('subtract', a, b);
  }

  multiply(a: Lanes, b: Lanes): Node {
    return this.op('multiply', a, b);
  }

  divide(a: Lanes, b: Lanes): Node {
    return this.op('divide', a, b);
  }

  less(a: Lanes, b: Lanes): Node {
    return this.op('less', a, b);
  }

  and(a: Lanes, b: Lanes): Node {
    return this.op('and', a, b);
  }

  choose(mask: Node, ifSet: Lanes, ifClear: Lanes): Node {
    return this.op('select', ifSet, ifClear, mask);
  }

  clamp(value: Lanes, low: Lanes, high: Lanes): Node {
    return this.op('min', this.op('max', value, low), high);
  }

  dot(a: readonly Node[], b: readonly Node[]): Node {
    return a.map((part, axis) => this.multiply(part, b[axis])).reduce((sum, term) => this.add(sum, term));
  }

  shift(instruction: 'shiftLeft' | 'shiftRight' | 'shiftSigned', lanes: Node, bits: number): Node {
    return this.op(instruction, lanes, this.integer(bits));
  }
}
