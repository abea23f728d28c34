// attract, repel and align. The files in kernel/steer/rules/social give the reasons.

import { eachCrowd } from '../../emit/wgsl/loops.ts';

const COMMON = /* wgsl */ `
struct Social { aligns: bool, repels: bool, mean: bool, kappa: f32, weight: f32 }
// For a formula, which counts everyone.
const ANYONE = Social(true, false, false, 0, 1);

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
      let rows = rowsOfOwnCell(crowd.kind);
      let sampling = sampleOf(rows.y - rows.x, sight.sample);
      for (var row = rows.x + sampling.skip; row < rows.y; row += sampling.stride) {
        let other = otherAt(crowd, row, offsetTo(row), f32(sampling.stride));
        if (row == me.row || isApart(other) || !givesDirection(social, other)) { continue; }
        addShare(&shares, wayOf(social, other), intensityOf(other) * other.share, other.share);
      }`,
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

fn mayBeRepelled(sight: Sight) -> bool {
  ${eachCrowd('sight', 'if (species[crowd.kind].mayRepel != 0) { return true; }')}
  return false;
}

// The direction of some shares, or the heading if they cancel.
fn goalLineOf(total: Shares) -> Vector {
  let pull = polarOf(total.vector);
  return select(me.direction, pull.direction, pull.size > LINE_CANCELLED * total.size);
}

// Grows with the angle from a line to another, from 0 to 2.
fn angleOrder(line: Vector, other: Other) -> f32 {
  if (!isApart(other)) { return 0; }
  let ahead = dot(line, other.offset);
  return 1 - ahead / (abs(ahead) + length(crossOf(line, other.offset)));
}

// Ties go to the lower id.
fn isNearerLine(line: Vector, other: Other, picked: Other) -> bool {
  if (picked.share == 0) { return true; }
  let lead = angleOrder(line, picked) - angleOrder(line, other);
  return lead > SAME_ANGLE || (lead >= -SAME_ANGLE && idOf(other) < idOf(picked));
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

export const SOCIAL = [COMMON, FOCUS, LISTS].join('\n');
