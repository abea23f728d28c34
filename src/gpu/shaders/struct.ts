// A record that the host writes and a shader reads, described once for both.

import { WORD_BYTES } from '../../world/kernel/memory.ts';

/** `Vector` and `Cell` are floats and integers, one for each axis. */
type FieldType = 'f32' | 'u32' | 'Vector' | 'Cell';
type Values<Fields> = {
  readonly [Name in keyof Fields]: Fields[Name] extends 'f32' | 'u32' ? number : readonly number[];
};

/** WGSL aligns a vec3 to this. Every vector is given as much, so that a record lies alike in 2D and 3D. */
const VECTOR_BYTES = 16;
/**
 * Stands for an unlimited rate, as a shader may assume that nothing is infinite. Times dt twice, it is still finite.
 */
export const NO_LIMIT = 1e20;

export function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

export class Struct<const Fields extends Record<string, FieldType>> {
  readonly code: string;
  readonly bytes: number;
  readonly #members: { name: string; type: FieldType; offset: number }[] = [];

  constructor(title: string, fields: Fields) {
    let end = 0;
    const lines = Object.entries(fields).map(([name, type]) => {
      const size = type === 'Vector' || type === 'Cell' ? VECTOR_BYTES : WORD_BYTES;
      const offset = roundUp(end, size);
      this.#members.push({ name, type, offset });
      end = offset + size;
      return `@align(${offset === 0 ? VECTOR_BYTES : size}) @size(${size}) ${name}: ${type}`;
    });
    this.bytes = roundUp(end, VECTOR_BYTES);
    this.code = `struct ${title} { ${lines.join(', ')} }`;
  }

  /** Fields that are left out stay as they are. */
  write(view: DataView, start: number, values: Partial<Values<Fields>>): void {
    for (const { name, type, offset } of this.#members) {
      const value: number | readonly number[] = values[name] ?? [];
      for (const [index, part] of (typeof value === 'number' ? [value] : value).entries()) {
        const at = start + offset + index * WORD_BYTES;
        if (type === 'u32' || type === 'Cell') view.setUint32(at, part, true);
        else view.setFloat32(at, Math.min(part, NO_LIMIT), true);
      }
    }
  }

  pack(records: readonly Values<Fields>[]): ArrayBuffer {
    const view = new DataView(new ArrayBuffer(records.length * this.bytes));
    for (const [index, values] of records.entries()) this.write(view, index * this.bytes, values);
    return view.buffer;
  }
}

/** What a record is made from. */
export type ValuesOf<Record> = Record extends Struct<infer Fields> ? Values<Fields> : never;
