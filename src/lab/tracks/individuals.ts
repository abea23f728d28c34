// Who is in a table. There may be millions, so each costs one string and no object.
import { Growing, Keys } from './rows.ts';

/** A slice of a string keeps the whole in memory, which over many ids could be the whole file. */
function detached(text: string): string {
  return [...text].join('');
}

/** Whole numbers come in their own order, since the shorter text is first. */
function compareText(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

/** Numbers individuals in the order in which they first come. An id may be in several species. */
export class Individuals {
  readonly ids: string[] = [];
  /** The only name is empty if the file has none. */
  readonly species = new Keys<string>();
  /** For each individual, its index in `species`. */
  readonly speciesOf = new Growing(Uint32Array);
  /** For each species, its individuals by id. */
  private readonly indexes: Map<string, number>[] = [];

  /** Undefined if the individual is new. */
  find(species: string, id: string): number | undefined {
    const kind = this.species.find(species);
    return kind === undefined ? undefined : this.indexes[kind].get(id);
  }

  add(species: string, id: string): number {
    const kind = this.species.find(species) ?? this.species.add(detached(species));
    const own = detached(id);
    this.indexes[kind] ??= new Map();
    this.indexes[kind].set(own, this.ids.length);
    this.speciesOf.push(kind);
    return this.ids.push(own) - 1;
  }

  /** By id, and then by species. */
  compare(a: number, b: number): number {
    const { ids, species, speciesOf } = this;
    return compareText(ids[a], ids[b]) || compareText(species.list[speciesOf.at(a)], species.list[speciesOf.at(b)]);
  }
}
