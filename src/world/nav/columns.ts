import { Field, JourneyField } from '../kernel/generated.ts';

const FIELDS = {
  x: Field.X,
  y: Field.Y,
  glide: Field.Glide,
  pace: Field.Pace,
  journey: Field.FirstState + JourneyField.Journey,
  goalX: Field.FirstState + JourneyField.GoalX,
  goalY: Field.FirstState + JourneyField.GoalY,
  lastJourney: Field.FirstState + JourneyField.LastJourney,
  lastGoalX: Field.FirstState + JourneyField.LastGoalX,
  lastGoalY: Field.FirstState + JourneyField.LastGoalY,
  told: Field.FirstState + JourneyField.Told,
  waypoint: Field.FirstState + JourneyField.Waypoint,
  aimX: Field.FirstState + JourneyField.AimX,
  aimY: Field.FirstState + JourneyField.AimY,
  beyond: Field.FirstState + JourneyField.Beyond,
  best: Field.FirstState + JourneyField.Best,
  heldUp: Field.FirstState + JourneyField.HeldUp,
  crowded: Field.FirstState + JourneyField.Crowded,
  touch: Field.FirstState + JourneyField.Touch,
};

/** The columns of a species with a goTo rule, by name. kernel/layout.ts says what each holds. */
export type JourneyColumns = Readonly<Record<keyof typeof FIELDS, Float32Array>>;

/** `view` gives either the live or the sorted copy of a column. */
export function journeyColumns(view: (field: number) => Float32Array): JourneyColumns {
  return Object.fromEntries(Object.entries(FIELDS).map(([name, field]) => [name, view(field)])) as JourneyColumns;
}
