// Finds the obstacles near a point without looking at them all.

import { type Box, boxAround } from './outline.ts';

const LEAF_SIZE = 8;

interface Item extends Box {
  readonly index: number;
}

interface Node extends Box {
  readonly children: readonly (Node | Item)[];
}

/** Halves the items at the median of the longer side, again and again. */
function nodeOf(items: Item[]): Node {
  const box = boxAround(items);
  if (items.length <= LEAF_SIZE) return { ...box, children: items };
  const isWide = box.right - box.left > box.bottom - box.top;
  const middleOf = ({ left, top, right, bottom }: Box): number => (isWide ? left + right : top + bottom);
  items.sort((a, b) => middleOf(a) - middleOf(b));
  const half = items.length >> 1;
  return { ...box, children: [nodeOf(items.slice(0, half)), nodeOf(items.slice(half))] };
}

function gather(node: Node | Item, x: number, y: number, reach: number, found: Set<number>): void {
  if (x + reach < node.left || x - reach > node.right || y + reach < node.top || y - reach > node.bottom) return;
  if ('index' in node) found.add(node.index);
  else for (const child of node.children) gather(child, x, y, reach, found);
}

export class BoxTree {
  readonly #root: Node;

  constructor(boxes: readonly Box[]) {
    this.#root = nodeOf(boxes.map(({ left, top, right, bottom }, index) => ({ left, top, right, bottom, index })));
  }

  get bounds(): Box {
    return this.#root;
  }

  /** Adds to `found` the index of each box that comes within `reach` of the point along both axes. */
  gather(x: number, y: number, reach: number, found: Set<number>): void {
    gather(this.#root, x, y, reach, found);
  }
}
