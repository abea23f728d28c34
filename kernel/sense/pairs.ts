// The pair loop: each candidate is broadcast against the four lanes of a group. It has no trigonometry: a direction
// is an offset over its length, and the cone is a bound on a dot product.
//
// `sumPairs` is written once, with switches. It is inlined with constant arguments for the common mixes of rules, so
// the compiler drops whatever a mix does not use.

import { at, sorted, workspace, world } from '../core/context';
import { Group } from '../core/group';
import { Field, Species } from '../core/layout';
import { dot, lapsX, lapsY, lengthOf } from '../core/plane';
import { candidateCount, halfHeight, halfWidth, mayBeHidden, ROW_PLANE, Y_PLANE } from './candidates';
import { ALL_ROUND, Sight, Sums, sumsOf } from './sight';
import { fadeAt, unblockedLanes } from './visibility';

/** Agents closer than this are on one spot. Any less, and the square of the distance could underflow. */
export const SAME_SPOT: f32 = 1e-18;

/** What the loop does for an inner sight. */
enum Inner {
  None,
  /** It has the outer one's cone and no falloff, as in the classic three rules. */
  Alike,
  /** It sees all round, as in `flock`. */
  AllRound,
  Any,
}

/** How much the loop allows for. */
enum Form {
  Plain,
  /** A least range, a falloff, intensities, and a range so long that lanes may see different images of a candidate. */
  General,
  /** Those, a cone that fades, and obstacles in the way. */
  Veiled,
}

/** Adds a listful to the lanes in `served`, each candidate standing for `scale` agents. */
function addTo(total: v128, listful: v128, scale: v128, served: v128): v128 {
  return total + ((listful * scale) & served);
}

function addToward(sums: Sums, x: v128, y: v128, scale: v128, served: v128): void {
  sums.towardX = addTo(sums.towardX, x, scale, served);
  sums.towardY = addTo(sums.towardY, y, scale, served);
}

/** Returns, for each lane, how many candidates are on its very spot. */
// @inline
function sumPairs(
  group: Group,
  sight: Sight,
  others: Species,
  served: v128,
  scale: v128,
  toward: bool,
  along: bool,
  inner: Inner,
  form: Form,
): v128 {
  const general = form !== Form.Plain;
  const innerSight = inner === Inner.None ? sight : sight.inner;
  const headingsX = sorted(others, Field.Hx);
  const headingsY = sorted(others, Field.Hy);
  const intensities = sorted(others, Field.Intensity);
  const x = group.x;
  const y = group.y;
  const hx = group.hx;
  const hy = group.hy;
  const range = splat(sight.range);
  const cone = splat(sight.cone);
  const innerRange = splat(innerSight.range);
  const innerCone = splat(innerSight.cone);
  const innerSlope = splat(innerSight.slope);
  const one = splat(1);
  const sameSpot = splat(SAME_SPOT);

  let towardX = splat(0);
  let towardY = splat(0);
  let alongX = splat(0);
  let alongY = splat(0);
  let size = splat(0);
  let clarities = splat(0);
  let innerX = splat(0);
  let innerY = splat(0);
  // A set mask is the integer -1, so taking it away counts.
  let count = splat(0);
  let apartCount = splat(0);

  const end = at(workspace.candidates, candidateCount);
  for (let candidate = workspace.candidates; candidate < end; candidate += 4) {
    let dx = v128.load32_splat(candidate) - x;
    let dy = v128.load32_splat(candidate, Y_PLANE) - y;
    if (general) {
      dx -= lapsX(dx);
      dy -= lapsY(dy);
    }
    const distance = lengthOf(dx, dy);
    const apart = distance > sameSpot;
    apartCount = i32x4.sub(apartCount, apart);
    // On one spot these are not numbers, and every use of them is masked by `apart`.
    const inverse = one / distance;
    const ux = dx * inverse;
    const uy = dy * inverse;
    const facing = dot(ux, uy, hx, hy);
    const row = load<i32>(candidate, ROW_PLANE);

    const inCone = apart & (facing >= cone);
    let seen = inCone & (distance < range);
    let strength = one;
    if (general) {
      seen &= distance >= splat(sight.minRange);
      strength = distance * splat(-sight.slope) + one;
      if (intensities) strength = strength * v128.load32_splat(at(intensities, row));
      if (form === Form.Veiled) {
        if (mayBeHidden) seen = maskOf(unblockedLanes(bitsOf(seen & served) & group.lanes, x, y, dx, dy));
        const clarity = sight.fadeScale > 0 ? fadeAt(sight, facing) : one;
        strength *= clarity;
        // A mean over a count that jumped at the cone's edge would bring the flicker back.
        clarities += clarity & seen;
      }
      size += absEach(strength) & seen;
    }
    if (inner === Inner.None) count = i32x4.sub(count, seen);
    if (toward) {
      towardX += (general ? ux * strength : ux) & seen;
      towardY += (general ? uy * strength : uy) & seen;
    }
    if (along) {
      const otherX = v128.load32_splat(at(headingsX, row));
      const otherY = v128.load32_splat(at(headingsY, row));
      alongX += (general ? otherX * strength : otherX) & seen;
      alongY += (general ? otherY * strength : otherY) & seen;
    }
    if (inner !== Inner.None) {
      let close = (inner === Inner.Alike ? inCone : apart) & (distance < innerRange);
      if (inner === Inner.Any) close = close & (facing >= innerCone);
      // (1 - distance * slope) / distance
      const falling = inverse - innerSlope;
      innerX += (inner === Inner.Alike ? ux : dx * falling) & close;
      innerY += (inner === Inner.Alike ? uy : dy * falling) & close;
      // Two counts share a vector, as sixteen-bit lanes, because the loop is short of registers.
      count = i16x8.sub(count, i16x8.narrow_i32x4_s(seen, close));
    }
  }

  const innerCount = i32x4.extend_high_i16x8_u(count);
  if (inner !== Inner.None) count = i32x4.extend_low_i16x8_u(count);
  const sums = sumsOf(sight);
  const counted = form === Form.Veiled ? clarities : f32x4.convert_i32x4_s(count);
  sums.count = addTo(sums.count, counted, scale, served);
  sums.size = addTo(sums.size, general ? size : counted, scale, served);
  if (toward) addToward(sums, towardX, towardY, scale, served);
  if (along) {
    sums.alongX = addTo(sums.alongX, alongX, scale, served);
    sums.alongY = addTo(sums.alongY, alongY, scale, served);
  }
  if (inner !== Inner.None) {
    const innerSums = sumsOf(innerSight);
    const innerCounted = f32x4.convert_i32x4_s(innerCount);
    innerSums.count = addTo(innerSums.count, innerCounted, scale, served);
    innerSums.size = addTo(innerSums.size, innerCounted, scale, served);
    addToward(innerSums, innerX, innerY, scale, served);
  }
  return i32x4.sub(i32x4.splat(candidateCount), apartCount);
}

