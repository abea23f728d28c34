export { MOST_PUSH_STEPS } from './columns.ts';
export { keptColumns, pairRules } from './kept-state.ts';
export { EVERY_MODE, isActive } from './modes.ts';
export { neighbourRangeIn } from './neighbour-range.ts';
export { planScene } from './scene.ts';
export { coneOf } from './sights.ts';
export { vectorSumOf } from './social-sums.ts';
export type { OwnColumns, Pass, PlannedColumn, PlannedRule, PlannedSight, SpeciesPlan, Sums, Use } from './types.ts';
