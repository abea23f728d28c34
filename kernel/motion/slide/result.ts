// What a move among walls came to.

// @shared
export enum Meeting {
  None,
  /** It was against the wall when the move began. */
  Pressed,
  /** It had to travel to reach the wall. */
  Reached,
}

export class Slide {
  /** How far it went, across wrapped edges too. */
  dx: f64;
  dy: f64;
  dz: f64;
  /** The move that it wanted, as its bounces have turned it. */
  wantedX: f64;
  wantedY: f64;
  wantedZ: f64;
  /** The last wall that it reached, or else pressed against: how far it had gone by then, and the wall's normal. */
  metDx: f64;
  metDy: f64;
  metDz: f64;
  metNormalX: f64;
  metNormalY: f64;
  metNormalZ: f64;
  metWall: i32;
  meeting: Meeting;
  /** In space: the way that it went last, if that was along a crease between two walls, and else zero. */
  creaseX: f64;
  creaseY: f64;
  creaseZ: f64;
  /** Where it ended. */
  x: f32;
  y: f32;
  z: f32;
  /** Whether a wall, or the end of an open plane, changed the move. */
  touched: bool;
  /** Whether some of the move was dropped. */
  stalled: bool;
}
