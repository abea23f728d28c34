export * from './builders.ts';
export { SPATIAL_FORMAT } from './format.ts';
export type { ResolvedObstacle, ResolvedScene, ResolvedSpecies } from './resolved.ts';
export type { ResolvedRule, Rule, RuleOf } from './rules/index.ts';
export type { Obstacle, Scene, Species } from './types.ts';
