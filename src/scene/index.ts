export * from './builders.ts';
export { resolveScene } from './resolve.ts';
export { resolveObstacle } from './resolve-obstacle.ts';
export type { ResolvedObstacle, ResolvedScene, ResolvedSpecies, ResolvedTiles } from './resolved.ts';
export type { ResolvedCustomRule } from './rules/custom.ts';
export type { GroupRule } from './rules/groups.ts';
export type { ResolvedRule, ResolvedRuleOf, Rule, RuleOf } from './rules/index.ts';
export type { Obstacle, Scene, Species, Tile, Tiles } from './types.ts';
export type { Angle } from './value-types.ts';
