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
  KeepInertia: (1 << 30) + 7,
  KeepPace: (1 << 30) + 8,
  /** Brings it into a world whose size has changed. */
  Confine: (1 << 30) + 9,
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

fn apply(edit: Edit) {
  let inertia = species[me.kind].driftColumn;
  switch (edit.action) {
    case Action_Position, Action_Position + 1, Action_Position + 2: {
      me.position[edit.action - Action_Position] = bitcast<f32>(edit.word);
    }
    case Action_Direction, Action_Direction + 1, Action_Direction + 2: {
      me.direction[edit.action - Action_Direction] = bitcast<f32>(edit.word);
    }
    case Action_TurnInertia: { writeVector(inertia, me.direction * polarOf(writtenVector(inertia)).size); }
    case Action_KeepInertia: { writeVector(inertia, writtenVector(VELOCITY)); }
    case Action_KeepPace: { write(species[me.kind].paceColumn, polarOf(writtenVector(VELOCITY)).size); }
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
