// A compute shader, and the buffers that it may bind. Each job runs one thread for each of its items.

import type { Dimensions } from '../../scene/index.ts';
import { Edges } from '../../world/kernel/generated.ts';
import { JOB, NONE, SPECIES, WORLD } from './records.ts';

/** The most threads in a workgroup that every device allows. */
export const WORKGROUP = 128;

/**
 * A shader reads `poses` and `columns`, and writes `nextPoses` and `nextColumns`. Columns are words, as a device may
 * flush an id's bits to zero if it takes them for a float. A device need allow only 8 storage buffers in one shader.
 */
export const BINDINGS = {
  job: ['uniform', 'Job'],
  world: ['uniform', 'World'],
  numbers: ['uniform', 'Numbers'],
  species: ['read-only-storage', 'array<Species>'],
  poses: ['read-only-storage', 'array<PackedPose>'],
  columns: ['read-only-storage', 'array<u32>'],
  cellStarts: ['read-only-storage', 'array<u32>'],
  bucketEnds: ['read-only-storage', 'array<u32>'],
  edits: ['read-only-storage', 'array<Edit>'],
  nextPoses: ['storage', 'array<PackedPose>'],
  nextColumns: ['storage', 'array<u32>'],
  tallies: ['storage', 'array<atomic<u32>>'],
  counts: ['storage', 'array<vec4u>'],
  blockTotals: ['storage', 'array<u32>'],
  keys: ['storage', 'array<u32>'],
  order: ['storage', 'array<u32>'],
  crushed: ['storage', 'atomic<u32>'],
} as const;

export type Binding = keyof typeof BINDINGS;

export interface Kernel {
  readonly name: string;
  /** In the order of their numbers. The first is the job. */
  readonly bindings: readonly Binding[];
  readonly code: string;
}

const SPACES = { uniform: 'uniform', 'read-only-storage': 'storage, read', storage: 'storage, read_write' };

const PLANAR_POSES = /* wgsl */ `
alias PackedPose = vec4f;
fn packed(pose: Pose) -> PackedPose { return vec4f(pose.position, pose.direction); }
fn unpacked(parts: PackedPose) -> Pose { return Pose(parts.xy, parts.zw); }`;

const SPATIAL_POSES = /* wgsl */ `
struct PackedPose { a: vec2f, b: vec2f, c: vec2f }
fn packed(pose: Pose) -> PackedPose {
  return PackedPose(pose.position.xy, vec2f(pose.position.z, pose.direction.x), pose.direction.yz);
}
fn unpacked(parts: PackedPose) -> Pose { return Pose(vec3f(parts.a, parts.b.x), vec3f(parts.b.y, parts.c)); }`;

/** The members of one of the kernel's enums as constants, such as `Edges_Wrap`. */
export function constantsOf(title: string, members: Readonly<Record<string, number>>): string {
  return Object.entries(members)
    .map(([name, value]) => `const ${title}_${name} = ${value};`)
    .join('\n');
}

function prelude(dimensions: Dimensions): string {
  return /* wgsl */ `
const DIMENSIONS = ${dimensions}u;
const SPATIAL = DIMENSIONS == 3;
// Code for both dimensions reads a z as [Z], and only if (SPATIAL).
const Z = DIMENSIONS - 1;
const WORKGROUP = ${WORKGROUP}u;
const NONE = ${NONE}u;
const VELOCITY = 0u;
const ID = DIMENSIONS;
${constantsOf('Edges', Edges)}
alias Vector = vec${dimensions}f;
alias Cell = vec${dimensions}i;
alias Mask = vec${dimensions}<bool>;
struct Pose { position: Vector, direction: Vector }
${dimensions === 2 ? PLANAR_POSES : SPATIAL_POSES}
${[WORLD, SPECIES, JOB].map(({ code }) => code).join('\n')}

// A dimension of a dispatch holds at most 65,535 workgroups, so a large one takes two.
struct Thread {
  @builtin(workgroup_id) workgroup: vec3u,
  @builtin(num_workgroups) workgroups: vec3u,
  @builtin(local_invocation_index) index: u32,
}
fn workgroupOf(thread: Thread) -> u32 { return thread.workgroup.y * thread.workgroups.x + thread.workgroup.x; }
fn itemOf(thread: Thread) -> u32 { return job.first + workgroupOf(thread) * WORKGROUP + thread.index; }`;
}

/** `parts` must hold a compute function, `main`. */
export function kernelOf(name: string, dimensions: Dimensions, uses: readonly Binding[], ...parts: string[]): Kernel {
  const bindings: Binding[] = ['job', ...uses];
  const declarations = bindings.map((binding, index) => {
    const [kind, type] = BINDINGS[binding];
    return `@group(0) @binding(${index}) var<${SPACES[kind]}> ${binding}: ${type};`;
  });
  return { name, bindings, code: [prelude(dimensions), ...declarations, ...parts].join('\n') };
}
