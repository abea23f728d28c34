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

/** The line of each row. Most rows are on the line after the last, so only the others take room. */
export class Lines {
  private length = 0;
  private next = 0;
  private readonly rows = new Growing(Uint32Array);
  private readonly lines = new Growing(Uint32Array);

  push(line: number): void {
    if (line !== this.next) {
      this.rows.push(this.length);
      this.lines.push(line);
    }
    this.length++;
    this.next = line + 1;
  }

  /** It searches, as only an error asks. */
  at(row: number): number {
    let jump = this.rows.length - 1;
    while (this.rows.at(jump) > row) jump--;
    return this.lines.at(jump) + row - this.rows.at(jump);
  }
}
