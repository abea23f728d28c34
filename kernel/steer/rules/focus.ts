// A focus weights each item by exp(κ·cos(its angle off the heading)). The weights are taken relative to the item that
// is most nearly ahead, so none overflows and at least one is 1.

import { read } from '../../core/context';
import { scalar, splat } from '../../core/lanes';
import { Field, Species } from '../../core/layout';
import { exponential } from '../../core/math';
import { isApart, Neighbour } from '../../sense/neighbours';
import { Rule } from '../rule';
import { socialOf } from './social';

/** Pulls to the left and right that differ by at most this share of their total are in balance. */
const BALANCED: f32 = 1e-4;
/** The share of those pulls that tips a balance. */
const TIP: f32 = 0.01;

let kappa: f32 = 0;
let hx: f32 = 0;
let hy: f32 = 0;
let leastOffAxis: f32 = 0;
/** The total size of the sideways pulls, and how fast their sum grows as the heading turns. */
let sideways: f32 = 0;
let gain: f32 = 0;

/** 1 less the cosine of the angle off the heading, from the chord, which keeps small angles apart. */
// @inline
function offAxis(seen: Neighbour): f32 {
  const x = seen.dx / seen.distance - hx;
  const y = seen.dy / seen.distance - hy;
  return (x * x + y * y) * 0.5;
}

export function startFocus(rule: Rule, species: Species, row: i32): void {
  kappa = socialOf(rule).kappa;
  hx = read(species, Field.Hx, row);
  hy = read(species, Field.Hy, row);
  leastOffAxis = Infinity;
  sideways = 0;
  gain = 0;
}

/** To be called for every item that pulls, before any is weighed. */
// @inline
export function bringIntoFocus(seen: Neighbour): void {
  if (isApart(seen)) leastOffAxis = min(leastOffAxis, offAxis(seen));
}

export function attentionTo(seen: Neighbour): f32 {
  if (!isApart(seen)) return 1;
  return scalar(exponential(splat(kappa * min<f32>(leastOffAxis - offAxis(seen), 0))));
}

/** An item's share, as the lanes x, y, size and count, weighted by the focus. */
export function focused(seen: Neighbour, share: v128): v128 {
  if (!isApart(seen)) return share;
  const weighted = share * splat(attentionTo(seen));
  const aside = f32x4.extract_lane(weighted, 1) * hx - scalar(weighted) * hy;
  sideways += abs(aside);
  gain += (kappa * aside * (seen.dy * hx - seen.dx * hy)) / seen.distance;
  return weighted;
}

/** Tips the total of the focused shares off a balance that any turn would upset: as it leans, or else positive. */
export function tipped(rule: Rule, total: v128): v128 {
  const sign: f32 = rule.weight < 0 ? -1 : 1;
  const x = scalar(total) * sign;
  const y = f32x4.extract_lane(total, 1) * sign;
  const aside = y * hx - x * hy;
  if (abs(aside) > BALANCED * sideways || gain * sign <= max<f32>(x * hx + y * hy, 0)) return total;
  const tip = (aside < 0 ? -TIP : TIP) * sideways * sign;
  return total + f32x4(-hy * tip, hx * tip, 0, 0);
}
