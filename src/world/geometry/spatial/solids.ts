// All that is solid to one species in space: obstacles, and a walled world's borders.

import { AXES, minus, norm, plus, type Triple, triple } from '../../../math/spatial/triple.ts';
import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import { shifts } from '../shifts.ts';
import { confine, type Space, skinAt } from '../space.ts';
import { axesOf, bordersOf, distanceTo, isCut, movedBy, type Solid } from './solid.ts';
import { indexesNear, type SolidTree } from './solid-tree.ts';

export class Solids {
  readonly space: Space;
  readonly #tree: SolidTree;
  readonly #counts: (obstacle: ResolvedObstacle) => boolean;
  readonly #borders: readonly Solid[];

  /** Of the tree's obstacles it has those that count. */
  constructor(space: Space, tree: SolidTree, counts: (obstacle: ResolvedObstacle) => boolean) {
    this.space = space;
    this.#tree = tree;
    this.#counts = counts;
    this.#borders = bordersOf(space);
  }

  skinAt([x, y, z]: Triple): number {
    return skinAt(this.space, x, y, z);
  }

  /** As f32 coordinates inside the world. */
  settle(point: Triple): Triple {
    return triple((axis) => Math.fround(confine(axesOf(this.space)[axis], point[axis])));
  }

  /** Those that may come within `reach` of a point along every axis: each image of an obstacle, and then the borders. */
  near(point: Triple, reach: number): Solid[] {
    const tree = this.#tree;
    const { low, high } = tree.bounds;
    const [xs, ys, zs] = AXES.map((axis) =>
      shifts(low[axis], high[axis], point[axis], reach, axesOf(this.space)[axis].period),
    );
    const found: Solid[] = [];
    for (const shift of xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Triple => [x, y, z])))) {
      for (const index of indexesNear(tree, minus(point, shift), reach)) {
        const solid = tree.solids[index];
        if (solid?.obstacle && this.#counts(solid.obstacle)) found.push(movedBy(solid, shift));
      }
    }
    return found.concat(this.#borders.filter((border) => distanceTo(border, point) <= reach));
  }

  /** Whether a point is outside everything solid, and at least `gap` from it. */
  hasGap(point: Triple, gap: number): boolean {
    return this.near(point, gap).every((solid) => distanceTo(solid, point) >= gap);
  }

  /** Whether a point is inside an obstacle that is not `fresh`. */
  buries(point: Triple, fresh: ReadonlySet<ResolvedObstacle>): boolean {
    return this.#oldNear(point, 0, fresh).some((solid) => distanceTo(solid, point) < 0);
  }

  /** Whether the line from a point over an offset meets an obstacle that is not `fresh`. */
  cuts(from: Triple, offset: Triple, fresh: ReadonlySet<ResolvedObstacle>): boolean {
    return this.#oldNear(plus(from, offset, 0.5), norm(offset) / 2, fresh).some((solid) => isCut(solid, from, offset));
  }

  #oldNear(point: Triple, reach: number, fresh: ReadonlySet<ResolvedObstacle>): Solid[] {
    return this.near(point, reach).filter(({ obstacle }) => obstacle && !fresh.has(obstacle));
  }
}
