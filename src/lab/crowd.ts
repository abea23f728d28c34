import {
  copyOf,
  type Frame,
  hasZ,
  type Periods,
  readHeadings,
  readPositions,
  readVelocities,
  type Vectors,
} from './columns.ts';
import { groupCountOf } from './groups.ts';
import { nearestDistanceOf } from './nearest.ts';
import { diagonal, Tree } from './tree.ts';

/** An even random scatter links up into one large group from about 2.4 times its mean nearest distance. */
const GROUP_SPACINGS = 4;

/** One frame, checked, with what several measures share. The costly parts wait until a measure asks. */
export class Crowd {
  readonly frame: Frame;
  readonly wrap: Periods;
  readonly count: number;
  readonly headings: Vectors;
  readonly positions: Vectors;
  /** Undefined if the frame has none. */
  readonly velocities: Vectors | undefined;
  private knownTree?: Tree;
  private knownNearest?: number | null;

  constructor(frame: Frame, wrap: Periods) {
    this.frame = frame;
    this.wrap = wrap;
    this.headings = readHeadings(frame, 'x');
    this.positions = readPositions(frame, wrap);
    this.velocities = readVelocities(frame, hasZ(this.headings));
    this.count = this.headings.x.length;
  }

  /** Its rows are in an order of its own. */
  get tree(): Tree {
    this.knownTree ??= new Tree(copyOf(this.positions), this.wrap);
    return this.knownTree;
  }

  get nearestDistance(): number | null {
    this.knownNearest ??= nearestDistanceOf(this.tree);
    return this.knownNearest;
  }

  /** The diagonal of the box round the agents. */
  get extent(): number {
    return Math.sqrt(diagonal(this.tree.root));
  }

  groupCount(distance: number | undefined): number {
    return groupCountOf(this.tree, distance ?? GROUP_SPACINGS * (this.nearestDistance ?? 0));
  }
}
