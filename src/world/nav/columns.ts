import type { PlannedRule } from '../../plan/index.ts';
import { JOURNEY_STATE } from '../../scene/rules/goto.ts';
import { Field } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';

type JourneyColumn = keyof typeof JOURNEY_STATE;

/** The columns of a species with a goTo rule, by name. The kernel's `JourneyField` says what each holds. */
export type JourneyColumns = Readonly<Record<JourneyColumn | 'x' | 'y' | 'glide' | 'pace', Float32Array>>;

/** The bits of the `told` column. Each event fires once for a goal, however often the agent is pushed off it. */
export const TOLD = { arrived: 1, stuck: 2 } as const;

export function fieldOf({ plan }: Population, column: JourneyColumn): number {
  return (plan.navigated as PlannedRule).state[column].field;
}

export function journeyColumns(population: Population, copy: 'sorted' | 'live'): JourneyColumns {
  const own = Object.keys(JOURNEY_STATE).map((name) => [name, fieldOf(population, name as JourneyColumn)] as const);
  const shared = Object.entries({ x: Field.X, y: Field.Y, glide: Field.Glide, pace: Field.Pace });
  const views = [...shared, ...own].map(([name, field]) => [name, population.table.view(field, copy)]);
  return Object.fromEntries(views) as JourneyColumns;
}
