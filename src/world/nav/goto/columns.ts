import type { PlannedRule } from '../../../plan/index.ts';
import { JOURNEY_STATE } from '../../../scene/rules/goto.ts';
import { Field } from '../../kernel/generated.ts';
import type { Population } from '../../store/population.ts';

/** Those that the species does not have are empty. */
const AGENT_STATE = {
  mode: Field.Mode,
  glide: Field.Glide,
  pace: Field.Pace,
  speed: Field.Speed,
  driftX: Field.DriftX,
  driftY: Field.DriftY,
};

type JourneyColumn = keyof typeof JOURNEY_STATE;
type WordColumn = 'id' | 'slot' | 'quarry';
type FloatColumn = Exclude<JourneyColumn, WordColumn> | 'x' | 'y' | keyof typeof AGENT_STATE;

/** The columns of a species with a goTo rule, by name. The kernel's `JourneyField` says what each holds. */
export type JourneyColumns = Readonly<Record<FloatColumn, Float32Array> & Record<WordColumn, Uint32Array>>;

/**
 * The bits of the `told` column. Each event fires once for a goal, however often the agent is pushed off it. The other
 * two count how often the goal has moved since.
 */
export const TOLD = { arrived: 1, stuck: 2, moved: 4, movedAgain: 8 } as const;

/** The values of the `waypoint` column. */
export const WAYPOINT = { none: 0, goal: 1, trip: 2 } as const;

export function fieldOf({ plan }: Population, column: JourneyColumn): number {
  return (plan.navigated as PlannedRule).state[column].field;
}

export function journeyColumns(population: Population, copy: 'sorted' | 'live'): JourneyColumns {
  const own = Object.keys(JOURNEY_STATE).map((name) => [name, fieldOf(population, name as JourneyColumn)] as const);
  const shared = { id: Field.Id, slot: Field.Slot, x: Field.X, y: Field.Y, ...AGENT_STATE };
  const views = [...Object.entries(shared), ...own].map(([name, field]) => {
    const floats = population.table.view(field, copy);
    const isWords = ['id', 'slot', 'quarry'].includes(name);
    return [name, isWords ? new Uint32Array(floats.buffer, floats.byteOffset, floats.length) : floats];
  });
  return Object.fromEntries(views) as JourneyColumns;
}
