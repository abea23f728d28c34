// Plans each species of a scene. Some of a species' plan depends on how the others sense it.

import { termsOfFormula } from '../formula/tree.ts';
import type { AnyScene, SceneFormat } from '../scene/index.ts';
import { agentColumns } from './columns.ts';
import { planPasses } from './passes.ts';
import { planRules, type RuleTree } from './rules.ts';
import type { Pass, PlannedRule, SpeciesPlan } from './types.ts';

/** Cells below this share of the shortest range only make searches longer. */
const FINEST_CELL = 0.5;

type Sensor = RuleTree & { passes: readonly Pass[] };

function listsNeighbours({ sight, needs }: PlannedRule): boolean {
  if (!sight) return false;
  return sight.memory > 0 || (needs.formula ? sight.nearest > 0 : !needs.senses?.sum);
}

function readsOwnVelocity({ needs: { formula } }: PlannedRule): boolean {
  const terms = termsOfFormula(formula);
  return terms.some((term) => term.kind === 'property' && term.of === 'self' && term.name === 'velocity');
}

/** For each species that is sensed, the shortest range that it is searched with. */
function shortestSearches(sensors: readonly Sensor[]): Map<string, number> {
  const shortest = new Map<string, number>();
  const search = (crowd: readonly string[], range: number): void => {
    for (const name of crowd) shortest.set(name, Math.min(range, shortest.get(name) ?? Infinity));
  };
  for (const { sums } of sensors.flatMap(({ passes }) => passes)) search(sums[0].sight.of, sums[0].sight.range);
  for (const rule of sensors.flatMap(({ rules }) => rules)) {
    // The nearest is found in widening circles, which gain from cells of any smallness.
    if (rule.sight && listsNeighbours(rule)) search(rule.sight.of, rule.sight.memory ? rule.sight.range : 0);
  }
  return shortest;
}

/** A memory keeps the velocities of those that it holds. */
function speciesWithVelocityRead(sensors: readonly Sensor[]): Set<string> {
  const rules = sensors.flatMap(({ rules }) => rules);
  return new Set(rules.flatMap(({ sight, needs }) => needs.readsVelocityOf ?? (sight?.memory ? sight.of : [])));
}

function speciesSoughtById(sensors: readonly Sensor[]): Set<string> {
  const rules = sensors.flatMap(({ rules }) => rules);
  return new Set(
    rules.flatMap(({ sight, needs }) => (sight && (sight.memory || needs.senses?.tracks) ? sight.of : [])),
  );
}

/** In the order of the scene's species. */
export function planScene(scene: AnyScene, format: SceneFormat): SpeciesPlan[] {
  const { dimensions } = format;
  const sensors = Object.values(scene.species).map((settings): Sensor => {
    const tree = planRules(settings, format);
    return { ...tree, passes: planPasses(tree.sights, tree.rules) };
  });
  const searches = shortestSearches(sensors);
  const velocityRead = speciesWithVelocityRead(sensors);
  const soughtById = speciesSoughtById(sensors);

  return Object.entries(scene.species).map(([name, settings], index) => {
    const { rules, columns } = sensors[index];
    const { speed, acceleration, steer, noise, solid, radius } = settings;
    const navigated = rules.find(({ needs }) => needs.navigates);
    const keepsPace = acceleration < Infinity || navigated !== undefined;
    const reads = {
      velocity: solid || velocityRead.has(name) || rules.some(readsOwnVelocity),
      glide: navigated !== undefined || rules.some(({ needs }) => needs.kind === 'host' || needs.detours),
      pace: keepsPace,
    };
    const coasts = settings.motion === 'force' || acceleration < Infinity || !!settings.drift || !!settings.startSpeed;
    // One that is put steeper than its limit comes round by itself.
    const levels = (settings.maxPitch ?? Math.PI / 2) < Math.PI / 2;
    const shortest = Math.min(solid ? 2 * radius : Infinity, searches.get(name) ?? Infinity);
    return {
      ...sensors[index],
      dimensions,
      name,
      settings,
      columns: [...agentColumns(settings, dimensions, reads), ...columns],
      navigated,
      finestCell: shortest === Infinity ? 0 : shortest * FINEST_CELL,
      listsNeighbours: rules.some(listsNeighbours),
      isSoughtById: soughtById.has(name),
      keepsPace,
      isStill: speed === 0 && steer.length === 0 && !noise && !solid && !coasts && !levels,
    };
  });
}
