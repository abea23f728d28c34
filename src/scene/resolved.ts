// A scene after checking: defaults filled in, angles in radians, Infinity for "no limit".
import type { Combine, CustomName, Disc, Edges, Falloff, Json, Pick, Point, Rect } from './types.ts';

/** A checked scene: defaults filled in, angles in radians, and Infinity for no limit. */
export interface ResolvedScene {
  version: number;
  width: number;
  height: number;
  edges: Edges;
  dt: number;
  seed: number;
  obstacles: ResolvedObstacle[];
  /** Any text can be a name, "constructor" too, so look one up with `Object.hasOwn`. */
  species: Record<string, ResolvedSpecies>;
}

/** A polygon keeps its order and its winding, and has no closing point. Three points in a row may be collinear. */
export type ResolvedObstacle =
  ({ shape: 'circle' } & Disc) | ({ shape: 'rect' } & Rect) | { shape: 'polygon'; points: Point[] };

/** A full width or a deviation, in radians. */
export type ResolvedNoise = { uniform: number } | { normal: number };

/** A species of a `ResolvedScene`. */
export interface ResolvedSpecies {
  count: number;
  start?: Disc;
  agents: { x: number; y: number; heading?: number; intensity?: number; speed?: number; turnRate?: number }[];
  speed: number;
  minSpeed: number;
  acceleration: number;
  turnRate: number;
  turnAcceleration: number;
  ease: number;
  noise?: ResolvedNoise;
  range: number;
  fov: number;
  occlusion: boolean;
  memory: number;
  fade: number;
  radius: number;
  solid: boolean;
  steer: ResolvedRule[];
}

/** What every checked rule that senses agents has. */
interface ResolvedSight {
  weight: number;
  of: string[];
  /** Absent when it is the species'. */
  range?: number;
  /** Absent when it is the species'. */
  fov?: number;
  /** Absent when it is the species'. */
  occlusion?: boolean;
  /** Absent when it is the species'. */
  memory?: number;
  /** Absent when it is the species'. */
  fade?: number;
}

/** A checked rule of the user's own. */
export interface ResolvedCustomRule extends Omit<ResolvedSight, 'of'> {
  rule: CustomName;
  /** Absent when it sees nobody. */
  of?: string[];
  minRange: number;
  nearest?: number;
  params?: { readonly [key: string]: Json };
}

/** A checked `attract`, `repel` or `align`. */
export interface ResolvedSensingRule extends ResolvedSight {
  rule: 'attract' | 'repel' | 'align';
  minRange: number;
  falloff: Falloff;
  pick: Pick;
  combine: Combine;
  sample?: number;
  nearest?: number;
  focus?: number;
}

/** A rule of a `ResolvedScene`. */
export type ResolvedRule =
  | ResolvedSensingRule
  | { rule: 'keep'; weight: number }
  | { rule: 'head'; weight: number; heading: number }
  | { rule: 'sum' | 'unit' | 'first'; weight: number; rules: ResolvedRule[] }
  | (ResolvedSight & { rule: 'flock'; spacing: number; nearest?: number })
  | (ResolvedSight & { rule: 'chase'; reach?: number })
  | (ResolvedSight & { rule: 'evade' })
  | { rule: 'goTo'; weight: number; x?: number; y?: number; within: number }
  | { rule: 'avoid'; weight: number; lookAhead: number }
  | { rule: 'wander'; weight: number; rate: number; period: number }
  | { rule: 'follow'; weight: number; path: Point[]; closed: boolean; radius: number }
  | { rule: 'escort'; weight: number; of: string[]; slots: Point[] }
  | { rule: 'flow'; weight: number; field: (Point | number)[][]; area?: Rect }
  | ResolvedCustomRule;
