import { nonNegative } from '../steer/check.ts';
import { type Positions, readPositions, readWrap, type SpaceOptions } from './columns.ts';
import { type Box, diagonal, distinctEnd, opensFirst, Tree } from './tree.ts';

/** What joins agents into a group. */
export interface GroupOptions extends SpaceOptions {
  /** Agents at most this far apart are linked. */
  readonly distance: number;
}

/** Union-find over a tree's rows. Boxes already in one group are skipped whole, so a crush costs no more. */
class Linker {
  groups: number;
  private readonly tree: Tree;
  private readonly limit: number;
  private readonly parents: Int32Array;

  constructor(tree: Tree, distance: number) {
    this.tree = tree;
    this.limit = distance * distance;
    this.groups = tree.x.length;
    this.parents = new Int32Array(this.groups);
    for (let row = 0; row < this.groups; row++) this.parents[row] = row;
  }

  linkWithin(box: Box): void {
    const { start, end, halves } = box;
    const before = this.groups;
    if (diagonal(box) <= this.limit) {
      this.parents.fill(start, start, end);
      this.groups -= end - start - 1;
    } else if (halves) {
      this.linkWithin(halves[0]);
      this.linkWithin(halves[1]);
      this.linkBetween(halves[0], halves[1]);
    } else {
      for (let row = start; row < end && before - this.groups < end - start - 1; row++) this.linkRow(row, row + 1, end);
    }
    box.joined = before - this.groups === end - start - 1;
  }

  private linkBetween(a: Box, b: Box): void {
    if (this.together(a, b) || this.tree.gap(a, b) > this.limit) return;
    const opened = opensFirst(a, b) ? a : b;
    const other = opened === a ? b : a;
    if (opened.halves) {
      // A half of a joined box need not have been joined when it was looked at alone.
      opened.halves[0].joined ||= opened.joined;
      opened.halves[1].joined ||= opened.joined;
      this.linkBetween(opened.halves[0], other);
      this.linkBetween(opened.halves[1], other);
      return;
    }
    for (let row = a.start, end = distinctEnd(a); row < end; row++) {
      if (this.tree.gapFrom(row, b) > this.limit) continue;
      this.linkRow(row, b.start, distinctEnd(b));
      if (this.together(a, b)) return;
    }
  }

  private together(a: Box, b: Box): boolean {
    return a.joined && b.joined && this.find(a.start) === this.find(b.start);
  }

  private linkRow(row: number, start: number, end: number): void {
    const root = this.find(row);
    for (let next = start; next < end; next++) {
      if (this.parents[next] === root || this.tree.distance(row, next) > this.limit) continue;
      const other = this.find(next);
      if (other === root) continue;
      this.parents[other] = root;
      this.groups--;
    }
  }

  private find(row: number): number {
    const { parents } = this;
    let at = row;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}

export function groupCountOf(tree: Tree, distance: number): number {
  if (tree.x.length === 0) return 0;
  const linker = new Linker(tree, distance);
  linker.linkWithin(tree.root);
  return linker.groups;
}

/** The number of groups, where a chain of links makes a group and a lone agent is one too. */
export function groupCount(columns: Positions, options: GroupOptions): number {
  const wrap = readWrap(options, ['distance']);
  const distance = nonNegative('distance', options.distance);
  return groupCountOf(new Tree(readPositions(columns, wrap), wrap), distance);
}
