// attract, repel and align: a sum over everyone seen.

import { idOf, read, readOr } from '../../core/context';
import { findRuns, runCount, runEnd, runStart } from '../../core/grid';
import { Group } from '../../core/group';
import { bitsOf, maskOf, maxEach, scalar, splat } from '../../core/lanes';
import { Field, Species } from '../../core/layout';
import { lengthOf } from '../../core/plane';
import { Purpose, partingX, partingY, partOnSpot, uniformFor } from '../../core/random';
import { SAME_SPOT } from '../../sense/pairs';
import { crowdMember, sumsOf } from '../../sense/sight';
import { pullOf, Rule, setPull } from '../rule';

// @shared
export enum Pick {
  All,
  Nearest,
  GoalLine,
}

// @shared
// @unmanaged
export class SocialSettings {
  /** Whether it pulls along the others' headings, rather than toward them. */
  aligns: i32;
  /** Whether the scene calls it `repel`, which is `attract` with the weight negated. */
  repels: i32;
  pick: Pick;
  /** The sharpness of its focus, or 0 for none. */
  kappa: f32;
  /** Whether the sum is divided by the number counted. */
  mean: i32;
}

// @inline
export function socialOf(rule: Rule): SocialSettings {
  return changetype<SocialSettings>(rule.settings);
}

/** A sampled rule visits only this many of the agents on its own spot: which way they part is arbitrary anyway. */
const SPOT_SAMPLE: i32 = 4;

// What `meetOnSpot` found.
export let spotX: f32 = 0;
export let spotY: f32 = 0;

/**
 * Whether another agent on the very same spot counts, and if so leaves the unit vector to use for it in spotX and
 * spotY. It has a heading but no direction. Those that repel are given one, opposite for the two, or they could
 * never part.
 */
export function meetOnSpot(rule: Rule, species: Species, row: i32, others: Species, otherRow: i32): bool {
  if (socialOf(rule).aligns) {
    spotX = read(others, Field.Hx, otherRow);
    spotY = read(others, Field.Hy, otherRow);
    return true;
  }
  const pushes = rule.weight * readOr(others, Field.Intensity, otherRow, 1) < 0;
  if (!pushes || !(socialOf(rule).repels || others === species)) return false;

  partOnSpot(idOf(species, row), idOf(others, otherRow));
  spotX = partingX;
  spotY = partingY;
  return true;
}

/** The sum over the others on an agent's very spot, as the lanes x, y, size and count. */
function sumOnSpot(rule: Rule, species: Species, row: i32): v128 {
  const sight = rule.sight;
  const x = read(species, Field.X, row);
  const y = read(species, Field.Y, row);
  let total = splat(0);
  for (let member = 0; member < sight.speciesCount; member++) {
    const others = crowdMember(sight, member);
    const rows = findRuns(others, x, y, SAME_SPOT, SAME_SPOT);
    const stride = sight.sample > 0 && rows > sight.sample ? rows / min(sight.sample, SPOT_SAMPLE) : 1;
    let skip = stride > 1 ? i32(uniformFor(idOf(species, row), Purpose.Sampling) * f32(stride)) : 0;
    for (let run = 0; run < runCount; run++) {
      let otherRow = runStart(run) + skip;
      for (; otherRow < runEnd(run); otherRow += stride) {
        const dx = read(others, Field.X, otherRow) - x;
        const dy = read(others, Field.Y, otherRow) - y;
        if (lengthOf(dx, dy) > SAME_SPOT || (others === species && otherRow === row)) continue;
        if (!meetOnSpot(rule, species, row, others, otherRow)) continue;
        const strength = readOr(others, Field.Intensity, otherRow, 1);
        const met = f32x4(spotX * strength, spotY * strength, abs(strength), 1);
        total += met * splat(f32(stride));
      }
      skip = otherRow - runEnd(run);
    }
  }
  return total;
}

// @inline
export function pullOfSums(group: Group, rule: Rule): void {
  const sight = rule.sight;
  const sums = sumsOf(sight);
  let x = socialOf(rule).aligns ? sums.alongX : sums.towardX;
  let y = socialOf(rule).aligns ? sums.alongY : sums.towardY;
  let size = sums.size;
  let count = sums.count;

  for (let lanes = sight.minRange > 0 ? 0 : bitsOf(sums.shared); lanes; lanes &= lanes - 1) {
    const lane = maskOf(lanes & -lanes);
    const spot = sumOnSpot(rule, group.species, group.first + ctz(lanes));
    x += lane & splat(scalar(spot));
    y += lane & splat(f32x4.extract_lane(spot, 1));
    size += lane & splat(f32x4.extract_lane(spot, 2));
    count += lane & splat(f32x4.extract_lane(spot, 3));
  }

  if (socialOf(rule).mean) {
    const share = splat(1) / maxEach(count, splat(1));
    x *= share;
    y *= share;
    size *= share;
  }
  setPull(pullOf(rule), x, y, size, count > splat(0));
}
