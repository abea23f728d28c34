// The state of a goTo rule. Snapshots keep the values of Journey and Touch as they are.

/** How far an agent with a goTo rule has got. */
// @shared
export enum Journey {
  /** It has no goal. */
  None,
  Travelling,
  /** It is still trying, but has made no headway for a while. */
  Stalled,
  /** There is no route. */
  Sealed,
  Arrived,
}

/** Whom a travelling solid agent touches. */
// @shared
export enum Touch {
  Nobody,
  Somebody,
  /** One that has arrived at the same goal. */
  Settled,
}

/** Its columns, counted from `Species.journey`. */
// @shared
export enum JourneyField {
  /** A Journey. */
  Journey,
  /** The goal that the journey is to, as it was given. */
  GoalX,
  GoalY,
  /** The three as the last step left them, which other agents go by. */
  LastJourney,
  LastGoalX,
  LastGoalY,
  /** Which events have been fired for this goal. */
  Told,
  /** The corner that it is heading for. */
  Waypoint,
  /** The offset to that corner, and the length of the route after it. */
  AimX,
  AimY,
  Beyond,
  /** The least that has been left of the route, and the seconds that it has been held up since. */
  Best,
  HeldUp,
  /** How crowded it has been of late, from 0 to 1. */
  Crowded,
  /** A Touch. */
  Touch,
  Columns,
}
