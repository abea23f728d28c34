// A focus weights each item by exp(κ·cos(its angle off the heading)). The weights are taken relative to the item that
// is most nearly ahead, so none overflows and at least one is 1.

import { Scratch, scratch } from '../../../core/context';
import { Field } from '../../../core/layout';
import { exponential } from '../../../core/math';
import { vectorOf, xOf, yOf } from '../../../core/plane';
import { isApart, Neighbour } from '../../../sense/neighbours';
import { Query } from '../../../sense/query';
import { Rule } from '../../rule';

/** Pulls to the left and right that differ by at most this share of their total are in balance. */
const BALANCED: f32 = 1e-4;
/** The share of those pulls that tips a balance. */
const TIP: f32 = 0.01;

export class Focus {
  kappa: f32;
  hx: f32;
  hy: f32;
  leastOffAxis: f32;
  /** The total size of the sideways pulls, and how fast their sum grows as the heading turns. */
  sideways: f32;
  gain: f32;
}

/** 1 less the cosine of the angle off the heading, from the chord, which keeps small angles apart. */
function offAxis(focus: Focus, neighbour: Neighbour): f32 {
  const x = neighbour.dx / neighbour.distance - focus.hx;
  const y = neighbour.dy / neighbour.distance - focus.hy;
  return (x * x + y * y) * 0.5;
}

export function startFocus(query: Query, kappa: f32): Focus {
  const focus = scratch<Focus>(Scratch.Rule);
  focus.kappa = kappa;
  focus.hx = query.own(Field.Hx);
  focus.hy = query.own(Field.Hy);
  focus.leastOffAxis = Infinity;
  focus.sideways = 0;
  focus.gain = 0;
  return focus;
}

/** To be called for every item that pulls, before any is weighed. */
export function bringIntoFocus(focus: Focus, neighbour: Neighbour): void {
  if (isApart(neighbour)) focus.leastOffAxis = min(focus.leastOffAxis, offAxis(focus, neighbour));
}

/** For an item that is off the agent's spot. */
export function attentionTo(focus: Focus, neighbour: Neighbour): f32 {
  return scalar(exponential(splat(focus.kappa * min<f32>(focus.leastOffAxis - offAxis(focus, neighbour), 0))));
}

/** An item's share, weighted by the focus. */
export function focused(focus: Focus, neighbour: Neighbour, share: v128): v128 {
  if (!isApart(neighbour)) return share;
  const weighted = share * splat(attentionTo(focus, neighbour));
  const aside = yOf(weighted) * focus.hx - xOf(weighted) * focus.hy;
  focus.sideways += abs(aside);
  focus.gain += (focus.kappa * aside * (neighbour.dy * focus.hx - neighbour.dx * focus.hy)) / neighbour.distance;
  return weighted;
}

/** Tips the total of the focused shares off a balance that any turn would upset: as it leans, or else positive. */
export function tipped(focus: Focus, rule: Rule, total: v128): v128 {
  const sign: f32 = rule.weight < 0 ? -1 : 1;
  const x = xOf(total) * sign;
  const y = yOf(total) * sign;
  const ahead = x * focus.hx + y * focus.hy;
  const aside = y * focus.hx - x * focus.hy;
  if (abs(aside) > BALANCED * focus.sideways || focus.gain * sign <= max<f32>(ahead, 0)) return total;
  const tip = (aside < 0 ? -TIP : TIP) * focus.sideways * sign;
  return total + vectorOf(-focus.hy * tip, focus.hx * tip);
}
