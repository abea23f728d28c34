// attract, repel and align. The files in kernel/steer/rules/social give the reasons.

import { eachCrowd, eachFound, eachNearest, eachSeen } from '../../emit/wgsl/loops.ts';
import { Pick } from '../../world/kernel/generated.ts';
import { constantsOf } from './kernel.ts';

const COMMON = /* wgsl */ `
${constantsOf('Pick', Pick)}

struct Social { aligns: bool, repels: bool, mean: bool, pick: u32, kappa: f32, weight: f32 }
// For a formula, which counts everyone.
const ANYONE = Social(true, false, false, Pick_All, 0, 1);

// What some neighbours add to a pull.
struct Shares { vector: Vector, size: f32, count: f32 }

fn addShare(shares: ptr<function, Shares>, way: Vector, strength: f32, count: f32) {
  *shares = Shares((*shares).vector + way * strength, (*shares).size + abs(strength), (*shares).count + count);
}

fn pullOfShares(social: Social, shares: Shares, sensed: bool) -> Pull {
  let scale = select(1, 1 / max(shares.count, 1), social.mean);
  return Pull(shares.vector * scale, shares.size * scale, sensed || shares.count > 0);
}

// One on the very spot has a heading but no direction. Two that repel are given one, or they could never part.
fn givesDirection(social: Social, other: Other) -> bool {
  if (isApart(other) || social.aligns) { return true; }
  return social.weight * intensityOf(other) < 0 && (social.repels || other.crowd.kind == me.kind);
}

fn wayOf(social: Social, other: Other) -> Vector {
  if (social.aligns) { return directionOf(other); }
  if (isApart(other)) { return towardOf(other); }
  let id = idOf(other);
  let parting = drawDirection(hashed(min(me.id, id)) + max(me.id, id), Purpose_Parting, Purpose_Parting + 1);
  return select(-parting, parting, me.id < id);
}

// The pair loop leaves out those on the agent's spot, since each rule takes them in its own way.
fn pullOfSums(sight: Sight, social: Social, sums: Shares, sharesSpot: bool) -> Pull {
  var shares = sums;
  if (sharesSpot) {
    ${eachCrowd(
      'sight',
      /* wgsl */ `
      var search = startSearch(crowd, SAME_SPOT, sight.sample);
      ${eachFound(/* wgsl */ `
        if (isApart(other) || !givesDirection(social, other)) { continue; }
        addShare(&shares, wayOf(social, other), intensityOf(other) * other.share, other.share);`)}`,
    )}
  }
  return pullOfShares(social, shares, false);
}`;

const FOCUS = /* wgsl */ `
const BALANCED = 1e-4;
const TIP = 0.01;

struct Focus { side: Vector, leastOffAxis: f32, sideways: f32, gain: f32 }

fn startFocus() -> Focus {
  // Nothing is farther off the axis than 2.
  return Focus(sideToward(Vector()), 3, 0, 0);
}

fn offAxis(other: Other) -> f32 {
  let chord = towardOf(other) - me.direction;
  return dot(chord, chord) * 0.5;
}

fn bringIntoFocus(focus: ptr<function, Focus>, sight: Sight, other: Other) {
  if (!isApart(other) || strengthOf(sight, other) == 0 || offAxis(other) >= (*focus).leastOffAxis) { return; }
  (*focus).leastOffAxis = offAxis(other);
  (*focus).side = sideToward(towardOf(other));
}

fn attentionTo(focus: Focus, social: Social, other: Other) -> f32 {
  if (social.kappa == 0 || !isApart(other)) { return 1; }
  return exp(max(social.kappa * min(focus.leastOffAxis - offAxis(other), 0), -100));
}

// Tips a total off a balance that any turn would upset.
fn tipped(focus: Focus, social: Social, total: Vector) -> Vector {
  let sense = select(1.0, -1.0, social.weight < 0);
  let aside = dot(total, focus.side) * sense;
  let isStable = focus.gain * sense <= max(dot(total, me.direction) * sense, 0);
  if (abs(aside) > BALANCED * focus.sideways || isStable) { return total; }
  return total + focus.side * select(TIP, -TIP, aside < 0) * focus.sideways * sense;
}`;

