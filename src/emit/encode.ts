// The binary format of WebAssembly, as far as the emitter needs it.

import { MOST_PAGES } from '../world/kernel/memory.ts';

/** One character for each byte. Text is quick to join, and can be the key of a cache as it is. */
export type Bytes = string;

export const VECTOR_BYTES = 16;

/** Never a literal: minifiers write those unescaped, and a page with no charset would then read other bytes. */
const bytes = String.fromCharCode;

const TYPES = { i32: bytes(0x7f), v128: bytes(0x7b) };
export type WasmType = keyof typeof TYPES;

/** A count, an index or an offset, in LEB128. */
function unsigned(value: number): Bytes {
  return value < 0x80 ? bytes(value) : bytes((value & 0x7f) | 0x80) + unsigned(value >>> 7);
}

function signed(value: number): Bytes {
  return value >= -0x40 && value < 0x40 ? bytes(value & 0x7f) : bytes((value & 0x7f) | 0x80) + signed(value >> 7);
}

/** The instructions that steer a loop, move values and work on addresses. A load promises no alignment. */
export const CODE = {
  loop: bytes(0x03, 0x40),
  repeatIf: bytes(0x0d, 0x00),
  end: bytes(0x0b),
  isBelow: bytes(0x49),
  add: bytes(0x6a),
  multiply: bytes(0x6c),
  get: (local: number): Bytes => bytes(0x20) + unsigned(local),
  set: (local: number): Bytes => bytes(0x21) + unsigned(local),
  integer: (value: number): Bytes => bytes(0x41) + signed(value),
  load: (offset: number): Bytes => bytes(0x28, 0x00) + unsigned(offset),
};

/** Instructions on four lanes, which follow the prefix 0xfd. They take f32s, unless they are named for integers. */
const VECTOR = {
  ...{ splat: 0x11, equal: 0x41, less: 0x43, atMost: 0x45, equalIntegers: 0x37 },
  ...{ not: 0x4d, and: 0x4e, except: 0x4f, or: 0x50, xor: 0x51, select: 0x52 },
  ...{ round: 0x6a, abs: 0xe0, negate: 0xe1, sqrt: 0xe3, add: 0xe4, subtract: 0xe5, multiply: 0xe6, divide: 0xe7 },
  // The quick two give their first operand if either is NaN. The others always give NaN, in eight instructions.
  ...{ min: 0xe8, max: 0xe9, quickMin: 0xea, quickMax: 0xeb },
  ...{ shiftLeft: 0xab, shiftSigned: 0xac, shiftRight: 0xad, toFloat: 0xfa },
  ...{ addIntegers: 0xae, subtractIntegers: 0xb1, multiplyIntegers: 0xb5 },
};
export type Instruction = keyof typeof VECTOR;

/** `loadSplat` gives every lane the same word. */
const VECTOR_MEMORY = {
  load: bytes(0xfd, 0x00, 0x00),
  loadSplat: bytes(0xfd, 0x09, 0x00),
  store: bytes(0xfd, 0x0b, 0x00),
};

export const ZERO_VECTOR: Bytes = bytes(0xfd, 0x0c) + bytes(0).repeat(VECTOR_BYTES);

export function vectorCode(instruction: Instruction): Bytes {
  return bytes(0xfd) + unsigned(VECTOR[instruction]);
}

export function memoryCode(access: keyof typeof VECTOR_MEMORY, offset: number): Bytes {
  return VECTOR_MEMORY[access] + unsigned(offset);
}

function list(items: readonly Bytes[]): Bytes {
  return unsigned(items.length) + items.join('');
}

function sized(content: Bytes): Bytes {
  return unsigned(content.length) + content;
}

/** The body of a function, with a local of each of these types after its parameters. */
export function encodeBody(locals: readonly WasmType[], code: Bytes): Bytes {
  return list(locals.map((type) => bytes(0x01) + TYPES[type])) + code + CODE.end;
}

const HEADER = `${bytes(0)}asm${bytes(1, 0, 0, 0)}`;
const SECTIONS = {
  type: bytes(0x01),
  import: bytes(0x02),
  function: bytes(0x03),
  export: bytes(0x07),
  code: bytes(0x0a),
};
const KINDS = { function: bytes(0x00), memory: bytes(0x02) };
const FUNCTION_TYPE = bytes(0x60);
const LIMITS = { plain: bytes(0x01), shared: bytes(0x03) };

/** A module that imports a memory and nothing else. Its functions return nothing, and are exported by their numbers. */
export function encodeModule(
  functions: readonly { parameters: readonly WasmType[]; body: Bytes }[],
  isShared: boolean,
): Bytes {
  const section = (name: keyof typeof SECTIONS, items: readonly Bytes[]): Bytes => SECTIONS[name] + sized(list(items));
  const memory = KINDS.memory + (isShared ? LIMITS.shared : LIMITS.plain) + unsigned(1) + unsigned(MOST_PAGES);
  const signatures = functions.map(
    ({ parameters }) => FUNCTION_TYPE + list(parameters.map((type) => TYPES[type])) + list([]),
  );
  const signatureIndexes = functions.map((_, index) => unsigned(index));
  const exported = functions.map((_, index) => sized(String(index)) + KINDS.function + unsigned(index));
  const bodies = functions.map(({ body }) => sized(body));
  return [
    HEADER,
    section('type', signatures),
    section('import', [sized('env') + sized('memory') + memory]),
    section('function', signatureIndexes),
    section('export', exported),
    section('code', bodies),
  ].join('');
}
