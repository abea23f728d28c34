// All that differs between the scenes of two dimensions and of three. Reading, the plan and the JSON Schema take one.

import type { AnyScene, Dimensions } from './any.ts';
import type { Lacks } from './lacks.ts';
import { CUSTOM, isCustomName } from './rules/custom.ts';
import type { RuleDescription } from './rules/description.ts';

/** Valibot schemas. They are typed loosely here, so that the package's published types do not load Valibot's. */
export type Fields = Readonly<Record<string, unknown>>;

/** The objects of a scene whose fields differ. */
type Place = 'scene' | 'species' | 'start' | 'agent';

type Size = Pick<AnyScene, 'width' | 'height'>;

export interface ShapeDescription<Obstacle> {
  readonly fields: Fields;
  /** Checks the obstacle found at `path`, and returns a copy. */
  readonly read: (input: unknown, path: string) => Obstacle;
}

/** `Resolved` is the scene that it gives. */
export interface SceneFormat<Resolved extends AnyScene = AnyScene> {
  readonly dimensions: Dimensions;
  readonly fields: Readonly<Record<Place, Fields>>;
  /** The built-in rules, in the order that the schema and the editor list them. Formulas' vocabulary is in theirs. */
  readonly rules: Readonly<Record<string, Omit<RuleDescription, 'needs'>>>;
  readonly shapes: Readonly<Record<string, ShapeDescription<Resolved['obstacles'][number]>>>;
  /** An obstacle as a message shows one. */
  readonly usualObstacle: string;
  readonly lacks: Readonly<Record<Place | 'rules' | 'shapes', Lacks>>;
  /** The most agents in all species, if that is not `MAX_AGENTS`. */
  readonly mostAgents?: number;
  /** Reads the `tiles` of a scene as it was written, where scenes can have them. */
  readonly readMap?: (
    given: Record<string, unknown>,
    world: Size & Pick<AnyScene, 'edges'>,
  ) => Size & Pick<AnyScene, 'tiles'>;
}

/** For the name of a built-in rule or of a user's. */
export function descriptionOf(name: string, format: SceneFormat): RuleDescription {
  return (isCustomName(name) ? CUSTOM : format.rules[name]) as RuleDescription;
}
