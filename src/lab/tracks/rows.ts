// The rows of a long table, in the little memory that tens of millions of them can have.

const BLOCK_BITS = 14;
const BLOCK = 1 << BLOCK_BITS;

type Block = Float64Array | Uint32Array;

/** A column that grows by blocks. Growing by copies would need twice the room. */
export class Growing {
  length = 0;
  private readonly blocks: Block[] = [];
  private readonly Kind: new (
    length: number,
  ) => Block;

  constructor(Kind: new (length: number) => Block) {
    this.Kind = Kind;
  }

  push(value: number): void {
    const place = this.length & (BLOCK - 1);
    if (place === 0) this.blocks.push(new this.Kind(BLOCK));
    this.blocks[this.length++ >>> BLOCK_BITS][place] = value;
  }

  at(row: number): number {
    return this.blocks[row >>> BLOCK_BITS][row & (BLOCK - 1)];
  }
}

/** Numbers each key in the order in which they first come. */
export class Keys<Key> {
  readonly list: Key[] = [];
  private readonly indexes = new Map<Key, number>();

  /** Undefined if the key is new. */
  find(key: Key): number | undefined {
    return this.indexes.get(key);
  }

  add(key: Key): number {
    this.indexes.set(key, this.list.length);
    return this.list.push(key) - 1;
  }
}

/** `order` lists the indexes of `keys` from the lowest key, and `ranks` gives each one's place in that. */
export function ranking<Key>(
  keys: readonly Key[],
  compare: (a: Key, b: Key) => number,
): { order: number[]; ranks: Uint32Array } {
  const order = keys.map((_, index) => index).sort((a, b) => compare(keys[a], keys[b]));
  const ranks = new Uint32Array(keys.length);
  for (const [rank, index] of order.entries()) ranks[index] = rank;
  return { order, ranks };
}

export interface Grouped {
  readonly rows: Uint32Array;
  /** Where each group starts in `rows`, and then where the last one ends. */
  readonly starts: Uint32Array;
}

/** A counting sort, which is stable and takes linear time. `rowAt` gives the rows in their present order. */
export function groupRows(
  count: number,
  rowAt: (place: number) => number,
  groups: number,
  groupOf: (row: number) => number,
): Grouped {
  const starts = new Uint32Array(groups + 1);
  for (let row = 0; row < count; row++) starts[groupOf(row) + 1]++;
  for (let group = 0; group < groups; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const rows = new Uint32Array(count);
  for (let place = 0; place < count; place++) {
    const row = rowAt(place);
    rows[next[groupOf(row)]++] = row;
  }
  return { rows, starts };
}
