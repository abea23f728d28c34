// A focus weights each item by exp(κ·cos(its angle off the heading)). The weights are taken relative to the item that
// is most nearly ahead, so none overflows and at least one is 1.

import { Scratch, scratch } from '../../../core/context';
import { exponential } from '../../../core/math';
import { dotOfVectors, lengthOfVector, vectorOf, xOf, yOf } from '../../../core/space';
import { isApart, Neighbour } from '../../../sense/neighbours';
import { Query } from '../../../sense/query';
import { Rule } from '../../rule';
import { towardOf } from './social';

/** Pulls to the left and right that differ by at most this share of their total are in balance. */
const BALANCED: f32 = 1e-4;
/** The share of those pulls that tips a balance. */
const TIP: f32 = 0.01;

export class Focus {
  heading: v128;
  /** A unit vector across the heading, which says what is left and right. In space it is toward the item most ahead. */
  side: v128;
  kappa: f32;
  leastOffAxis: f32;
  /** The total size of the sideways pulls, and how fast their sum grows as the heading turns. */
  sideways: f32;
  gain: f32;
}

/** 1 less the cosine of the angle off the heading, from the chord, which keeps small angles apart. */
function offAxis(focus: Focus, neighbour: Neighbour): f32 {
  const chord = towardOf(neighbour) - focus.heading;
  return dotOfVectors(chord, chord) * 0.5;
}

export function startFocus(query: Query, kappa: f32): Focus {
  const focus = scratch<Focus>(Scratch.Rule);
  focus.heading = query.heading();
  focus.side = SPATIAL ? splat(0) : vectorOf(-yOf(focus.heading), xOf(focus.heading), 0);
  focus.kappa = kappa;
  focus.leastOffAxis = Infinity;
  focus.sideways = 0;
  focus.gain = 0;
  return focus;
}

/** Zero for one that lies on the line of the heading. */
function sideToward(focus: Focus, neighbour: Neighbour): v128 {
  const toward = towardOf(neighbour);
  const across = toward - focus.heading * splat(dotOfVectors(toward, focus.heading));
  const length = lengthOfVector(across);
  return length > BALANCED ? across / splat(length) : splat(0);
}

/** To be called for every item that pulls, before any is weighed. */
export function bringIntoFocus(focus: Focus, neighbour: Neighbour): void {
  if (!isApart(neighbour) || offAxis(focus, neighbour) >= focus.leastOffAxis) return;
  focus.leastOffAxis = offAxis(focus, neighbour);
  if (SPATIAL) focus.side = sideToward(focus, neighbour);
}

/** For an item that is off the agent's spot. */
export function attentionTo(focus: Focus, neighbour: Neighbour): f32 {
  return scalar(exponential(splat(focus.kappa * min<f32>(focus.leastOffAxis - offAxis(focus, neighbour), 0))));
}

/** To be called with the share of every such item, once the attention has weighted it. */
export function noteSideways(focus: Focus, neighbour: Neighbour, share: v128): void {
  const aside = dotOfVectors(share, focus.side);
  const offset = vectorOf(neighbour.dx, neighbour.dy, neighbour.dz);
  focus.sideways += abs(aside);
  focus.gain += (focus.kappa * aside * dotOfVectors(offset, focus.side)) / neighbour.distance;
}

/** Tips the total of the focused shares off a balance that any turn would upset: as it leans, or else positive. */
export function tipped(focus: Focus, rule: Rule, total: v128): v128 {
  const sign: f32 = rule.weight < 0 ? -1 : 1;
  const ahead = dotOfVectors(total * splat(sign), focus.heading);
  const aside = dotOfVectors(total * splat(sign), focus.side);
  if (abs(aside) > BALANCED * focus.sideways || focus.gain * sign <= max<f32>(ahead, 0)) return total;
  return total + focus.side * splat((aside < 0 ? -TIP : TIP) * focus.sideways * sign);
}
