// avoid, in the plane: when the way that the other rules want is blocked, swings it to one side until it is clear.
//
// The pull is whatever turns their sum into that clear way. A push away from the wall would instead have to be
// weighed against them, and would flicker as the wall came into view and out of it.

import { idOf, read, Scratch, scratch, world, write } from '../core/context';
import { Group } from '../core/group';
import { angleOf, cosine, PI, sine, wrapAngle } from '../core/math';
import { vectorOf } from '../core/space';
import { castBody } from '../core/walls';
import { clearPull, hasDirection, Pull, pullOf, Rule } from '../steer/rule';
import {
  AvoidSettings,
  HALVINGS,
  OWN_SIDE_GAIN,
  Probe,
  placeProbe,
  pullInto,
  SCAN_STEP,
  SIDE_SECONDS,
  TURN_COST,
  unroutedLanes,
} from '../steer/rules/avoid';

const SCAN_STEPS: i32 = 15;
/** A turn is checked as chords of at most this angle. */
const CHORD_ANGLE: f32 = PI / 3;

class PlanarProbe extends Probe {
  heading: f32;
}

function cosineOf(angle: f32): f32 {
  return scalar(cosine(wrapAngle(splat(angle))));
}

function sineOf(angle: f32): f32 {
  return scalar(sine(wrapAngle(splat(angle))));
}

/** How much of "turn to this heading, then go straight" is free: below 0 if the turn is blocked, 1 if all is free. */
function freeShare(probe: PlanarProbe, way: f32): f64 {
  const turn = scalar(wrapAngle(splat(way - probe.heading)));
  const chords = probe.turningRadius > 0 ? i32(ceil(abs(turn) / CHORD_ANGLE)) : 0;
  let x = probe.x;
  let y = probe.y;
  for (let chord = 0; chord < chords; chord++) {
    const half = turn / f32(chords * 2);
    const length = 2 * probe.turningRadius * sineOf(abs(half));
    const dx = length * cosineOf(probe.heading + half * f32(chord * 2 + 1));
    const dy = length * sineOf(probe.heading + half * f32(chord * 2 + 1));
    const share = castBody(x, y, 0, dx, dy, 0, probe.radiusInTurn, probe.layers);
    if (share < 1) return (f64(chord) + share) / f64(chords) - 1;
    x += dx;
    y += dy;
  }
  return castBody(x, y, 0, probe.ahead * cosineOf(way), probe.ahead * sineOf(way), 0, probe.radius, probe.layers);
}

/** The least swing from `wanted` toward `side` that is clear, or Infinity. */
function clearSwing(probe: PlanarProbe, wanted: f32, side: f32): f32 {
  for (let step = 1; step <= SCAN_STEPS; step++) {
    let clear = f32(step) * SCAN_STEP;
    if (freeShare(probe, wanted + side * clear) < 1) continue;
    let gap = SCAN_STEP;
    for (let halving = 0; halving < HALVINGS; halving++) {
      gap *= 0.5;
      if (freeShare(probe, wanted + side * (clear - gap)) === 1) clear -= gap;
    }
    return clear;
  }
  return Infinity;
}

/** For an agent that is boxed in, or too close to turn clear: the way with the most room, on its side if equal. */
function roomiestWay(probe: PlanarProbe, side: f32): f32 {
  let bestWay = probe.heading;
  let bestShare: f64 = -Infinity;
  for (let step = SCAN_STEPS / 2; step >= -SCAN_STEPS / 2; step--) {
    const way = probe.heading + side * f32(step) * SCAN_STEP;
    const dx = (probe.ahead + probe.turningRadius) * cosineOf(way);
    const dy = (probe.ahead + probe.turningRadius) * sineOf(way);
    const share =
      castBody(probe.x, probe.y, 0, dx, dy, 0, probe.radius, probe.layers) -
      f64(abs(step)) * TURN_COST +
      (step > 0 ? OWN_SIDE_GAIN : 0);
    if (share > bestShare) {
      bestShare = share;
      bestWay = way;
    }
  }
  return bestWay;
}

/**
 * `others` is what the rules beside it come to; its pull will be added to that, or else replace it.
 * Its state is its side, times the seconds until it forgets it.
 */
export function pullOfAvoid(group: Group, rule: Rule, others: Pull, isAdded: bool): void {
  const lookAhead = changetype<AvoidSettings>(rule.settings).lookAhead;
  const species = group.species;
  const directed = hasDirection(others.x, others.y, splat(0), others.size);
  const wantedX = others.x & directed;
  const wantedY = others.y & directed;
  const headings = angleOf(group.hx, group.hy);
  const wanteds = choose(directed, angleOf(wantedX, wantedY), headings);
  const probe = scratch<PlanarProbe>(Scratch.Rule);
  clearPull(pullOf(rule));

  for (let lanes = unroutedLanes(group, others); lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const row = group.first + lane;
    const kept = read(species, rule.state, row);
    const wanted = laneOf(wanteds, lane);
    probe.heading = laneOf(headings, lane);
    if (!placeProbe(probe, group, lane, lookAhead) || freeShare(probe, wanted) === 1) {
      if (group.stepping) write(species, rule.state, row, copysign(max<f32>(abs(kept) - world.dt, 0), kept));
      continue;
    }

    let side = copysign<f32>(1, kept);
    if (kept === 0) side = idOf(species, row) & 1 ? -1 : 1;
    let swing = clearSwing(probe, wanted, side);
    if (kept === 0) {
      const otherSwing = clearSwing(probe, wanted, -side);
      if (otherSwing < swing) side = -side;
      swing = min(swing, otherSwing);
    }
    const way = swing < Infinity ? wanted + side * swing : roomiestWay(probe, side);
    if (group.stepping) write(species, rule.state, row, side * SIDE_SECONDS);
    const sum = vectorOf(laneOf(wantedX, lane), laneOf(wantedY, lane), 0);
    pullInto(rule, lane, vectorOf(cosineOf(way), sineOf(way), 0), sum, isAdded);
  }
}
