// The shader that changes agents by their ids. Rows move in every step, so the host cannot know where an agent is:
// each row looks itself up in a sorted list of edits.

import type { Dimensions } from '../../scene/index.ts';
import { constantsOf, type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import { OWN_ROW, ROWS } from './rows.ts';

const ACTIONS = [
  ...['Position', 'PositionY', 'PositionZ', 'Direction', 'DirectionY', 'DirectionZ'],
  // After a new direction: ends any turn that it was making, and under force turns its velocity.
  'FaceAnew',
  // These fill the columns that a species has gained, so that its agents go on as they were.
  ...['InertiaFromVelocity', 'InertiaFromPace', 'PaceFromVelocity', 'PaceFromOwnSpeed'],
  // An agent whose value is the word, which its species had, takes its species' new one.
  ...['FollowSpeed', 'FollowTurnRate'],
  // Brings it into a world whose size has changed.
  'Confine',
] as const;
/** Above the place of any column. */
const FIRST_ACTION = 1 << 30;

/** What an edit does, if it is not to write the column of that number. */
export const Action = Object.fromEntries(ACTIONS.map((name, index) => [name, FIRST_ACTION + index])) as Readonly<
  Record<(typeof ACTIONS)[number], number>
>;

const MAIN = /* wgsl */ `
${constantsOf('Action', Action)}

struct Edit { firstId: u32, lastId: u32, action: u32, word: u32 }

fn firstEditFor(id: u32) -> u32 {
  var low = 0u;
  var high = arrayLength(&edits);
  while (low < high) {
    let middle = (low + high) / 2;
    if (edits[middle].lastId < id) { low = middle + 1; } else { high = middle; }
  }
  return low;
}

fn follow(column: u32, before: f32, after: f32) {
  if (written(column) == before) { write(column, after); }
}

fn apply(edit: Edit) {
  let own = species[me.kind];
  let value = bitcast<f32>(edit.word);
  let inertia = own.driftColumn;
  switch (edit.action) {
    case Action_Position, Action_PositionY, Action_PositionZ: {
      me.position[edit.action - Action_Position] = value;
    }
    case Action_Direction, Action_DirectionY, Action_DirectionZ: {
      me.direction[edit.action - Action_Direction] = value;
    }
    case Action_FaceAnew: {
      if (own.turnColumn != NONE && SPATIAL) { writeVector(own.turnColumn, Vector()); }
      if (own.turnColumn != NONE && !SPATIAL) { write(own.turnColumn, 0); }
      if (own.movesByForce != 0) { writeVector(inertia, me.direction * polarOf(writtenVector(inertia)).size); }
    }
    case Action_InertiaFromVelocity: { writeVector(inertia, writtenVector(VELOCITY)); }
    case Action_InertiaFromPace: {
      writeVector(inertia, me.direction * ownValue(own.paceColumn, ownValue(own.speedColumn, own.speed)));
    }
    case Action_PaceFromVelocity: { write(own.paceColumn, polarOf(writtenVector(VELOCITY)).size); }
    case Action_PaceFromOwnSpeed: { write(own.paceColumn, written(own.speedColumn)); }
    case Action_FollowSpeed: { follow(own.speedColumn, value, own.speed); }
    case Action_FollowTurnRate: { follow(own.turnRateColumn, value, own.turnRate); }
    case Action_Confine: { me.position = confined(me.kind, me.position); }
    default: { writeWord(edit.action, edit.word); }
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let row = itemOf(thread);
  if (row >= job.end) { return; }
  let pose = unpacked(nextPoses[row]);
  me = Agent(job.kind, row, nextColumns[wordOf(job.kind, ID, row)], pose.position, pose.direction);
  for (var index = firstEditFor(me.id); index < arrayLength(&edits) && edits[index].firstId <= me.id; index++) {
    apply(edits[index]);
  }
  nextPoses[row] = packed(Pose(me.position, me.direction));
}`;

export function editKernel(dimensions: Dimensions): Kernel {
  const uses = ['world', 'species', 'edits', 'nextPoses', 'nextColumns'] as const;
  return kernelOf('edit', dimensions, uses, ROWS, OWN_ROW, MATH, MAIN);
}
