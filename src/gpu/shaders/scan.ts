// An exclusive prefix sum, in place. One dispatch totals each block. In the next, each block adds up the totals before
// it for itself, as WebGPU does not promise that one workgroup can wait for another.

import { kernelOf, WORKGROUP } from './kernel.ts';

/** The counts that one thread takes. A buffer of counts is whole blocks long. */
export const COUNTS_A_THREAD = 32;
export const SCAN_BLOCK = WORKGROUP * COUNTS_A_THREAD;

const COMMON = /* wgsl */ `
const QUADS = ${COUNTS_A_THREAD / 4}u;

fn totalOf(item: u32) -> u32 {
  var total = vec4u();
  for (var quad = item * QUADS; quad < (item + 1) * QUADS; quad++) { total += counts[quad]; }
  return dot(total, vec4u(1));
}`;

const TOTAL = /* wgsl */ `
var<workgroup> blockTotal: atomic<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  atomicAdd(&blockTotal, totalOf(itemOf(thread)));
  workgroupBarrier();
  if (thread.index == 0) { blockTotals[workgroupOf(thread)] = atomicLoad(&blockTotal); }
}`;

const SCAN = /* wgsl */ `
// Threads are summed in teams, which takes one barrier where doubling would take fourteen.
const TEAM = 8u;
var<workgroup> beforeBlock: atomic<u32>;
var<workgroup> threadTotals: array<u32, WORKGROUP>;
var<workgroup> teamTotals: array<atomic<u32>, WORKGROUP / TEAM>;

@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let item = itemOf(thread);
  var earlier = 0u;
  for (var block = thread.index; block < workgroupOf(thread); block += WORKGROUP) { earlier += blockTotals[block]; }
  atomicAdd(&beforeBlock, earlier);
  threadTotals[thread.index] = totalOf(item);
  atomicAdd(&teamTotals[thread.index / TEAM], threadTotals[thread.index]);
  workgroupBarrier();

  var before = atomicLoad(&beforeBlock);
  for (var team = 0u; team < thread.index / TEAM; team++) { before += atomicLoad(&teamTotals[team]); }
  for (var index = thread.index / TEAM * TEAM; index < thread.index; index++) { before += threadTotals[index]; }
  for (var quad = item * QUADS; quad < (item + 1) * QUADS; quad++) {
    let parts = counts[quad];
    counts[quad] = before + vec4u(0, parts.x, parts.x + parts.y, parts.x + parts.y + parts.z);
    before += dot(parts, vec4u(1));
  }
}`;

export const TOTAL_BLOCKS = kernelOf('total blocks', 2, ['counts', 'blockTotals'], COMMON, TOTAL);
export const SCAN_BLOCKS = kernelOf('scan blocks', 2, ['counts', 'blockTotals'], COMMON, SCAN);
