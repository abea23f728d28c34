/** The straight ways from one place to the corners that can come next, as `LINK` numbers each. */
export type Links = number[];

/**
 * The corner's node, the offset to it, and the cost of the way. Until a way has been tested, its cost is minus its
 * length. It is Infinity if the test finds the way blocked.
 */
export const TO = 0;
export const DX = 1;
export const DY = 2;
export const COST = 3;
export const LINK = 4;

/** The order decides between routes of equal length, so it must follow neither the cells nor the edits. */
export function inOrder(links: Links): Links {
  const order: number[] = [];
  for (let at = 0; at < links.length; at += LINK) order.push(at);
  order.sort((a, b) => links[a + DX] - links[b + DX] || links[a + DY] - links[b + DY]);
  const sorted = links.slice();
  for (let at = 0; at < links.length; at++) sorted[at] = links[order[Math.floor(at / LINK)] + (at % LINK)];
  return sorted;
}

const FIRST_LENGTH = 1024;

/** The links of all nodes, side by side. Apart, waiting for each list to come from memory would be most of a search. */
export class LinkTable {
  /** A node's are from its `first` up to its `end`. Any `set` may move them all. */
  values = new Float64Array(FIRST_LENGTH);
  readonly first: number[] = [];
  readonly end: number[] = [];
  /** How many links it holds. */
  size = 0;
  #used = 0;

  get(node: number): Float64Array {
    return this.values.subarray(this.first[node], this.end[node]);
  }

  set(node: number, links: Links): void {
    this.size += (links.length - (node < this.end.length ? this.end[node] - this.first[node] : 0)) / LINK;
    if (this.#used + links.length > this.values.length) this.#compact();
    this.values.set(links, this.#used);
    this.first[node] = this.#used;
    this.#used += links.length;
    this.end[node] = this.#used;
  }

  /** Leaves out those that were replaced, and makes room for as many again as there are. */
  #compact(): void {
    const { first, end } = this;
    const live = first.reduce((sum, at, node) => sum + end[node] - at, 0);
    const values = new Float64Array(live + Math.max(this.size * LINK, FIRST_LENGTH));
    let used = 0;
    for (let node = 0; node < first.length; node++) {
      const from = first[node];
      first[node] = used;
      for (let at = from; at < end[node]; at++) values[used++] = this.values[at];
      end[node] = used;
    }
    this.values = values;
    this.#used = used;
  }
}
