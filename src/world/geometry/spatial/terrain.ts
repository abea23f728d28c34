import { type Triple, triple } from '../../../math/spatial/triple.ts';
import type { ResolvedObstacle } from '../../../scene/spatial/index.ts';
import { USUAL_LAYER } from '../../../scene/tiles.ts';
import { onSameSide, type Vicinity } from '../same-side.ts';
import { confine, inset, type Position, type Space, squeezeOf } from '../space.ts';
import { isFree } from './fit.ts';
import { nearestSpot } from './free-spots.ts';
import { axesOf } from './solid.ts';
import type { SolidTree } from './solid-tree.ts';
import { Solids } from './solids.ts';

const NONE: ReadonlySet<ResolvedObstacle> = new Set();
const ORIGIN = { x: 0, y: 0, z: 0 };

function tripleOf({ x, y, z = 0 }: Position): Triple {
  return [x, y, z];
}

function pointOf([x, y, z]: Triple): Position {
  return { x, y, z };
}

function isSolidTo(passes: readonly string[], { layer = USUAL_LAYER }: ResolvedObstacle): boolean {
  return !passes.includes(layer);
}

/** Some obstacles as the bodies of one species meet them: which spots are free, and which free spot is nearest. */
export class Terrain {
  /** Whether there are only the borders, if those. */
  readonly isEmpty: boolean;
  readonly #solids: Solids;
  readonly #radius: number;

  constructor(space: Space, tree: SolidTree, radius: number, passes: readonly string[]) {
    this.isEmpty = !tree.obstacles.some((obstacle) => isSolidTo(passes, obstacle));
    this.#solids = new Solids(space, tree, (obstacle) => isSolidTo(passes, obstacle));
    this.#radius = radius;
  }

  /** Whether a body is clear of every wall with room to spare, which one in a gap of just its own width is not. */
  isFree(point: Position): boolean {
    return isFree(this.#solids, tripleOf(point), this.#radius);
  }

  /** Whether a step could have left a body here. It can use up the skin that `isFree` asks for, and squeeze into a gap. */
  admits(position: Position): boolean {
    const [solids, point] = [this.#solids, tripleOf(position)];
    const isInWorld = solids.settle(point).every((coordinate, axis) => coordinate === point[axis]);
    return isInWorld && solids.hasGap(point, this.#radius - squeezeOf(this.#radius, solids.skinAt(point)));
  }

  /**
   * The nearest place for a body that is not behind a wall, as f32 coordinates inside the world; undefined if it fits
   * nowhere. The `fresh` obstacles have just been put on top of the body, so it may pass through those.
   */
  nearestFree(point: Position, fresh = NONE): Position | undefined {
    // Rounding can hide a sliver of room from one point and not from another. Callers that have found room from
    // the origin go on to change the world, and must not then be told that there is none.
    return this.#search(point, fresh) ?? (tripleOf(point).some(Boolean) ? this.#search(ORIGIN, fresh) : undefined);
  }

  #search(point: Position, fresh: ReadonlySet<ResolvedObstacle>): Position | undefined {
    const [given, axes] = [tripleOf(point), axesOf(this.#solids.space)];
    const from = pointOf(triple((axis) => Math.fround(confine(inset(axes[axis], this.#radius), given[axis]))));
    if (this.isEmpty || this.isFree(from)) return from;
    const nearest = nearestSpot(this.#solids, tripleOf(from), this.#radius);
    return nearest && onSameSide(this.#vicinity(fresh), from, pointOf(nearest));
  }

  #vicinity(fresh: ReadonlySet<ResolvedObstacle>): Vicinity {
    const [solids, radius] = [this.#solids, this.#radius];
    return {
      space: solids.space,
      radius,
      longestStep: Infinity,
      buries: (point) => solids.buries(tripleOf(point), fresh),
      cuts: (from, offset) => solids.cuts(tripleOf(from), tripleOf(offset), fresh),
      nearestSpot: (from, within, accepts) => {
        if (this.isFree(from)) return from;
        const spot = nearestSpot(solids, tripleOf(from), radius, within, (each) => accepts(pointOf(each)));
        return spot && pointOf(spot);
      },
    };
  }
}
