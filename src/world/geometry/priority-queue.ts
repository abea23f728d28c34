/** A binary heap of whole numbers, least cost first. It keeps its arrays, so using it makes no garbage. */
export class PriorityQueue {
  size = 0;
  readonly #costs: number[] = [];
  readonly #items: number[] = [];

  get leastCost(): number {
    return this.#costs[0];
  }

  push(item: number, cost: number): void {
    const costs = this.#costs;
    const items = this.#items;
    let at = this.size++;
    costs[at] = cost;
    items[at] = item;
    for (let parent = (at - 1) >> 1; at > 0 && costs[parent] > cost; at = parent, parent = (at - 1) >> 1) {
      costs[at] = costs[parent];
      items[at] = items[parent];
    }
    costs[at] = cost;
    items[at] = item;
  }

  pop(): number {
    const costs = this.#costs;
    const items = this.#items;
    const least = items[0];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && costs[child + 1] < costs[child]) child++;
      if (costs[child] >= costs[last]) break;
      costs[at] = costs[child];
      items[at] = items[child];
    }
    costs[at] = costs[last];
    items[at] = items[last];
    return least;
  }
}
