// Reads the kernel's list of the agents round a point.

import type { Home } from '../api/agent.ts';
import { Field, GridRecord, NeighbourRecord, SpeciesRecord } from '../kernel/generated.ts';

/** The agents of one species near a point. A search holds until the kernel next looks round, for anyone. */
export class NeighbourQuery {
  readonly home: Home;

  constructor(home: Home) {
    this.home = home;
    home.population.table.sort();
  }

  /** A distance that holds a few agents where they are of usual density. */
  get spacing(): number {
    const { words, floats } = this.home.engine.heap;
    const grid = words[(this.home.population.record + SpeciesRecord.offsets.grid) >>> 2];
    return floats[(grid + GridRecord.offsets.cellHeight) >>> 2];
  }

  /** Lists those less than `range` away, and returns how many. */
  search(x: number, y: number, range: number): number {
    return this.home.engine.heap.kernel.queryRadius(this.home.population.record, x, y, range);
  }

  id(index: number): number {
    return this.#word(Field.Id, index);
  }

  slot(index: number): number {
    return this.#word(Field.Slot, index);
  }

  dx(index: number): number {
    return this.home.engine.heap.floats[this.#place(index, NeighbourRecord.offsets.dx)];
  }

  dy(index: number): number {
    return this.home.engine.heap.floats[this.#place(index, NeighbourRecord.offsets.dy)];
  }

  distance(index: number): number {
    return this.home.engine.heap.floats[this.#place(index, NeighbourRecord.offsets.distance)];
  }

  #place(index: number, offset: number): number {
    return (this.home.engine.workspace.seen.address + index * NeighbourRecord.bytes + offset) >>> 2;
  }

  #word(field: number, index: number): number {
    const { words } = this.home.engine.heap;
    return words[
      this.home.population.table.sortedStart(field) + words[this.#place(index, NeighbourRecord.offsets.row)]
    ];
  }
}
