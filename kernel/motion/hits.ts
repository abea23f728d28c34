// Notes the wall that each agent met in its move, for the `hit` event. No step reads it.

import { Species } from '../core/layout';
import { lengthOf } from '../core/space';
import { Meeting, Slide } from './slide/result';

// @shared
export class Hit {
  /** The rest means nothing if this is None. */
  meeting: Meeting;
  wall: i32;
  /** Its centre when it met the wall, not yet brought back into a wrapped world. */
  x: f32;
  y: f32;
  z: f32;
  /** How far it had come in this step. */
  distance: f32;
  normalX: f32;
  normalY: f32;
  normalZ: f32;
}

export function hitOf(species: Species, row: i32): Hit {
  return changetype<Hit>(species.hits + usize(row) * offsetof<Hit>());
}

/** (x, y, z) is where the move began. */
export function noteHit(species: Species, row: i32, x: f32, y: f32, z: f32, move: Slide): void {
  const hit = hitOf(species, row);
  hit.meeting = move.meeting;
  if (move.meeting === Meeting.None) return;
  hit.wall = move.metWall;
  hit.x = f32(move.metDx + x);
  hit.y = f32(move.metDy + y);
  hit.z = SPATIAL ? f32(move.metDz + z) : 0;
  hit.distance = f32(lengthOf(move.metDx, move.metDy, move.metDz));
  hit.normalX = f32(move.metNormalX);
  hit.normalY = f32(move.metNormalY);
  hit.normalZ = SPATIAL ? f32(move.metNormalZ) : 0;
}

/** For a second move in one step, which began after the agent had come `distance`. A wall that it reached wins. */
export function noteLaterHit(species: Species, row: i32, x: f32, y: f32, z: f32, move: Slide, distance: f32): void {
  const hit = hitOf(species, row);
  if (move.meeting === Meeting.None || move.meeting < hit.meeting) return;
  noteHit(species, row, x, y, z, move);
  hit.distance += distance;
}
