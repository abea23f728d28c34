// The mode column holds codes. Only the names mean anything outside one store, so hashes, snapshots and a change of
// scene go by those.

import { Field } from '../kernel/generated.ts';
import type { Table } from './table.ts';

/** Names that no agent has any more are dropped once there are this many for each agent, and this many besides. */
const NAMES_AN_AGENT = 1.5;
const SPARE_NAMES = 64;

/** The names of one species' modes. Those that its rules name keep their codes, and any other gets the next. */
export class Modes {
  /** By code. */
  #names: string[] = [];
  #codes = new Map<string, number>();
  readonly #named: readonly string[];
  readonly #table: Table;

  /** `named` are the plan's. */
  constructor(named: readonly string[], table: Table) {
    this.#named = named;
    this.#table = table;
    this.#reset();
  }

  get names(): readonly string[] {
    return this.#names;
  }

  get(row: number): string {
    return this.#names[this.#table.get(Field.Mode, row)];
  }

  /** The column must exist. */
  set(row: number, name: string): void {
    const room = this.#named.length + this.#table.count * NAMES_AN_AGENT + SPARE_NAMES;
    if (this.#names.length > room) this.adopt(this.#names);
    this.#table.set(Field.Mode, row, this.#codeOf(name));
  }

  /** For a column whose values are places in `names`: turns them into codes. */
  adopt(names: readonly string[]): void {
    const table = this.#table;
    this.#reset();
    if (!table.has(Field.Mode)) return;
    const values = table.floats(Field.Mode);
    for (let row = 0; row < values.length; row++) values[row] = this.#codeOf(names[values[row]]);
    table.isSorted = false;
  }

  /** The column as a snapshot has it, whatever order the modes came in: 0 for '', else 1 + a place in `names`. */
  saved(): { names: string[]; values: Float32Array } {
    const codes = this.#table.floats(Field.Mode);
    const used = Array.from(new Set(codes), (code) => this.#names[code]);
    const names = used.filter((name) => name !== '').sort();
    const places = new Map(names.map((name, index) => [name, index + 1]));
    return { names, values: codes.map((code) => places.get(this.#names[code]) ?? 0) };
  }

  #reset(): void {
    this.#names = [...this.#named];
    this.#codes = new Map(this.#named.map((name, code) => [name, code]));
  }

  #codeOf(name: string): number {
    if (!this.#codes.has(name)) this.#codes.set(name, this.#names.push(name) - 1);
    return this.#codes.get(name) as number;
  }
}
