// The shader that gives new agents their ids, places and headings, as kernel/motion/scatter.ts does.

import type { Dimensions } from '../../scene/index.ts';
import { type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import * as planar from './planar.ts';
import { RANDOM } from './random.ts';
import { OWN_ROW, ROWS } from './rows.ts';
import * as spatial from './spatial.ts';

const MAIN = /* wgsl */ `
fn drawPlace() -> Vector {
  let share = drawShare(me.id, Purpose_StartPlace);
  let radius = species[me.kind].startRadius;
  if (radius >= 0) {
    let way = drawDirection(me.id, Purpose_StartPlace + 1, Purpose_StartDepth);
    return way * (select(sqrt(share), pow(1 - share, 1.0 / 3), SPATIAL) * radius) + species[me.kind].start;
  }
  var shares = Vector(drawShare(me.id, Purpose_StartDepth));
  shares.x = share;
  shares.y = drawShare(me.id, Purpose_StartPlace + 1);
  return shares * world.size;
}

@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let row = itemOf(thread);
  if (row >= job.end) { return; }
  me = Agent(job.kind, row, job.firstId + row - job.first, Vector(), Vector());
  let drawn = drawDirection(me.id, Purpose_StartHeading, Purpose_StartClimb);
  let direction = withinPitch(drawn, drawn);
  nextPoses[row] = packed(Pose(confined(me.kind, drawPlace()), direction));
  writeWord(ID, me.id);
  let own = species[me.kind];
  writeVector(VELOCITY, direction * own.startSpeed);
  if (own.driftColumn != NONE) { writeVector(own.driftColumn, direction * own.startSpeed); }
}`;

export function scatterKernel(dimensions: Dimensions): Kernel {
  const { VECTORS } = dimensions === 2 ? planar : spatial;
  const uses = ['world', 'species', 'nextPoses', 'nextColumns'] as const;
  return kernelOf('scatter', dimensions, uses, ROWS, OWN_ROW, MATH, VECTORS, RANDOM, MAIN);
}
