// Who sees whom, and what can be read of them. See kernel/sense/sight.ts.

import { eachCrowd, eachFound } from '../../emit/wgsl/loops.ts';
import { ALL_ROUND, SAME_SPOT } from '../../world/kernel/generated.ts';

export const SENSES = /* wgsl */ `
const SAME_SPOT = ${SAME_SPOT};

struct Sight {
  // The place among the numbers of a list of the species seen.
  members: u32,
  memberCount: u32,
  minRange: f32,
  range: f32,
  cone: f32,
  slope: f32,
  fadeEdge: f32,
  fadeScale: f32,
  sample: u32,
  nearest: u32,
}

// One species that is seen: its place in the sight's list, and what a loop needs to read its columns.
struct Crowd { kind: u32, member: u32, origin: u32, capacity: u32, intensityColumn: u32 }
struct Other { crowd: Crowd, row: u32, offset: Vector, distance: f32, share: f32 }

fn numberAt(place: u32) -> f32 { return numbers[place / 4][place % 4]; }

fn crowdAt(kind: u32, member: u32) -> Crowd {
  return Crowd(kind, member, wordOf(kind, 0, 0), species[kind].capacity, species[kind].intensityColumn);
}

fn crowdOf(sight: Sight, member: u32) -> Crowd { return crowdAt(u32(numberAt(sight.members + member)), member); }

// The short way, across wrapped edges too.
fn offsetTo(row: u32) -> Vector {
  let position = unpacked(poses[row]).position;
  return position - world.period * round((position - me.position) * world.inversePeriod) - me.position;
}

fn otherAt(crowd: Crowd, row: u32, offset: Vector, share: f32) -> Other {
  return Other(crowd, row, offset, length(offset), share);
}

fn myself() -> Other { return Other(crowdAt(me.kind, 0), me.row, Vector(), 0, 1); }

fn wordAt(other: Other, column: u32) -> u32 {
  return columns[other.crowd.origin + column * other.crowd.capacity + other.row];
}

fn columnOf(other: Other, column: u32) -> f32 { return bitcast<f32>(wordAt(other, column)); }
fn idOf(other: Other) -> u32 { return wordAt(other, ID); }
fn directionOf(other: Other) -> Vector { return unpacked(poses[other.row]).direction; }
fn towardOf(other: Other) -> Vector { return other.offset * (1 / max(other.distance, SAME_SPOT)); }
fn isApart(other: Other) -> bool { return other.distance > SAME_SPOT; }

fn intensityOf(other: Other) -> f32 {
  if (other.crowd.intensityColumn == NONE) { return 1; }
  return columnOf(other, other.crowd.intensityColumn);
}

fn velocityOf(other: Other) -> Vector {
  var velocity = Vector(columnOf(other, VELOCITY));
  velocity.y = columnOf(other, VELOCITY + 1);
  if (SPATIAL) { velocity[Z] = columnOf(other, VELOCITY + 2); }
  return velocity;
}

// On the very spot, it is seen whatever the cone.
fn isSeen(sight: Sight, other: Other) -> bool {
  let isInCone = (sight.cone == ${ALL_ROUND}) | (other.distance * sight.cone <= dot(other.offset, me.direction));
  return (other.distance < sight.range) & (other.distance >= sight.minRange) & (isInCone | !isApart(other));
}

fn clarityOf(sight: Sight, other: Other) -> f32 {
  if (sight.fadeScale == 0 || !isApart(other)) { return 1; }
  let depth = saturate((dot(other.offset, me.direction) / other.distance - sight.fadeEdge) * sight.fadeScale);
  return depth * depth * (depth * -2 + 3);
}

// Ties go to the lower id.
fn isNearer(a: Other, b: Other) -> bool {
  return a.distance < b.distance || (a.distance == b.distance && idOf(a) < idOf(b));
}`;

/** The nearest few, found in widening circles. The emitted code gives MOST_NEAREST. */
export const NEAREST = /* wgsl */ `
// A circle as high as a cell holds about this many, where the cells were sized by the crowd.
const IN_FIRST_CIRCLE = 8.0;

struct Listed { member: u32, row: u32, distance: f32 }
var<private> nearest: array<Listed, MOST_NEAREST>;
var<private> nearestCount: u32;

fn nearestAt(sight: Sight, place: u32) -> Other {
  let listed = nearest[place];
  return Other(crowdOf(sight, listed.member), listed.row, offsetTo(listed.row), listed.distance, 1);
}

fn comesBefore(sight: Sight, other: Other, place: u32) -> bool {
  if (other.distance != nearest[place].distance) { return other.distance < nearest[place].distance; }
  return isNearer(other, nearestAt(sight, place));
}

fn enlist(sight: Sight, wanted: u32, other: Other) {
  var place = nearestCount;
  nearestCount = min(nearestCount + 1, wanted);
  for (; place > 0 && comesBefore(sight, other, place - 1); place--) {
    if (place < wanted) { nearest[place] = nearest[place - 1]; }
  }
  if (place < wanted) { nearest[place] = Listed(other.crowd.member, other.row, other.distance); }
}

// Lists those that give a rule a direction, or with isPicking those that it can pick.
fn findNearest(sight: Sight, wanted: u32, social: Social, isPicking: bool) {
  nearestCount = 0;
  ${eachCrowd(
    'sight',
    /* wgsl */ `
    let cellsAcross = pow(max(f32(wanted) / IN_FIRST_CIRCLE, 1), 1.0 / f32(DIMENSIONS));
    var reach = min(cellsAcross / species[crowd.kind].cellsPerUnit.y, sight.range);
    var searched = 0.0;
    while (searched < sight.range && (nearestCount < wanted || nearest[wanted - 1].distance >= searched)) {
      var search = startSearch(crowd, reach, 0);
      ${eachFound(/* wgsl */ `
        if (other.distance < searched || other.distance >= reach || !isSeen(sight, other)) { continue; }
        if (select(givesDirection(social, other), canBePicked(social, other), isPicking)) { enlist(sight, wanted, other); }`)}
      searched = reach;
      // Once a search costs all that it can, a wider one costs no more.
      reach = select(min(reach * 2, sight.range), sight.range, search.isWhole || search.stride > 1);
    }`,
  )}
}`;