const LISTS = /* wgsl */ `
const LINE_CANCELLED = 1e-4;
const SAME_ANGLE = 1e-6;

fn strengthOf(sight: Sight, other: Other) -> f32 {
  return intensityOf(other) * max(1 - other.distance * sight.slope, 0) * clarityOf(sight, other) * other.share;
}

fn canBePicked(social: Social, other: Other) -> bool { return intensityOf(other) > 0 && givesDirection(social, other); }

// With a pick, those of negative intensity count besides the one picked.
fn countsUnpicked(social: Social, other: Other) -> bool { return social.pick == Pick_All || intensityOf(other) < 0; }

fn mayBeRepelled(sight: Sight) -> bool {
  ${eachCrowd('sight', 'if (species[crowd.kind].mayRepel != 0) { return true; }')}
  return false;
}

// Grows with the angle from a line to another, from 0 to 2.
fn angleOrder(line: Vector, other: Other) -> f32 {
  if (!isApart(other)) { return 0; }
  let ahead = dot(line, other.offset);
  return 1 - ahead / (abs(ahead) + length(crossOf(line, other.offset)));
}

fn addListed(shares: ptr<function, Shares>, focus: ptr<function, Focus>, sight: Sight, social: Social, other: Other) {
  let attention = attentionTo(*focus, social, other);
  let way = wayOf(social, other);
  let strength = strengthOf(sight, other) * attention;
  addShare(shares, way, strength, clarityOf(sight, other) * attention * other.share);
  if (social.kappa == 0 || !isApart(other)) { return; }
  let aside = dot(way, (*focus).side) * strength;
  (*focus).sideways += abs(aside);
  (*focus).gain += social.kappa * aside * dot(towardOf(other), (*focus).side);
}`;

/** The functions for a rule with a pick, a focus or `nearest`. `each` goes over those that it may count. */
function listsOver(name: string, each: (body: string) => string, list: string, pickNearest: string): string {
  return /* wgsl */ `
fn pickOnGoalLine${name}(sight: Sight, social: Social) -> Other {
  var focus = startFocus();
  if (social.kappa > 0) { ${each('bringIntoFocus(&focus, sight, other);')} }
  var total = Shares();
  ${each(/* wgsl */ `
    if (!isApart(other)) { continue; }
    addShare(&total, towardOf(other), strengthOf(sight, other) * attentionTo(focus, social, other), 0);`)}
  let pull = polarOf(total.vector);
  let line = select(me.direction, pull.direction * (pull.size / max(total.size, LEAST_SIZE)), pull.size > LINE_CANCELLED * total.size);

  var picked = Other();
  var leastAngle = 3.0;
  ${each(/* wgsl */ `
    let lead = leastAngle - angleOrder(line, other);
    if (canBePicked(social, other) && (lead > SAME_ANGLE || (lead >= -SAME_ANGLE && idOf(other) < idOf(picked)))) {
      picked = other;
      picked.share = 1;
      leastAngle = angleOrder(line, other);
    }`)}
  return picked;
}

fn pullOfList${name}(sight: Sight, social: Social) -> Pull {
  ${list}
  // Nobody has a share of 0.
  var picked = Other();
  if (social.pick == Pick_GoalLine) { picked = pickOnGoalLine${name}(sight, social); }
  if (social.pick == Pick_Nearest) { ${pickNearest} }
  let hasPicked = picked.share > 0;
  let needsRest = !hasPicked || mayBeRepelled(sight);

  var focus = startFocus();
  if (social.kappa > 0 && hasPicked) { bringIntoFocus(&focus, sight, picked); }
  if (social.kappa > 0 && needsRest) {
    ${each('if (countsUnpicked(social, other)) { bringIntoFocus(&focus, sight, other); }')}
  }
  var shares = Shares();
  var sensed = hasPicked;
  if (hasPicked) { addListed(&shares, &focus, sight, social, picked); }
  if (needsRest) {
    ${each(/* wgsl */ `
      sensed |= social.aligns || isApart(other);
      if (countsUnpicked(social, other) && givesDirection(social, other)) { addListed(&shares, &focus, sight, social, other); }`)}
  }
  if (social.kappa > 0) { shares.vector = tipped(focus, social, shares.vector); }
  return pullOfShares(social, shares, sensed);
}`;
}

export const SOCIAL = [
  COMMON,
  FOCUS,
  LISTS,
  listsOver(
    'Nearest',
    eachNearest,
    'findNearest(sight, sight.nearest, social, false);',
    eachNearest('if (picked.share == 0 && canBePicked(social, other)) { picked = other; }'),
  ),
  listsOver(
    'Seen',
    eachSeen,
    '',
    'findNearest(sight, 1, social, true); if (nearestCount > 0) { picked = nearestAt(sight, 0); }',
  ),
].join('\n');
