// The shader that senses and steers one species: its emitted rules, and all that they may call.

import type { Dimensions } from '../../scene/index.ts';
import { ELEMENTARY } from './elementary.ts';
import { type Kernel, kernelOf } from './kernel.ts';
import { MATH } from './math.ts';
import * as planar from './planar.ts';
import { RANDOM } from './random.ts';
import { NEXT_ROW, OWN_ROW, ROWS } from './rows.ts';
import { SEARCH } from './search.ts';
import { NEAREST, SENSES } from './senses.ts';
import { SOCIAL } from './social.ts';
import { CELLS } from './sort.ts';
import * as spatial from './spatial.ts';

/** See kernel/steer/rule.ts, and combine.ts and formula.ts in kernel/steer/rules. */
const PULLS = /* wgsl */ `
const CANCELLED = 1e-5;
const LEAST_TRAIT = 1e-18;

// Its size is the total length of all that was added up, which tells a small pull from rounding.
struct Pull { vector: Vector, size: f32, sensed: bool }

fn hasDirection(pull: Pull) -> bool { return largestSize(pull.vector) > pull.size * CANCELLED; }

fn weighted(pull: Pull, weight: f32) -> Pull {
  let most = Vector(STRONGEST_PULL);
  return Pull(clamp(pull.vector * weight, -most, most), min(pull.size * abs(weight), STRONGEST_PULL), pull.sensed);
}

fn added(a: Pull, b: Pull) -> Pull { return Pull(a.vector + b.vector, a.size + b.size, a.sensed || b.sensed); }

fn firstSensed(a: Pull, b: Pull) -> Pull {
  if (a.sensed || !b.sensed) { return a; }
  return b;
}

fn scaledToUnit(pull: Pull) -> Pull {
  if (!hasDirection(pull)) { return Pull(Vector(), 0, pull.sensed); }
  return Pull(polarOf(pull.vector).direction, 1, pull.sensed);
}

fn pullOfFormula(vector: Vector, sees: bool) -> Pull {
  if (!(isFinite(vector.x) && isFinite(vector.y) && isFinite(vector[Z]))) { return Pull(Vector(), 0, sees); }
  let size = largestSize(vector);
  if (size <= STRONGEST_PULL) { return Pull(vector, size, sees || size > 0); }
  // A device need not divide rightly by a number above 2 to the 126th.
  return Pull(vector * (STRONGEST_PULL / 4 / (size * 0.25)), STRONGEST_PULL, true);
}

fn setTrait(column: u32, value: f32) {
  if (isFinite(value)) { write(column, select(value, 0, abs(value) < LEAST_TRAIT)); }
}`;

/** See kernel/steer/rules/wander.ts. Its first column says whether it has started. */
const WANDER = /* wgsl */ `
const WANDER_AXES = select(1, 3, SPATIAL);

struct Wander { column: u32, rate: f32, period: f32, stream: i32 }

// The share of its lead over the heading that its direction keeps in a step.
fn keptLead(settings: Wander) -> f32 { return max(1 - world.dt, 0) * written(settings.column); }

// Moves on the rate of turn about an axis, which a column keeps, and returns it.
fn nextRate(settings: Wander, column: u32, axis: i32) -> f32 {
  let size = settings.rate * select(1, sqrt(0.5), SPATIAL) * sqrt(min(settings.period * 2 / world.dt, 1));
  let draw = drawNormal(me.id, Purpose_Wander + 2 * (settings.stream * WANDER_AXES + axis)) * size;
  let kept = saturate((settings.period * 2 - world.dt) / (settings.period * 2 + world.dt));
  let rate = select(draw, written(column) * kept + draw * sqrt(1 - kept * kept), written(settings.column) != 0);
  write(column, rate);
  return rate;
}`;

/** It leaves the goal, or under force the pull, where the move will put the velocity. */
const MAIN = /* wgsl */ `
@compute @workgroup_size(WORKGROUP)
fn main(thread: Thread) {
  let row = itemOf(thread);
  if (row >= job.end) { return; }
  loadAgent(job.kind, row);
  carry(ID, species[me.kind].endOfState);
  samplingPhase = drawShare(me.id, Purpose_Sampling);
  let pull = weighRules();
  writeVector(VELOCITY, select(Vector(), pull.vector, hasDirection(pull) || species[me.kind].movesByForce != 0));
}`;

/** `rules` is the code that was emitted for the species. */
export function steerKernel(dimensions: Dimensions, rules: string): Kernel {
  const { VECTORS, STEERING } = dimensions === 2 ? planar : spatial;
  return kernelOf(
    'steer',
    dimensions,
    ['world', 'numbers', 'species', 'poses', 'columns', 'cellStarts', 'nextColumns', 'crushed'],
    ...[ROWS, OWN_ROW, NEXT_ROW, MATH, VECTORS, RANDOM, ELEMENTARY],
    ...[CELLS, SEARCH, SENSES, NEAREST, PULLS, SOCIAL, WANDER, STEERING, rules, MAIN],
  );
}
