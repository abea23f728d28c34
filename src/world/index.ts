/**
 * Many agents, described as plain data and stepped together.
 * @module turnwise/world
 */

export * from '../scene/builders.ts';
export type {
  Angle,
  GroupRule,
  Obstacle,
  ResolvedObstacle,
  ResolvedRule,
  ResolvedScene,
  ResolvedSpecies,
  Rule,
  RuleOf,
  Scene,
  Species,
} from '../scene/index.ts';
export { parseScene } from '../text/parse.ts';
export { createWorld, restoreWorld } from './api/world.ts';
export type { CustomRule, RulePull, Sighting, Situation } from './rules/custom-types.ts';
export type {
  Agent,
  AgentOptions,
  Columns,
  Explanation,
  Pull,
  QueryOptions,
  Sprite,
  SpriteOptions,
  World,
  WorldOptions,
} from './types.ts';
