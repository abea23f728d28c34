// The nearest point that lies in several half-spaces, by Seidel's incremental method.

import { dot, norm, over, plus, type Triple } from '../../../math/spatial/triple.ts';

/** The points that lie at least this far along a unit vector. */
export interface HalfSpace {
  readonly normal: Triple;
  readonly least: number;
}

/** The sine below which a plane is parallel to those that a point is already held on. */
const PARALLEL = 1e-9;

/** With the first `count` half-spaces, and no motion along the `held` directions, which are orthonormal. */
function project(
  from: Triple,
  spaces: readonly HalfSpace[],
  count: number,
  held: readonly Triple[],
  slack: number,
): Triple | undefined {
  let point: Triple | undefined = from;
  for (let index = 0; point && index < count; index++) {
    const { normal, least } = spaces[index];
    if (dot(point, normal) >= least - slack) continue;
    // The answer so far breaks this one, so the new answer lies on its plane.
    const free = held.reduce((rest, direction) => plus(rest, direction, -dot(rest, direction)), normal);
    const sine = norm(free);
    if (held.length === 3 || sine < PARALLEL) return undefined;
    const direction = over(free, sine);
    const onPlane = plus(from, direction, (least - dot(from, normal)) / sine);
    point = project(onPlane, spaces, index, [...held, direction], slack);
  }
  return point;
}

/** Undefined if they have no point in common. The answer may lie up to `slack` outside each. */
export function nearestInAll(from: Triple, spaces: readonly HalfSpace[], slack: number): Triple | undefined {
  // Few of them matter, so it takes in only the one that is broken worst, until none is.
  const binding: HalfSpace[] = [];
  let point: Triple | undefined = from;
  while (point) {
    let [worst, depth]: [HalfSpace | undefined, number] = [undefined, slack];
    for (const space of spaces) {
      const own = space.least - dot(point, space.normal);
      if (own > depth) [worst, depth] = [space, own];
    }
    if (!worst || binding.includes(worst)) break;
    binding.unshift(worst);
    point = project(from, binding, binding.length, [], slack);
  }
  return point;
}
