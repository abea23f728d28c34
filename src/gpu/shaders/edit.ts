// The shader that changes agents by their ids. Rows move in every step, so the host cannot know where an agent is:
// each row looks itself up in a sorted list of edits.

import type { Dimensions } from '../../scene/index.ts';
import { constantsOf, type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import { OWN_ROW, ROWS } from './rows.ts';

/** What an edit does, if it is not to write the column of that number. */
export const Action = {
  /** These two are followed by one for each further axis. */
  Position: 1 << 30,
  Direction: (1 << 30) + 3,
  /** Under force the heading follows the velocity, so a new heading has to turn that. */
  TurnInertia: (1 << 30) + 6,
  /** These fill the columns that a species has gained, so that its agents go on as they were. */
  InertiaFromVelocity: (1 << 30) + 7,
  InertiaFromPace: (1 << 30) + 8,
  PaceFromVelocity: (1 << 30) + 9,
  /** Its word is the speed that the species had. */
  PaceFromSpeed: (1 << 30) + 10,
  /** An agent whose value is the word, which its species had, takes its species' new one. */
  FollowSpeed: (1 << 30) + 11,
  FollowTurnRate: (1 << 30) + 12,
  /** Brings it into a world whose size has changed. */
  Confine: (1 << 30) + 13,
} as const;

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
    case Action_Position, Action_Position + 1, Action_Position + 2: {
      me.position[edit.action - Action_Position] = value;
    }
    case Action_Direction, Action_Direction + 1, Action_Direction + 2: {
      me.direction[edit.action - Action_Direction] = value;
    }
    case Action_TurnInertia: { writeVector(inertia, me.direction * polarOf(writtenVector(inertia)).size); }
    case Action_InertiaFromVelocity: { writeVector(inertia, writtenVector(VELOCITY)); }
    case Action_InertiaFromPace: {
      writeVector(inertia, me.direction * ownValue(own.paceColumn, ownValue(own.speedColumn, own.speed)));
    }
    case Action_PaceFromVelocity: { write(own.paceColumn, polarOf(writtenVector(VELOCITY)).size); }
    case Action_PaceFromSpeed: { write(own.paceColumn, ownValue(own.speedColumn, value)); }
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
