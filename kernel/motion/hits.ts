// Notes the wall that each agent met in its move, for the `hit` event. No step reads it.

import { Species } from '../core/layout';
import { Meeting, Slide } from './slide';

// @shared
export class Hit {
  /** The rest means nothing if this is None. */
  meeting: Meeting;
  wall: i32;
  /** Its centre when it met the wall, not yet brought back into a wrapped world. */
  x: f32;
  y: f32;
  /** How far it had come in this step. */
  distance: f32;
  normalX: f32;
  normalY: f32;
}

/** (x, y) is where the move began. */
export function noteHit(species: Species, row: i32, x: f32, y: f32, move: Slide): void {
  const hit = changetype<Hit>(species.hits + usize(row) * offsetof<Hit>());
  hit.meeting = move.meeting;
  if (move.meeting === Meeting.None) return;
  hit.wall = move.metWall;
  hit.x = f32(move.metDx + x);
  hit.y = f32(move.metDy + y);
  hit.distance = f32(sqrt(move.metDx * move.metDx + move.metDy * move.metDy));
  hit.normalX = f32(move.metNormalX);
  hit.normalY = f32(move.metNormalY);
}
