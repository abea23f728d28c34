// Where a 3D world is seen from. The projection is parallel, so lengths compare across the picture.

import { InvalidArgumentError } from 'commander';
import { cross, dot, mix, type Triple, triple } from '../../../math/spatial/triple.ts';
import { deg } from '../../../steer/angle.ts';
import { toNumber } from '../../options.ts';

/** Radians round the scene's `up`, and above the level. */
type Angles = { azimuth: number; elevation: number };

/** `axis` points at the viewer. */
export type Viewpoint = Angles | { axis: Triple };

/** Unit vectors in the world. */
export interface View {
  readonly right: Triple;
  readonly down: Triple;
  /** Toward the viewer. */
  readonly out: Triple;
  /** The scene's `up`, and two level directions at right angles. */
  readonly up: Triple;
  readonly level: readonly [Triple, Triple];
}

export const THREE_QUARTERS: Viewpoint = { azimuth: deg(30), elevation: deg(25) };
/** What is left of a sine or a cosine that is 0 but for rounding. */
const ROUNDING = 1e-12;
/** An `up` with more than this along x leaves too little of x to be the level's first direction. */
const ALONG_X = 0.9;

function toAngle(text: string): number {
  const number = text.trim().replace(/\s*(?:deg|°)$/i, '');
  return number === text.trim() ? toNumber(number) : toNumber(number) * deg(1);
}

/** Reads `--view`. */
export function parseViewpoint(text: string): Viewpoint {
  const [, sign, name] = /^([+-]?)([xyz])$/.exec(text) ?? [];
  if (name) return { axis: triple((axis) => ('xyz'[axis] !== name ? 0 : sign === '-' ? -1 : 1)) };
  const angles = text.split(',').map(toAngle);
  const [azimuth, elevation] = angles;
  if (angles.length === 2 && Number.isFinite(azimuth) && Math.abs(elevation) <= deg(90) + ROUNDING) {
    return { azimuth, elevation };
  }
  throw new InvalidArgumentError(
    'It must be x, y, z, -x, -y or -z, or an azimuth and an elevation from -90deg to 90deg, such as 30deg,25deg.',
  );
}

/** Exact zeros let a view along an axis see a box's sides edge on. */
function tidy(vector: Triple): Triple {
  return triple((axis) => (Math.abs(vector[axis]) < ROUNDING ? 0 : vector[axis]));
}

/** At azimuth 0, x runs to the right; or y does, if `up` lies near x. */
export function viewFrom(viewpoint: Viewpoint, up: Triple): View {
  const wanted: Triple = Math.abs(up[0]) > ALONG_X ? [0, 1, 0] : [1, 0, 0];
  const length = Math.sqrt(1 - dot(wanted, up) ** 2);
  const side = mix(wanted, 1 / length, up, -dot(wanted, up) / length);
  const front = cross(side, up);
  const anglesOf = (axis: Triple): Angles => {
    const [along, ahead] = [dot(axis, side) + 0, dot(axis, front) + 0];
    return { azimuth: Math.atan2(along, ahead), elevation: Math.atan2(dot(axis, up), Math.hypot(along, ahead)) };
  };
  const { azimuth, elevation } = 'axis' in viewpoint ? anglesOf(viewpoint.axis) : viewpoint;
  const right = tidy(mix(side, Math.cos(azimuth), front, -Math.sin(azimuth)));
  const out = tidy(mix(cross(right, up), Math.cos(elevation), up, Math.sin(elevation)));
  return { right, down: cross(right, out), out, up, level: [side, front] };
}
