export {
  align,
  attract,
  avoid,
  chase,
  custom,
  escort,
  evade,
  first,
  flock,
  flow,
  follow,
  goTo,
  head,
  keep,
  repel,
  sum,
  unit,
  wander,
} from './builders.ts';
export { resolveScene } from './resolve.ts';
export { resolveObstacle } from './resolve-obstacle.ts';
export type { ResolvedCustomRule, ResolvedObstacle, ResolvedRule, ResolvedScene, ResolvedSpecies } from './resolved.ts';
export type { Angle, GroupRule, Obstacle, Rule, RuleOf, Scene, Species } from './types.ts';