function isVeiled(sight: Sight): bool {
  return mayBeHidden || sight.fadeScale > 0;
}

/** Whether a quick form of the loop can serve this sight, for the box that the candidates were gathered round. */
export function isPlain(sight: Sight, others: Species): bool {
  const oneImageX = (sight.range + halfWidth) * world.inversePeriodX < 0.5;
  const oneImageY = (sight.range + halfHeight) * world.inversePeriodY < 0.5;
  const oneImage = world.periodX === 0 || (oneImageX && oneImageY);
  return oneImage && !isVeiled(sight) && sight.minRange === 0 && sight.slope === 0 && !sorted(others, Field.Intensity);
}

function sumVeiled(group: Group, sight: Sight, others: Species, served: v128, scale: v128): v128 {
  return sumPairs(group, sight, others, served, scale, true, true, Inner.None, Form.Veiled);
}

/** Sums the candidates for one sight, and returns how many are on each lane's very spot. */
export function sumAlone(group: Group, sight: Sight, others: Species, served: v128, scale: f32): v128 {
  const each = splat(scale);
  if (isPlain(sight, others)) {
    if (!sight.along) return sumPairs(group, sight, others, served, each, true, false, Inner.None, Form.Plain);
    if (!sight.toward) return sumPairs(group, sight, others, served, each, false, true, Inner.None, Form.Plain);
    return sumPairs(group, sight, others, served, each, true, true, Inner.None, Form.Plain);
  }
  if (isVeiled(sight)) return sumVeiled(group, sight, others, served, each);
  if (!sight.along) return sumPairs(group, sight, others, served, each, true, false, Inner.None, Form.General);
  return sumPairs(group, sight, others, served, each, true, true, Inner.None, Form.General);
}

/** The same for a plain sight together with its inner one. */
export function sumWithInner(group: Group, sight: Sight, others: Species, served: v128, scale: f32): v128 {
  const inner = sight.inner;
  const each = splat(scale);
  if (inner.cone === sight.cone && inner.slope === 0) {
    return sumPairs(group, sight, others, served, each, true, true, Inner.Alike, Form.Plain);
  }
  if (inner.cone === ALL_ROUND)
    return sumPairs(group, sight, others, served, each, true, true, Inner.AllRound, Form.Plain);
  return sumPairs(group, sight, others, served, each, true, true, Inner.Any, Form.Plain);
}
