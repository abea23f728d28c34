// Reads the list of neighbours that the kernel's last query left.

import { Field, GridRecord, NeighbourRecord, SpeciesRecord } from '../kernel/generated.ts';
import type { Population } from './population.ts';
import type { Store } from './store.ts';

const { offsets } = NeighbourRecord;

/** Neighbours among the agents of one species. A list holds until the kernel's next query, whoever makes it. */
export class NeighbourQuery {
  readonly #store: Store;
  readonly #population: Population;

  constructor(store: Store, population: Population) {
    this.#store = store;
    this.#population = population;
    population.table.sort();
  }

  /** A distance that holds a few agents where they are of usual density. */
  get spacing(): number {
    const { words, floats } = this.#store.heap;
    const grid = words[(this.#population.record + SpeciesRecord.offsets.grid) >>> 2];
    return floats[(grid + GridRecord.offsets.cellHeight) >>> 2];
  }

  /** Lists those less than `range` away, and returns how many. */
  search(x: number, y: number, range: number): number {
    return this.#store.heap.kernel.queryRadius(this.#population.record, x, y, range);
  }

  /** A rule's list may hold several species, and only what is of this one can be read here. */
  isOfSpecies(index: number): boolean {
    return this.#store.heap.words[this.#place(index, offsets.species)] === this.#population.record;
  }

  /** The sorted row; negative for one that is only remembered. */
  row(index: number): number {
    return this.#store.heap.words[this.#place(index, offsets.row)] | 0;
  }

  id(index: number): number {
    return this.#population.table.getSortedWord(Field.Id, this.row(index));
  }

  slot(index: number): number {
    return this.#population.table.getSortedWord(Field.Slot, this.row(index));
  }

  dx(index: number): number {
    return this.#store.heap.floats[this.#place(index, offsets.dx)];
  }

  dy(index: number): number {
    return this.#store.heap.floats[this.#place(index, offsets.dy)];
  }

  distance(index: number): number {
    return this.#store.heap.floats[this.#place(index, offsets.distance)];
  }

  #place(index: number, offset: number): number {
    return (this.#store.workspace.neighbours.address + index * NeighbourRecord.bytes + offset) >>> 2;
  }
}
