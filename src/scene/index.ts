export * from './builders.ts';
export { resolveScene } from './resolve.ts';
export { resolveObstacle } from './resolve-obstacle.ts';
export type { ResolvedCustomRule, ResolvedObstacle, ResolvedRule, ResolvedScene, ResolvedSpecies } from './resolved.ts';
export type { Angle, GroupRule, Obstacle, Rule, RuleOf, Scene, Species } from './types.ts';
