// `agent.push`: a second swept move, after the agent's own. The two are kept apart so that a wall can turn or end a
// push and leave the heading, the pace and the drift as they are.

import { read, readZ, world, write, writeVector, written, writtenZ } from '../core/context';
import { Group, readGroup } from '../core/group';
import { Field, OnWall, Species } from '../core/layout';
import { lengthOf } from '../core/space';
import { noteLaterHit } from './hits';
import { Meeting, Slide } from './slide/result';
import { slide } from './slide/slide';

/** The scene's MAX_MAGNITUDE, which a bounce could otherwise turn one part of a push beyond. */
const LONGEST_PART: f64 = 1e9;

function capped(part: f64): f32 {
  return f32(min(max(part, -LONGEST_PART), LONGEST_PART));
}

function keepRest(species: Species, row: i32, x: f64, y: f64, z: f64, steps: f32): void {
  writeVector(species, Field.PushX, row, capped(x), capped(y), capped(z));
  write(species, Field.PushSteps, row, steps);
}

/** Notes what is left of a push, once a wall has had its way with it. */
function keepRestAfter(slid: Slide, species: Species, row: i32, x: f64, y: f64, z: f64, steps: f32): void {
  const onWall = slid.meeting === Meeting.None ? OnWall.Slide : species.onWall;
  if (steps <= 0 || onWall === OnWall.Stop) {
    keepRest(species, row, 0, 0, 0, 0);
  } else if (onWall === OnWall.Bounce) {
    const scale = lengthOf(x, y, z) / lengthOf(slid.wantedX, slid.wantedY, slid.wantedZ);
    keepRest(species, row, slid.wantedX * scale, slid.wantedY * scale, slid.wantedZ * scale, steps);
  } else {
    keepRest(species, row, x, y, z, steps);
  }
}

function knockBackRow(species: Species, row: i32): void {
  const steps = read(species, Field.PushSteps, row);
  const pushX = read(species, Field.PushX, row);
  const pushY = read(species, Field.PushY, row);
  const pushZ = readZ(species, Field.PushZ, row);
  // The stride is what the rounded rest leaves over, so the strides add up to the whole push.
  const kept = max<f64>(f64(steps) - 1, 0) / steps;
  const restX = f64(f32(kept * pushX));
  const restY = f64(f32(kept * pushY));
  const restZ = f64(f32(kept * pushZ));
  const x = written(species, Field.X, row);
  const y = written(species, Field.Y, row);
  const z = writtenZ(species, Field.Z, row);
  const vx = written(species, Field.Vx, row);
  const vy = written(species, Field.Vy, row);
  const vz = writtenZ(species, Field.Vz, row);
  const slid = slide(species, x, y, z, f64(pushX) - restX, f64(pushY) - restY, f64(pushZ) - restZ, species.onWall);
  const dt = f64(world.dt);
  if (species.notesHits) noteLaterHit(species, row, x, y, z, slid, f32(lengthOf<f64>(vx, vy, vz) * dt));
  writeVector(species, Field.X, row, slid.x, slid.y, slid.z);
  writeVector(species, Field.Vx, row, f32(slid.dx / dt + vx), f32(slid.dy / dt + vy), f32(slid.dz / dt + vz));
  keepRestAfter(slid, species, row, restX, restY, restZ, steps - 1);
}

/** Moves those of a group that are being pushed. It must have made its own move, and have columns for pushes. */
// @inline
export function knockBack(group: Group): void {
  const pushed = bitsOf(readGroup(group, Field.PushSteps) > splat(0)) & group.lanes;
  for (let lanes = pushed; lanes; lanes &= lanes - 1) knockBackRow(group.species, group.first + ctz(lanes));
}
