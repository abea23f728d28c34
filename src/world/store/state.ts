// The columns that make up an agent's state, by the names that snapshots and hashes know them by.
// docs/compatibility.md lists the names. They are part of the format, so they stay when the kernel's layout changes.

import { TAU } from '../../math/trig.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import { Field, Journey, JourneyField, Touch } from '../kernel/generated.ts';
import { TOLD } from '../nav/trip.ts';
import type { Population } from './population.ts';

/** What a column may hold: any u32, or an f32 between two ends, both included. */
export type Holds = 'u32' | { readonly least: number; readonly most: number; readonly isWhole?: boolean };

export interface StateColumn {
  readonly name: string;
  readonly field: number;
  readonly holds: Holds;
}

/** Above anything that a step works out, such as the longest push over the shortest dt, yet with a finite square. */
const HUGE = 1e18;
/** Room for the rounding of a value that is at most 1 on paper. */
const ROUNDING = 1e-3;

export const COORDINATE: Holds = { least: -MAX_MAGNITUDE, most: MAX_MAGNITUDE };
export const SIGNED: Holds = { least: -HUGE, most: HUGE };
export const SIZE: Holds = { least: 0, most: HUGE };
const SIZE_OR_INFINITY: Holds = { least: 0, most: Infinity };
export const SHARE: Holds = { least: 0, most: 1 + ROUNDING };
export const SIGNED_SHARE: Holds = { least: -1 - ROUNDING, most: 1 + ROUNDING };
export const ANGLE: Holds = { least: -TAU, most: TAU };

export function wholeUpTo(most: number): Holds {
  return { least: 0, most, isWhole: true };
}

export const FLAG = wholeUpTo(1);

const AGENT_COLUMNS: readonly StateColumn[] = (
  [
    ['id', Field.Id, 'u32'],
    ['x', Field.X, COORDINATE],
    ['y', Field.Y, COORDINATE],
    ['hx', Field.Hx, SIGNED_SHARE],
    ['hy', Field.Hy, SIGNED_SHARE],
    ['vx', Field.Vx, SIGNED],
    ['vy', Field.Vy, SIGNED],
    ['turn', Field.Turn, ANGLE],
    ['glide', Field.Glide, FLAG],
    ['intensity', Field.Intensity, COORDINATE],
    ['speed', Field.Speed, { least: 0, most: MAX_MAGNITUDE }],
    ['turnRate', Field.TurnRate, SIZE_OR_INFINITY],
    ['hasTarget', Field.HasTarget, FLAG],
    ['targetX', Field.TargetX, COORDINATE],
    ['targetY', Field.TargetY, COORDINATE],
    ['pace', Field.Pace, { least: 0, most: MAX_MAGNITUDE }],
    ['journey', Field.FirstState + JourneyField.Journey, wholeUpTo(Journey.Arrived)],
    ['goalX', Field.FirstState + JourneyField.GoalX, COORDINATE],
    ['goalY', Field.FirstState + JourneyField.GoalY, COORDINATE],
    ['lastJourney', Field.FirstState + JourneyField.LastJourney, wholeUpTo(Journey.Arrived)],
    ['lastGoalX', Field.FirstState + JourneyField.LastGoalX, COORDINATE],
    ['lastGoalY', Field.FirstState + JourneyField.LastGoalY, COORDINATE],
    ['told', Field.FirstState + JourneyField.Told, wholeUpTo(TOLD.arrived | TOLD.stuck)],
    ['waypoint', Field.FirstState + JourneyField.Waypoint, wholeUpTo(MAX_MAGNITUDE)],
    ['aimX', Field.FirstState + JourneyField.AimX, SIGNED],
    ['aimY', Field.FirstState + JourneyField.AimY, SIGNED],
    ['beyond', Field.FirstState + JourneyField.Beyond, SIZE],
    ['best', Field.FirstState + JourneyField.Best, SIZE_OR_INFINITY],
    ['heldUp', Field.FirstState + JourneyField.HeldUp, SIZE],
    ['crowded', Field.FirstState + JourneyField.Crowded, SHARE],
    ['touch', Field.FirstState + JourneyField.Touch, wholeUpTo(Touch.Settled)],
  ] satisfies [string, number, Holds][]
).map(([name, field, holds]) => ({ name, field, holds }));

/** Every column that a species has or can be given. Slots, and what is worked out afresh each step, are no state. */
export function stateColumns({ plan }: Population): StateColumn[] {
  return [...AGENT_COLUMNS, ...plan.stateColumns];
}
