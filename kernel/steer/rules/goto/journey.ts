// The state of a goTo rule. Snapshots keep the values of Journey, Waypoint and Touch as they are.

import { read } from '../../../core/context';
import { Species } from '../../../core/layout';

/** How far an agent with a goTo rule has got. */
// @shared
export enum Journey {
  /** It has no goal. */
  None,
  Travelling,
  /** It is still trying, but has made no headway for a while. */
  Stalled,
  /** There is no route, and it is as near as it is going to get. */
  Sealed,
  Arrived,
}

/** What it is heading for. */
// @shared
export enum Waypoint {
  None,
  Goal,
  /** It cannot go straight to its goal. In the plane it has a route, and in space it steers round what is in the way. */
  Trip,
}

/** Whom a travelling solid agent touches. */
// @shared
export enum Touch {
  Nobody,
  Somebody,
  /** One with the same goal that has got to the end of its route. */
  Settled,
  /** It touches nobody, but has others close about it. */
  Nearly,
  /** A stranger that stands on the end of its route. */
  Occupant,
}

/** Its columns, counted from `Species.journey`. */
// @shared
export enum JourneyField {
  /** A Journey. */
  Journey,
  /** The goal that the journey is to, as it was given. */
  GoalX,
  GoalY,
  /** The three as the last step left them. */
  LastJourney,
  LastGoalX,
  LastGoalY,
  /** Which events have been fired for this goal. */
  Told,
  /** A Waypoint. */
  Waypoint,
  /** The offset to the next point of its way, and the length of the route after it. */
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
  /** The step in which its goal last moved. */
  MovedAt,
  /** 1 + the id of the agent that it goes to, as a u32; and 1 if the program named that one. */
  Quarry,
  Named,
  /** How far off that agent was when it was chosen, plus all that it has moved since. */
  ChosenAt,
  /** The distance at which their two bodies meet, if both are solid. */
  Contact,
  /** The seconds for which it may still look for room on the ring that it stops on. */
  Spreads,
  /** What was left of the route before the step. */
  Left,
  /** The rest are only in space. */
  GoalZ,
  LastGoalZ,
  AimZ,
  /** The side on which it is going round a wall, and its last swing, as `avoid` keeps them. */
  SideX,
  SideY,
  SideZ,
  Swing,
}

/** One of the columns of a species' goTo rule; 0 if it has no such rule. */
export function journeyOf(species: Species, field: JourneyField, row: i32): f32 {
  return species.journey ? read(species, species.journey + field, row) : 0;
}
